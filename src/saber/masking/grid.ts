/** A polynomial as 16 rows of 16 cells. */
import { range } from 'd3-array';
import type { Drawing, Paint } from '../../figures/drawing.ts';
import { centredRectangle, rectangle, type Point } from '../../figures/geometry.ts';
import { COEFFICIENTS } from '../sets.ts';

export const SIDE = 16;

/** Returns where each coefficient is. */
export function drawCells(
  drawing: Drawing,
  [left, top]: Point,
  length: number,
  paintOf: (k: number) => Paint | undefined,
): (k: number) => Point {
  const pitch = length / SIDE;
  const placeOf = (k: number): Point => [
    left + ((k % SIDE) + 0.5) * pitch,
    top + (Math.floor(k / SIDE) + 0.5) * pitch,
  ];
  drawing.shape(rectangle(left, top, length, length, 2), { fill: 'zero' });
  drawing.merged(() =>
    range(COEFFICIENTS).forEach((k) => {
      const paint = paintOf(k);
      if (paint) drawing.shape(centredRectangle(placeOf(k), 0.9 * pitch, 0.9 * pitch), paint);
    }),
  );
  return placeOf;
}
