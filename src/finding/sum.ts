/** Two states and their difference as hex, digit under digit. */
import { numberAt, unpackBits } from '../bits.ts';
import { chunks } from '../designs/layout.ts';
import { printedHex, type Order } from '../diagnosis/orders.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { openStepView } from '../links/step-view.ts';

/** An undriven digit is "x", and one that a shorter value lacks is a space. */
export interface SumColumn {
  readonly upper: string;
  readonly lower: string;
  readonly difference: string;
}

export interface Sum {
  /** The order of the digits, in words. */
  readonly order: string;
  readonly groups: readonly { readonly label?: string; readonly words: readonly (readonly SumColumn[])[] }[];
}

export interface Operands {
  readonly experiment: Experiment;
  readonly position: number;
  readonly upper: Uint8Array;
  readonly lower: Uint8Array;
  readonly undriven?: Uint8Array;
}

export const SAME = '·';

function columnOf(upper = ' ', lower = ' ', undriven = '0'): SumColumn {
  if (undriven !== '0') return { upper, lower: 'x', difference: 'x' };
  if (upper === ' ' || lower === ' ') return { upper, lower, difference: ' ' };
  const difference = parseInt(upper, 16) ^ parseInt(lower, 16);
  return { upper, lower, difference: difference === 0 ? SAME : difference.toString(16) };
}

export function sumOfHex(order: string, upper: string, lower: string, wordDigits = 8, undriven = ''): Sum {
  const columns = Array.from({ length: Math.max(upper.length, lower.length) }, (_, index) =>
    columnOf(upper[index], lower[index], undriven[index]),
  );
  return { order, groups: chunks(columns, wordDigits).map((word) => ({ words: [word] })) };
}

export function sumAsLogged({ experiment, position, upper, lower, undriven }: Operands, order: Order): Sum {
  const print = (state: Uint8Array): string => printedHex(order, experiment, position, state);
  const wordDigits = [16, 64].includes(order.entryBits) ? order.entryBits / 4 : 8;
  return sumOfHex(order.name, print(upper), print(lower), wordDigits, undriven && print(undriven));
}

export function sumAsDrawn({ experiment, position, upper, lower, undriven }: Operands): Sum {
  const { primitive, circuit } = experiment;
  const width = circuit.widthAt(position);
  const { order, groups } = primitive.hexLayout(width, openStepView(experiment).options);
  const [above, below, mask] = [upper, lower, undriven ?? new Uint8Array(upper.length)].map((bytes) => {
    const bits = unpackBits(bytes, width, primitive.bitOrder);
    return (digit: readonly number[]): string => numberAt(bits, digit).toString(16);
  });
  const wordOf = (word: readonly (readonly number[])[]): SumColumn[] =>
    word.map((digit) => columnOf(above(digit), below(digit), mask(digit)));
  return { order, groups: groups.map(({ label, words }) => ({ label, words: words.map(wordOf) })) };
}
