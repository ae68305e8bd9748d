/** One cell of the matrix: finding it under the pointer, and saying what it holds. */
import { range } from 'd3-array';
import type { JSX } from 'react';
import { cellsOf, type Finding } from '../../src/avalanche/findings.ts';
import type { Survey } from '../../src/avalanche/survey.ts';
import { rowName } from '../../src/avalanche/wording.ts';
import { clamp } from '../../src/figures/geometry.ts';
import { capitalised } from '../../src/words.ts';
import type { Measured } from './measuring.ts';

export interface Cell {
  readonly row: number;
  readonly bit: number;
}

/** The rows from top to bottom, and the bits from left to right. */
export function sidesOf({ experiment, rowCount, width }: Survey): Record<keyof Cell, readonly number[]> {
  const order = experiment.primitive.matrixOrder?.bits;
  const side = (count: number): readonly number[] => (order?.length === count ? order : range(count));
  return { row: side(rowCount), bit: side(width) };
}

/** `map` is the element that shows the whole matrix, however it is zoomed. */
export function cellUnder(
  survey: Survey,
  map: Element | null,
  event: { clientX: number; clientY: number },
): Cell | undefined {
  const box = map?.getBoundingClientRect();
  const sides = sidesOf(survey);
  const at = (share: number, side: readonly number[]): number =>
    side[clamp(Math.floor(share * side.length), 0, side.length - 1)];
  return (
    box && {
      row: at((event.clientY - box.top) / box.height, sides.row),
      bit: at((event.clientX - box.left) / box.width, sides.bit),
    }
  );
}

export function CellText({
  measured: { findings, tally },
  point,
  cell,
}: {
  measured: Measured;
  point: number;
  cell: Cell;
}): JSX.Element {
  const count = cellsOf(findings.survey, tally, point, cell.row)[cell.bit];
  return (
    <>
      {capitalised(rowName(findings.survey, cell.row))} flips bit {cell.bit} in{' '}
      <b>
        {count.toLocaleString('en')} of {tally.samples.toLocaleString('en')}
      </b>{' '}
      samples, {((100 * count) / tally.samples).toFixed(1)}%
    </>
  );
}

export function pointTitle({ after }: Survey, { round, step }: Survey['points'][number]): string {
  return after === 'round' ? `Round ${round}` : `Round ${round}, ${step}`;
}

/** What a map shows, in a few words. */
export function mapSummary(
  { dependence, extremes: [low, high], strictAvalanche }: Finding,
  width: number,
): string {
  if (dependence.mean < width)
    return `${Math.min(99, Math.round((100 * dependence.mean) / width))}% connected`;
  if (strictAvalanche === 'pass') return `all within ${Math.max(0.5 - low, high - 0.5).toPrecision(2)} of ½`;
  const digits = high - low < 0.1 ? 3 : 2;
  return `all flip, ${low.toFixed(digits)} to ${high.toFixed(digits)}`;
}

export function noiseText(samples: number): string {
  return `½, sampling noise ±${(1 / Math.sqrt(samples)).toPrecision(1)} (2σ) at ${samples.toLocaleString('en')} samples`;
}
