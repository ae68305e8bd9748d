/** Where in a log the run may begin, and on what input. */
import { range } from 'd3-array';
import { packBits, toHex } from '../bits.ts';
import type { Lab } from './lab.ts';
import type { Layout } from './layouts.ts';
import { THE_INPUT, type Assumptions } from './line-up.ts';
import { fitsOrder, ordersOf, printedHex } from './orders.ts';
import { Log, Reading, Truth } from './reading.ts';

const LEAD_POSITIONS = 12;

function printings(lab: Lab, position: number, state: Uint8Array): string[] {
  const digits = 2 * lab.experiment.input.length;
  return ordersOf(lab.primitive).flatMap((order) => {
    const hex = printedHex(order, lab.experiment, position, state);
    return state.length > lab.experiment.input.length ? [hex.slice(0, digits), hex.slice(digits)] : [hex];
  });
}

/** The key and the round keys, however they are printed. Zero says nothing. */
export function knownKeys(lab: Lab): Map<string, string> {
  const { key, primitive } = lab.experiment;
  const wide = lab.steps.flatMap(({ layer }, index) =>
    layer.sideWidth >= primitive.inputBits ? [index + 1] : [],
  );
  const sides = wide.map(
    (position) =>
      [
        packBits(lab.sideAt(position), primitive.bitOrder),
        `a ${lab.steps[position - 1].side === 'key' ? 'round key' : 'constant'}`,
      ] as const,
  );
  const values = [...sides, [key, 'the key'] as const].filter(
    ([bytes]) => bytes.some(Boolean) && bytes.length % lab.experiment.input.length === 0,
  );
  return new Map(
    values.flatMap(([bytes, name]) => printings(lab, 0, bytes).map((hex) => [hex, name] as const)),
  );
}

/** An input that is known before any order is: it can be looked for in the text. */
interface Anchored {
  readonly truth: Truth;
  readonly known: Map<string, string>;
  readonly leads: ReadonlySet<string>;
}

export function anchoredOn(lab: Lab, truth: Truth, keys: ReadonlyMap<string, string>): Anchored {
  const input = truth.state(0);
  const known = new Map([...keys, ...printings(lab, 0, input).map((hex) => [hex, THE_INPUT] as const)]);
  const positions = [
    ...new Set([...range(1, Math.min(lab.last, LEAD_POSITIONS) + 1), ...lab.roundEnds.slice(0, 8), lab.last]),
  ];
  const leads = new Set(
    positions
      .filter((position) => lab.isLoggable(position))
      .flatMap((position) => printings(lab, position, truth.state(position)))
      .filter((hex) => !known.has(hex)),
  );
  return { truth, known, leads };
}

/** The input and its first states, printed in every order. Zero is too common to tell a run by. */
export function signsOfRun(lab: Lab): Set<string> {
  const { known, leads } = anchoredOn(lab, new Truth(lab, 'given', lab.experiment.input), new Map());
  return new Set([...known.keys(), ...leads].filter((hex) => /[^0]/.test(hex)));
}

export function firstValue(log: Log, from = 0): number {
  let index = from;
  while (
    index < log.states.length &&
    (log.isBlank(index) ||
      log.states[index].undriven ||
      ['key', 'aside'].includes(log.hint(index).role ?? ''))
  )
    index++;
  return index;
}

function afterRepeats({ states }: Log, index: number, isSame: (hex: string) => boolean): number {
  let end = index;
  while (end < states.length && isSame(states[end].hex)) end++;
  return end;
}

/** Where the run may begin: at the top, after the input's echo, or at the first state that is right. */
export function startsIn(log: Log, { known, leads }: Anchored): { starts: number[]; isAnchored: boolean } {
  const { states } = log;
  const isEcho = (hex: string): boolean => known.get(hex) === THE_INPUT;
  const lead = states.findIndex(({ hex }) => leads.has(hex));
  const before = lead < 0 ? states : states.slice(0, lead);
  const echoes = [
    before.findIndex(({ hex, undriven }) => isEcho(hex) && !undriven),
    lead < 0 ? -1 : before.findLastIndex(({ hex }) => isEcho(hex)),
  ];
  const afterEchoes = echoes
    .filter((index) => index >= 0)
    .flatMap((index) => [index, index + 1, afterRepeats(log, index, isEcho)]);
  const top = states.findIndex(({ hex, undriven }) => !undriven || /[^0]/.test(hex));
  const starts = [
    top,
    firstValue(log),
    ...afterEchoes,
    ...(lead < 0 ? [] : [lead]),
    ...(lead > 0 && !log.isBlank(lead - 1) ? [lead - 1] : []),
  ];
  const isAnchored = lead >= 0 || (echoes[0] >= 0 && !log.isBlank(echoes[0]));
  return {
    starts: [...new Set(starts)].filter((index) => index >= Math.max(0, top) && index < states.length),
    isAnchored,
  };
}

export type Start = Pick<Assumptions, 'truth' | 'known' | 'first'>;

/** The log's own first value as the input, in the order of the states or as plain bytes. */
export function ownInputs(reading: Reading, plain: Reading, keys: ReadonlyMap<string, string>): Start[] {
  const { lab, log } = reading;
  const labelled = range(Math.min(8, log.states.length))
    .filter((index) => log.hint(index).role === 'input')
    .slice(0, 1);
  return [...new Set([...labelled, firstValue(log)])].flatMap((index) => {
    const { hex = '' } = log.states.at(index) ?? {};
    if (!fitsOrder(reading.order, hex) || log.states[index + 1]?.continues) return [];
    const values = (
      log.states[index].entryBits === reading.order.entryBits ? [reading, plain] : [plain, reading]
    )
      .filter(({ order }) => fitsOrder(order, hex))
      .map((each) => each.value(index, 0));
    const inputs = new Map(values.map((value) => [toHex(value), value]));
    const known = new Map([...keys, [hex, THE_INPUT]]);
    const starts = new Set([index + 1, afterRepeats(log, index, (other) => other === hex)]);
    return [...inputs.values()].flatMap((input) => {
      const truth = new Truth(lab, 'log', input);
      return [...starts].map((first) => ({ truth, known, first }));
    });
  });
}

/** The log's own first state, taken on trust at the place that the layout gives it. */
export function ownFirstState(
  reading: Reading,
  { slots, accepts }: Layout,
  known: ReadonlyMap<string, string>,
  made: Map<string, Truth>,
): Start[] {
  const { lab, log, order } = reading;
  const first = firstValue(log);
  const at =
    first + 1 < log.states.length
      ? slots.findIndex(({ position }) => accepts?.(log.hint(first), position) ?? true)
      : -1;
  if (at < 0 || log.hint(first).role === 'input') return [];
  const { position } = slots[at];
  const given = slots.slice(at, at + 2).filter((slot) => slot.position === position);
  if (given.some((_, index) => !fitsOrder(order, log.states[first + index].hex))) return [];
  const state = new Uint8Array(lab.byteLengthAt(position));
  given.forEach(({ part = 0 }, index) =>
    state.set(reading.value(first + index, position), part * lab.experiment.input.length),
  );
  const key = `${position} ${toHex(state)}`;
  const truth = made.get(key) ?? new Truth(lab, 'inverted', state, position);
  made.set(key, truth);
  return [{ truth, known, first }];
}
