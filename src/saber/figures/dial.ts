/** Numbers modulo p on a dial: 0 at the top, and clockwise from there. */
import { range } from 'd3-array';
import type { Drawing } from '../../figures/drawing.ts';
import { circle, polygon, polyline, shifted, type Box, type Point } from '../../figures/geometry.ts';
import { focusRing } from '../../figures/parts.ts';

export interface DialPoints {
  readonly modulus: number;
  /** Where each point is now; it may be between two numbers. */
  readonly values: ArrayLike<number>;
  /** The message bit of each point: a zero is hollow and a one is solid. */
  readonly message: ArrayLike<number>;
  /** Whether the halves that decode as 0 and as 1 are marked, from 0 to 1, and points in the wrong one. */
  readonly thresholds?: number;
  readonly focus?: number;
}

export interface Dial {
  readonly centre: Point;
  readonly radius: number;
  /** `depth` is 0 at the centre and 1 on the rim. */
  readonly at: (value: number, depth: number) => Point;
}

const [MARGIN_X, MARGIN_Y] = [36, 22];
const INNERMOST = 0.42;

export function dialIn(box: Box, modulus: number): Dial {
  const centre: Point = [box.x + box.width / 2, box.y + box.height / 2];
  const radius = Math.min(box.width / 2 - MARGIN_X, box.height / 2 - MARGIN_Y);
  const at = (value: number, depth: number): Point => {
    const angle = (2 * Math.PI * value) / modulus;
    return shifted(centre, radius * depth * Math.sin(angle), -radius * depth * Math.cos(angle));
  };
  return { centre, radius, at };
}

function drawFace(drawing: Drawing, { centre, radius, at }: Dial, modulus: number, thresholds: number): void {
  drawing.shape(circle(centre, radius), { fill: 'panel', stroke: 'edge', width: 1.25 });
  const onesHalf = range(65).map((step) => at(modulus * (0.5 + step / 128), 1));
  drawing.shape(polygon(onesHalf), { fill: 'side', opacity: 0.7 * thresholds });
  const ticks = range(0, modulus, modulus / 16).map((value) => polyline([at(value, 1), at(value, 1.03)]));
  drawing.shape(ticks.join(''), { stroke: 'edge', width: 1.25 });
  range(4).forEach((quarter) => {
    const anchor = (['middle', 'start', 'middle', 'end'] as const)[quarter];
    const value = (quarter * modulus) / 4;
    drawing.text(at(value, 1.03 + (quarter % 2 ? 4 : 10) / radius), String(value), { anchor });
  });
  drawing.shape(polyline([at(0, 1.03), at(modulus / 2, 1.03)]), {
    stroke: 'ink',
    width: 2,
    dash: 'dashed',
    opacity: thresholds,
  });
  const size = Math.round(Math.min(30, radius * 0.2));
  for (const bit of [0, 1]) {
    const style = { anchor: 'middle', tone: 'ink', bold: true, size, opacity: thresholds } as const;
    drawing.text(at(modulus * (0.25 + bit / 2), INNERMOST / 2), String(bit), style);
  }
}

/** Each point keeps a ring of its own, the first outermost, so that none hides another. */
export function drawDial(drawing: Drawing, box: Box, points: DialPoints): Dial {
  const { modulus, values, message, thresholds = 0, focus } = points;
  const dial = dialIn(box, modulus);
  drawFace(drawing, dial, modulus, thresholds);
  const size = Math.max(2, dial.radius / 52);
  const placeOf = (k: number): Point => dial.at(values[k], 0.96 - ((0.96 - INNERMOST) * k) / values.length);
  const isWrong = (k: number): boolean => thresholds === 1 && Number(values[k] >= modulus / 2) !== message[k];
  drawing.merged(() =>
    range(values.length).forEach((k) => {
      drawing.target(placeOf(k), 12, k);
      if (isWrong(k)) return;
      drawing.shape(circle(placeOf(k), size), {
        fill: message[k] ? 'one' : 'paper',
        stroke: 'one',
        width: 1.1,
      });
    }),
  );
  const arm = size + 2;
  const crosses = range(values.length)
    .filter(isWrong)
    .flatMap((k) =>
      [arm, -arm].map((dy) => polyline([shifted(placeOf(k), -arm, -dy), shifted(placeOf(k), arm, dy)])),
    );
  drawing.shape(crosses.join(''), { stroke: 'error', width: 2.5 });
  if (focus !== undefined) focusRing(drawing, circle(placeOf(focus), size + 4.5));
  return dial;
}
