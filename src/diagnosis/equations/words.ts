/**
 * A state as words. A bit's number has a digit for each axis. The bits of a word differ along the free axes alone,
 * and a program's loop or word operation treats them all alike, so each is a sample of one equation.
 */
import { range } from 'd3-array';
import type { Lab } from '../lab.ts';

export interface Axis {
  readonly name: string;
  readonly size: number;
  readonly stride: number;
  /** It runs within one of the design's units, such as a lane. */
  readonly isInner: boolean;
  readonly isFree: boolean;
}

export const digitOf = (bit: number, { size, stride }: Axis): number => ((bit / stride) | 0) % size;

/** In a mask: a unit that has several axes is taken as one number, as a program may shift it. */
const AS_NUMBER = 32;

function radicesOf({ habits }: Lab, width: number, isNumber = false): (readonly [string, number])[] {
  const [{ size }] = habits.units;
  let own = habits.axes ?? (width % size === 0 && size > 1 ? ([['z', size]] as const) : []);
  if (isNumber && own.length > 1) own = [['z', size], ...own.slice(2)];
  const rest = width / own.reduce((product, [, each]) => product * each, 1);
  return Number.isInteger(rest) ? [...own, ...(rest > 1 ? [['i', rest] as const] : [])] : [['i', width]];
}

export class Words {
  readonly axes: readonly Axis[];
  /** Bit a is set if axis a is free. */
  readonly mask: number;
  /** The bits of word 0. */
  readonly offsets: readonly number[];
  /** The first bit of each word. */
  readonly firsts: readonly number[];

  constructor(lab: Lab, width: number, mask: number) {
    let stride = 1;
    this.mask = mask;
    this.axes = radicesOf(lab, width, mask >= AS_NUMBER).map(([name, size], at) => {
      const isInner = stride * size <= lab.habits.units[0].size;
      return { name, size, stride: (stride *= size) / size, isInner, isFree: ((mask >> at) & 1) === 1 };
    });
    const isZeroAlong = (isFree: boolean) => (bit: number) =>
      this.axes.every((axis) => axis.isFree !== isFree || digitOf(bit, axis) === 0);
    [this.offsets, this.firsts] = [
      range(width).filter(isZeroAlong(false)),
      range(width).filter(isZeroAlong(true)),
    ];
  }

  /** Round each axis. */
  moved(bit: number, offset: number): number {
    let sum = 0;
    for (const { size, stride } of this.axes)
      sum += ((((bit / stride) | 0) + ((offset / stride) | 0)) % size) * stride;
    return sum;
  }

  /** How far the word that starts at this bit is rotated within its unit. */
  turnOf(bit: number): number {
    return this.axes.reduce(
      (sum, axis) => sum + (axis.isInner && axis.isFree ? digitOf(bit, axis) * axis.stride : 0),
      0,
    );
  }
}

/** Every way to cut a state into words, the longest words first. */
export function allWords(lab: Lab, width: number): Words[] {
  const { length } = radicesOf(lab, width);
  const hasTwoInner = new Words(lab, width, 0).axes.at(1)?.isInner;
  return [
    ...(hasTwoInner ? range(AS_NUMBER + 1, AS_NUMBER + 2 ** (length - 1), 2) : []),
    ...range(2 ** length),
  ]
    .map((mask) => new Words(lab, width, mask))
    .sort((a, b) => b.offsets.length - a.offsets.length);
}
