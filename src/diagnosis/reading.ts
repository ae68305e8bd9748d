/** A log's values taken in one order, and the true run to hold them against. */
import { range } from 'd3-array';
import { isSame, weightOf } from '../bits.ts';
import type { Listing, Printed } from '../logs/printed.ts';
import type { Diagnosis } from './diagnosis.ts';
import { hintOf, type Hint } from './labels.ts';
import type { Lab } from './lab.ts';
import type { Slot } from './layouts.ts';
import { fitsOrder, ordersOf, readPrinted, type Order } from './orders.ts';

/** By byte. */
export const ONES = new Uint8Array(256).map((_, byte) => weightOf(byte));
const onesIn = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => sum + ONES[byte], 0);

export class Log {
  readonly listing: Listing;
  readonly states: readonly Printed[];
  readonly #lab: Lab;
  readonly #hints = new Map<string, Hint>();
  readonly #hintAt: Hint[] = [];

  constructor(lab: Lab, listing: Listing) {
    [this.#lab, this.listing, this.states] = [lab, listing, listing.states];
  }

  hint(index: number): Hint {
    if (this.#hintAt[index]) return this.#hintAt[index];
    const { label } = this.states[index];
    let hint = this.#hints.get(label);
    if (!hint) this.#hints.set(label, (hint = hintOf(this.#lab, label)));
    return (this.#hintAt[index] = hint);
  }

  /** All zero or undriven, as at a reset. */
  isBlank(index: number): boolean {
    return /^0*$/.test(this.states[index].hex);
  }
}

export class Reading {
  readonly lab: Lab;
  readonly log: Log;
  readonly order: Order;
  readonly #values = new Map<number, Uint8Array>();

  constructor(lab: Lab, log: Log, order: Order) {
    [this.lab, this.log, this.order] = [lab, log, order];
  }

  /** A value as canonical bytes, if it stands at that position. */
  value(index: number, position: number): Uint8Array {
    const key = this.order.procrastinates ? index * 8192 + position : index;
    let value = this.#values.get(key);
    if (!value) {
      value = readPrinted(this.order, this.lab.experiment, position, this.log.states[index].hex);
      this.#values.set(key, value);
    }
    return value;
  }

  /** The first order in which a value is that last state, if there is one. */
  orderGiving(index: number, state: Uint8Array): Order | undefined {
    const { lab, log, order } = this;
    const { hex, undriven } = log.states[index];
    // No order changes the number of ones, which spares trying them on nearly every value.
    if (undriven || onesIn(this.value(index, lab.last)) !== onesIn(state)) return undefined;
    return [order, ...ordersOf(lab.primitive)].find(
      (each) => fitsOrder(each, hex) && isSame(readPrinted(each, lab.experiment, lab.last, hex), state),
    );
  }
}

export function partOf(lab: Lab, state: Uint8Array, { part }: Slot): Uint8Array {
  const { length } = lab.experiment.input;
  return part === undefined ? state : state.subarray(part * length, (part + 1) * length);
}

/** The right states from some start on: the input or, where that is unknown, the log's own first state. */
export class Truth {
  readonly from: Diagnosis['inputFrom'];
  readonly start: number;
  readonly #lab: Lab;
  readonly #states: readonly Uint8Array[];
  #glimpses?: Set<number>;

  constructor(lab: Lab, from: Diagnosis['inputFrom'], state: Uint8Array, start = 0) {
    [this.#lab, this.from, this.start] = [lab, from, start];
    this.#states = [state, ...lab.run([], start, state, range(start + 1, lab.last + 1))];
  }

  state(position: number): Uint8Array {
    return this.#states[position - this.start];
  }

  isAt(slot: Slot, value: Uint8Array): boolean {
    return slot.position >= this.start && isSame(partOf(this.#lab, this.state(slot.position), slot), value);
  }

  /** False if no state, or branch of one, is this. */
  mayHave(value: Uint8Array): boolean {
    const { length } = this.#lab.experiment.input;
    this.#glimpses ??= new Set(
      this.#states.flatMap((state) => range(0, state.length, length).map((at) => glimpse(state, at))),
    );
    return this.#glimpses.has(glimpse(value, 0));
  }
}

/** Four bytes of a state, which tell it from nearly every other. */
export function glimpse(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 5] << 8) | (bytes[at + 10] << 16) | (bytes[at + 15] << 24);
}
