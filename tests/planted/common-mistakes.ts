/** Mistakes that can be made in any design, without looking inside a step. */
import { family, only, range, type Build, type Change, type Family, type Operation } from './cipher.ts';
import { BIT_ORDER, BYTE_ORDER, either, LEFT_OUT, MISORDERED, number } from './wording.ts';

export interface Reordering {
  readonly name: string;
  readonly words: RegExp;
  readonly change: Change;
}

/** Over the whole words only, so that Subterranean's last bit stays where it is. */
function gathered(source: (index: number, length: number) => number): Change {
  return (bytes) => {
    const length = bytes.length - (bytes.length % 4);
    return bytes.map((byte, index) => (index < length ? bytes[source(index, length)] : byte));
  };
}

export const reversedBits = (value: number, width: number): number =>
  range(width).reduce((sum, bit) => sum * 2 + ((value >>> bit) & 1), 0);

export const bytesInWords = (size: number): Reordering => ({
  name: `the bytes of each ${8 * size}-bit word reversed`,
  words: BYTE_ORDER,
  change: gathered((index) => index ^ (size - 1)),
});

export const wordsReversed = (size: number): Reordering => ({
  name: `its ${8 * size}-bit words in reverse`,
  words:
    /(word|lane|register|column)s?\b.*(revers|order|last|backwards)|(revers|last).*(word|lane|register)/i,
  change: gathered((index, length) => length - size * (Math.floor(index / size) + 1) + (index % size)),
});

export const ALL_BYTES: Reordering = {
  name: 'all its bytes in reverse',
  words: either(BYTE_ORDER, /revers|last byte first|backwards|(highest|top) bit first/),
  change: gathered((index, length) => length - 1 - index),
};

export const BITS_IN_BYTES: Reordering = {
  name: 'the bits of each byte reversed',
  words: BIT_ORDER,
  change: (bytes) => bytes.map((byte, index) => (index < (bytes.length & ~3) ? reversedBits(byte, 8) : byte)),
};

/** Cells of `size` bytes, in `rows` rows, filled column by column. */
export const transposed = (size: number, rows: number): Reordering => ({
  name: 'rows for columns',
  words: /transpos|\brows?\b|\bcolumns?\b|sheet by sheet/i,
  change: gathered((index, length) => {
    const [cell, columns] = [Math.floor(index / size), length / size / rows];
    return ((cell % columns) * rows + Math.floor(cell / columns)) * size + (index % size);
  }),
});

export function misloaded(space: 'input' | 'key', reorderings: readonly Reordering[]): Family[] {
  return reorderings.map(({ name, words, change }) =>
    only<Build>(
      'order',
      `the ${space} is loaded with ${name}`,
      space === 'key' ? ['add-key'] : [null],
      [space === 'key' ? /key/i : /input|plaintext|block/i, words],
      (build) => (build[space === 'key' ? 'loadKey' : 'loadInput'] = change),
    ),
  );
}

/** The line that prints the state goes with the step, or stays behind. */
export function leftOut(steps: readonly string[], kind: Family['kind'] = 'work'): Family {
  return family(kind, kind === 'work' ? 'a step left out' : 'constants left out', (random) => {
    const [step, stillPrinted] = [random.pick(steps), random.coin()];
    const without = (operation: Operation): Operation[] => {
      if (operation.step !== step) return [operation];
      return stillPrinted ? [{ ...operation, apply: (state) => state }] : [];
    };
    return {
      what: `${step} is left out, ${stillPrinted ? 'but still printed' : 'and so is its line'}`,
      steps: [step],
      words: [LEFT_OUT],
      plant: (build) => build.rewrites.push((operations) => operations.flatMap(without)),
    };
  });
}

/** Each pair is two steps that follow one another. */
export function swappedSteps(pairs: readonly (readonly [string, string])[]): Family {
  return family('work', 'two steps swapped', (random) => {
    const [first, second] = random.pick(pairs);
    const swap = (operations: Operation[]): Operation[] => {
      const startsPair = (index: number): boolean =>
        operations[index]?.step === first && operations[index + 1]?.step === second;
      return operations.map((_, i) => operations[startsPair(i) ? i + 1 : startsPair(i - 1) ? i - 1 : i]);
    };
    return {
      what: `${second} is done before ${first}`,
      steps: [first, second, null],
      words: [new RegExp(first, 'i'), new RegExp(second, 'i'), MISORDERED],
      plant: (build) => build.rewrites.push(swap),
    };
  });
}

export function stuckBit(steps: readonly string[], width: number): Family {
  return family('wire', 'a stuck bit', (random) => {
    const [step, bit, value] = [random.pick(steps), random.below(width), random.below(2)];
    const [index, mask] = [bit >> 3, 1 << (bit % 8)];
    const stick: Change = (state) => state.with(index, value ? state[index] | mask : state[index] & ~mask);
    return {
      what: `after ${step}, mask ${mask.toString(16)} of byte ${index} is stuck at ${value}`,
      steps: [step],
      words: [/stuck|always/i, number(value)],
      plant: (build) =>
        build.rewrites.push((operations) =>
          operations.map((each) =>
            each.step === step ? { ...each, apply: (state) => stick(each.apply(state)) } : each,
          ),
        ),
    };
  });
}

/** One entry of a table of values below `limit` is mistyped. */
export function typo<Own extends Build>(
  name: string,
  steps: readonly (string | null)[],
  limit: number,
  right: readonly number[],
  tableOf: (build: Own) => number[],
  holdsDestinations = false,
): Family<Own> {
  return family('typo', `a typo in ${name}`, (random) => {
    const index = random.below(right.length);
    const wrong = random.otherThan(right[index], limit);
    return {
      what: `entry ${index} of ${name} is ${wrong}, not ${right[index]}`,
      steps,
      // A cell sent to the wrong place may be overwritten there, so that only the gap it leaves can be seen.
      words: [number(index), holdsDestinations ? number(wrong, right[index]) : number(wrong)],
      plant: (build) => (tableOf(build)[index] = wrong),
    };
  });
}
