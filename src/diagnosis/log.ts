/** A log's values, with what their labels say, and each read in any order. */
import type { Listing, Printed } from '../logs/printed.ts';
import { hintOf, type Hint, type Role } from './labels.ts';
import type { Lab } from './lab.ts';
import { fitsOrder, readPrinted, type Order } from './orders.ts';

const MAX_REMEMBERED = 20_000;

const portHint = (role: Role): Hint => ({
  steps: [],
  isBefore: false,
  saysInverse: false,
  role,
  family: `${role} port`,
});
const PORT_HINTS = { input: portHint('input'), key: portHint('key'), result: portHint('output') };

export class Log {
  readonly listing: Listing;
  readonly values: readonly Printed[];
  readonly #lab: Lab;
  readonly #hints = new Map<string, Hint>();
  readonly #read = new Map<Order, Map<number, Uint8Array>>();

  constructor(lab: Lab, listing: Listing) {
    [this.#lab, this.listing, this.values] = [lab, listing, listing.states];
  }

  hint(index: number): Hint {
    const { label, port } = this.values[index];
    if (port) return PORT_HINTS[port];
    let hint = this.#hints.get(label);
    if (!hint) this.#hints.set(label, (hint = hintOf(this.#lab, label)));
    return hint;
  }

  /** All zero or undriven, as at a reset. */
  isBlank(index: number): boolean {
    return !/[^0]/.test(this.values[index].hex);
  }

  isKey(index: number): boolean {
    const { role } = this.hint(index);
    return role === 'key' || role === 'round key';
  }

  fits(index: number, order: Order): boolean {
    return fitsOrder(order, this.values[index].hex);
  }

  /** Canonical bytes, if the value stands at that position. */
  read(index: number, order: Order, position = 0): Uint8Array {
    let known = this.#read.get(order);
    if (!known || known.size > MAX_REMEMBERED) this.#read.set(order, (known = new Map<number, Uint8Array>()));
    const key = order.procrastinates ? index * (this.#lab.last + 1) + position : index;
    let value = known.get(key);
    if (!value)
      known.set(key, (value = readPrinted(order, this.#lab.experiment, position, this.values[index].hex)));
    return value;
  }
}
