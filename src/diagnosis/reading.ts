/** A log's values taken in one order, and the true run to hold them against. */
import { range } from 'd3-array';
import { toHex } from '../bits.ts';
import type { Listing, Printed } from '../logs/printed.ts';
import type { Diagnosis } from './diagnosis.ts';
import { hintOf, type Hint } from './labels.ts';
import type { Lab } from './lab.ts';
import type { Slot } from './layouts.ts';
import { readPrinted, type Order } from './orders.ts';

export class Log {
  readonly listing: Listing;
  readonly states: readonly Printed[];
  readonly #lab: Lab;
  readonly #hints = new Map<string, Hint>();

  constructor(lab: Lab, listing: Listing) {
    [this.#lab, this.listing, this.states] = [lab, listing, listing.states];
  }

  hint(index: number): Hint {
    const { label } = this.states[index];
    let hint = this.#hints.get(label);
    if (!hint) this.#hints.set(label, (hint = hintOf(this.#lab, label)));
    return hint;
  }

  /** All zero or undriven, as at a reset. */
  isBlank(index: number): boolean {
    return /^0*$/.test(this.states[index].hex);
  }
}

interface Value {
  readonly bytes: Uint8Array;
  readonly hex: string;
}

export class Reading {
  readonly lab: Lab;
  readonly log: Log;
  readonly order: Order;
  readonly #values = new Map<number, Value>();

  constructor(lab: Lab, log: Log, order: Order) {
    [this.lab, this.log, this.order] = [lab, log, order];
  }

  /** A value as canonical bytes, if it stands at that position. */
  value(index: number, position: number): Value {
    const key = this.order.procrastinates ? index * 8192 + position : index;
    let value = this.#values.get(key);
    if (!value) {
      const bytes = readPrinted(this.order, this.lab.experiment, position, this.log.states[index].hex);
      this.#values.set(key, (value = { bytes, hex: toHex(bytes) }));
    }
    return value;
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
  readonly #hexes: string[][] = [];
  #known?: Set<string>;

  constructor(lab: Lab, from: Diagnosis['inputFrom'], state: Uint8Array, start = 0) {
    [this.#lab, this.from, this.start] = [lab, from, start];
    this.#states = [state, ...lab.run([], start, state, range(start + 1, lab.last + 1))];
  }

  state(position: number): Uint8Array {
    return this.#states[position - this.start];
  }

  hex(slot: Slot): string {
    const { position, part = 0 } = slot;
    if (position < this.start) return '';
    return ((this.#hexes[position] ??= [])[part] ??= toHex(partOf(this.#lab, this.state(position), slot)));
  }

  /** Whether any state, or branch of one, is this. */
  has(hex: string): boolean {
    this.#known ??= new Set(
      this.#states.flatMap((state) => toHex(state).match(new RegExp(`.{${hex.length}}`, 'g')) ?? []),
    );
    return this.#known.has(hex);
  }
}
