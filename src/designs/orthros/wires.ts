/** The wires of a band: idle ones as a faint weave, and over them those that carry something. */
import type { Tone } from '../../figures/drawing.ts';
import { centredRectangle, curvePath, curveUpTo, pointOn, type Curve } from '../../figures/geometry.ts';
import { wire } from '../../figures/parts.ts';
import type { Stage } from './layout.ts';

/** More wires than this are drawn thin, and without the rims that tell which passes over which. */
const MOST_BOLD_WIRES = 40;

export interface Link {
  readonly curve: Curve;
  readonly isDiffering: boolean;
  readonly isInCone: boolean;
  /** It leads to the inspected bit. */
  readonly isFocus: boolean;
}

export function drawLinks(
  { drawing, frame }: Stage,
  links: readonly Link[],
  progress: number,
  idle: { readonly tone: Tone; readonly width: number },
  boldWidth = 1.75,
): void {
  const pathOf = (some: readonly Link[], upTo: number): string =>
    upTo > 0 ? some.map(({ curve }) => curvePath(curveUpTo(curve, upTo))).join('') : '';
  const scale = frame.compact ? 0.7 : 1;
  const differing = links.filter(({ isDiffering }) => isDiffering);
  const inCone = links.filter(({ isInCone }) => isInCone);
  const resting = progress < 1 ? links : links.filter(({ isDiffering }) => !isDiffering);
  const isCrowded = differing.length > MOST_BOLD_WIRES;
  drawing.shape(pathOf(resting, 1), { stroke: idle.tone, width: Math.min(1, idle.width * scale) });
  if (!isCrowded)
    drawing.shape(pathOf(differing, progress), { stroke: 'paper', width: (boldWidth + 2) * scale });
  drawing.shape(pathOf(differing, progress), {
    stroke: 'diff',
    width: (isCrowded ? 0.9 : boldWidth) * scale,
  });
  // A cone that takes in most wires says nothing about any one of them.
  if (inCone.length <= links.length / 2)
    drawing.shape(pathOf(inCone, progress), { stroke: 'focus', width: scale });
  drawing.merged(() => {
    for (const { curve, isFocus } of links)
      if (isFocus) wire(drawing, curve, { tone: 'focus', width: 2.5 * scale, progress, halo: true });
  });
}

/** Bits on their way along wires. */
export function drawTravellers(
  { drawing, frame }: Stage,
  curves: readonly Curve[],
  progress: number,
  fill: Tone,
): void {
  if (progress <= 0 || progress >= 1) return;
  const size = (fill === 'diff' ? 7 : 4) * (frame.compact ? 0.6 : 1);
  drawing.shape(curves.map((curve) => centredRectangle(pointOn(curve, progress), size, size)).join(''), {
    fill,
  });
}
