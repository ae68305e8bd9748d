import { createHash } from 'node:crypto';

/** A stream of choices that depends on its seed alone, so that one case of a sweep can be run again by itself. */
export class Random {
  readonly #seed: string;
  #draws = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  bytes(length: number): Buffer {
    return createHash('shake256', { outputLength: length }).update(`${this.#seed}/${this.#draws++}`).digest();
  }

  below(limit: number): number {
    return this.bytes(6).readUIntLE(0, 6) % limit;
  }

  /** Below `limit`, and not `right`. */
  otherThan(right: number, limit: number): number {
    return (right + 1 + this.below(limit - 1)) % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  coin(): boolean {
    return this.below(2) === 1;
  }
}
