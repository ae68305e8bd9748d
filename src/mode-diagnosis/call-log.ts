/** Lining up a log's states with the calls of the primitive. */
import { range, sort, sum } from 'd3-array';
import { bitsBetween, isSame, toHex } from '../bits.ts';
import { ordersOf, readPrinted, type Order } from '../diagnosis/orders.ts';
import type { Scheme } from '../engine/scheme.ts';
import type { Listing, Printed } from '../logs/printed.ts';
import { callsOf, type Call, type Moment } from './calls.ts';
import { labsOf } from './primitive-suspects.ts';
import type { Outcome } from './suspect.ts';

const MOST_LISTINGS = 4;
/** Values before the first call that may be the key, the message and the like. */
const MOST_PREAMBLE = 6;
const CALLS_SCORED = 8;

export interface Layout {
  /** What is printed for each call. */
  readonly moments: readonly Moment[];
  readonly name: string;
}

function layoutsOf({ primitive, taps }: Scheme, calls: readonly Call[]): Layout[] {
  const noun = primitive.keyBits > 0 ? 'block' : 'state';
  const call = `each call of ${primitive.name}`;
  const keyed: Layout[] = [
    { moments: ['key', 'before', 'after'], name: `the key, then the block before and after ${call}` },
    { moments: ['before', 'key', 'after'], name: `the block, the key and the result of ${call}` },
  ];
  const settled: Layout = {
    moments: ['settled'],
    name: taps ? 'the state after each duplex call' : 'the keystream or chaining value after each call',
  };
  return [
    { moments: ['before', 'after'], name: `the ${noun} before and after ${call}` },
    ...(primitive.keyBits === primitive.inputBits ? keyed : []),
    { moments: ['after'], name: `the ${noun} after ${call}` },
    ...(calls.some((each) => !isSame(each.after, each.settled)) ? [settled] : []),
    { moments: ['before'], name: `the ${noun} before ${call}` },
  ];
}

/** A listing in one order. A state with undriven bits is none. */
class States {
  readonly #decoded = new Map<number, Uint8Array | undefined>();
  readonly #scheme: Scheme;
  readonly listing: Listing;
  readonly order: Order;

  constructor(scheme: Scheme, listing: Listing, order: Order) {
    this.#scheme = scheme;
    this.listing = listing;
    this.order = order;
  }

  at(index: number): Uint8Array | undefined {
    if (!this.#decoded.has(index)) {
      const printed = this.listing.states.at(index);
      const { experiment } = labsOf(this.#scheme)[0];
      this.#decoded.set(
        index,
        printed && !printed.undriven ? readPrinted(this.order, experiment, 0, printed.hex) : undefined,
      );
    }
    return this.#decoded.get(index);
  }
}

/** One way to take a log. Its entries count from the first state after the preamble. */
export class CallLog {
  readonly states: States;
  readonly layout: Layout;
  readonly preamble: number;

  constructor(states: States, layout: Layout, preamble: number) {
    this.states = states;
    this.layout = layout;
    this.preamble = preamble;
  }

  get length(): number {
    return this.states.listing.states.length - this.preamble;
  }

  printed(entry: number): Printed {
    return this.states.listing.states[this.preamble + entry];
  }

  placeOf(entry: number): { call: number; moment: Moment } {
    const { moments } = this.layout;
    return { call: Math.floor(entry / moments.length), moment: moments[entry % moments.length] };
  }

  stateAt(call: number, moment: Moment): Uint8Array | undefined {
    const { moments } = this.layout;
    return moments.includes(moment)
      ? this.states.at(this.preamble + call * moments.length + moments.indexOf(moment))
      : undefined;
  }

  /** The first entry that a run does not give. After its last call, parts of its output may follow. */
  firstWrong(calls: readonly Call[], output: Uint8Array): number | undefined {
    const printedCount = Math.min(this.length, calls.length * this.layout.moments.length);
    for (let entry = 0; entry < printedCount; entry++) {
      const { call, moment } = this.placeOf(entry);
      if (!isSame(this.stateAt(call, moment), calls[call][moment])) return entry;
    }
    const hex = printedCount < this.length ? toHex(output) : '';
    for (let entry = printedCount; entry < this.length; entry++)
      if (!hex.includes(this.printed(entry).hex)) return entry;
    return undefined;
  }
}

/** What the right primitive makes of a block. */
export function resultOf(scheme: Scheme, variant: number, before: Uint8Array, key: Uint8Array): Uint8Array {
  const lab = labsOf(scheme)[variant];
  const { circuit, inverse, rounds } = lab.experiment;
  if (!inverse) return circuit.twin(before, key, rounds);
  return lab.run([{ key: () => key }], 0, before, [lab.last])[0];
}

/** What a permutation must have been given; nothing for a block cipher, whose key may be what is wrong. */
export function inputOf(scheme: Scheme, after: Uint8Array): Uint8Array | undefined {
  const [lab] = labsOf(scheme);
  return scheme.primitive.keyBits > 0 ? undefined : lab.run([], lab.last, after, [0]).at(0);
}

/** They differ only as two states would to which other bytes had been added, and no further call made. */
export function isNear({ taps }: Scheme, a: Uint8Array, b: Uint8Array): boolean {
  if (taps) return bitsBetween(a, b).every((bit) => taps.includes(bit));
  return a.filter((byte, index) => byte !== b[index]).length <= (2 * a.length) / 3;
}

const isZero = (bytes: Uint8Array): boolean => bytes.every((byte) => byte === 0);

/** Counts what would not happen by chance. */
function scoreOf(scheme: Scheme, log: CallLog, calls: readonly Call[]): number {
  return sum(calls.slice(0, CALLS_SCORED), (right, call) => {
    const [before, after, next] = [
      log.stateAt(call, 'before'),
      log.stateAt(call, 'after'),
      log.stateAt(call + 1, 'before'),
    ];
    const matches = log.layout.moments.filter(
      (moment) => isSame(log.stateAt(call, moment), right[moment]) && !isZero(right[moment]),
    );
    const isRightCall =
      before &&
      after &&
      isSame(resultOf(scheme, right.variant, before, log.stateAt(call, 'key') ?? right.key), after);
    const rightNext = calls.at(call + 1)?.before;
    const isRightAddition =
      scheme.primitive.keyBits === 0 &&
      after &&
      next &&
      rightNext &&
      next.every((byte, index) => (byte ^ after[index]) === (rightNext[index] ^ right.after[index]));
    return matches.length + Number(isRightCall ?? false) + Number(isRightAddition ?? false);
  });
}

/** The first state is wrong, but the right permutation makes it from nearly the right input. */
function startsNearly(scheme: Scheme, log: CallLog, [first]: readonly Call[]): boolean {
  const after = log.layout.moments.length === 1 ? log.stateAt(0, 'after') : undefined;
  const before = after && inputOf(scheme, after);
  return before !== undefined && isNear(scheme, before, first.before);
}

export interface Scored {
  readonly log: CallLog;
  /** 0 if nothing speaks for this reading. */
  readonly score: number;
}

/** Every way to take the log, the best first. */
export function readingsOf(right: Outcome, listings: readonly Listing[]): Scored[] {
  const { scheme, key, nonce, messages } = right.run.experiment;
  const calls = callsOf(right.run);
  const given = [key, nonce, ...messages.flatMap(({ ad, message }) => [ad, message])].map(toHex);
  const isGiven = ({ hex }: Printed): boolean => /^0+$/.test(hex) || given.some((each) => each.includes(hex));
  const orders = ordersOf(scheme.primitive).filter(({ procrastinates }) => !procrastinates);
  const layouts = layoutsOf(scheme, calls);
  const logs = listings.slice(0, MOST_LISTINGS).flatMap((listing) => {
    const preambles = range(Math.min(MOST_PREAMBLE + 1, listing.states.length)).filter((count) =>
      listing.states.slice(0, count).every(isGiven),
    );
    return orders.flatMap((order) => {
      const states = new States(scheme, listing, order);
      return layouts.flatMap((layout) => preambles.map((preamble) => new CallLog(states, layout, preamble)));
    });
  });
  let scored = logs.map((log) => ({ log, score: scoreOf(scheme, log, calls) }));
  if (scored.every(({ score }) => score === 0))
    scored = logs.map((log) => ({ log, score: Number(startsNearly(scheme, log, calls)) }));
  const isComplete = ({ length, layout }: CallLog): boolean =>
    length === calls.length * layout.moments.length;
  return sort(
    scored,
    ({ score }) => -score,
    ({ log }) => !isComplete(log),
  );
}
