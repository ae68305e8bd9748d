/** Steps that XOR whole nibbles: mix within each column, and the final sum across the branches. */
import type { Tone } from '../../figures/drawing.ts';
import {
  circle,
  mix,
  phase,
  polyline,
  pulse,
  straight,
  verticalLink,
  type Point,
} from '../../figures/geometry.ts';
import { sourceRing, xorSign } from '../../figures/parts.ts';
import { digitOf, nibbleDiffers } from './grid.ts';
import { marginLabel, wireNote } from './labels.ts';
import { bitPitch, LAND, nibbleX, type Stage } from './layout.ts';
import {
  addTickTargets,
  bandRails,
  chipOutline,
  drawChips,
  railBottom,
  railTop,
  stripHeight,
} from './rail.ts';
import { nibbleOf, nibblesOf, nibbleValue } from './state.ts';
import { drawLinks, drawTravellers } from './wires.ts';

/** A smaller ⊕ is a blot, so a dot stands for it. */
const LEAST_SIGN_RADIUS = 3;

export function drawSums(stage: Stage): void {
  const { drawing, frame, layout } = stage;
  const { run, position, before, after, cone, t } = frame;
  const [upper, lower] = bandRails(stage, stripHeight(stage));
  const { sources } = run.circuit.wiring(position);
  const joinsBranches = after.base.length < before.base.length;
  const [nibbles, focus] = [nibblesOf(after.base), nibbleOf(frame.focus)];
  const operandsOf = (nibble: number): number[] => sources[4 * nibble].map(nibbleOf);
  const radius = Math.min(7, 1.55 * bitPitch(lower.columns));
  const gateAt = (nibble: number): Point => [nibbleX(lower.columns, nibble), railTop(lower) - radius - 7];
  const [progress, landed] = [phase(t, 0.2, 0.7), phase(t, ...LAND)];

  const links = nibbles.flatMap((to) =>
    operandsOf(to).map((from) => ({
      curve: (joinsBranches ? verticalLink : straight)(
        [nibbleX(upper.columns, from), railBottom(upper)],
        gateAt(to),
      ),
      isDiffering: nibbleDiffers(frame, before, from),
      isInCone: cone !== undefined && nibbleValue(cone.before, from) > 0 && nibbleValue(cone.after, to) > 0,
      isFocus: to === focus,
    })),
  );
  drawLinks(stage, links, progress, { tone: frame.show === 'values' ? 'quiet-one' : 'line', width: 1 });
  const laden = links.filter(({ isDiffering }) => isDiffering || frame.show === 'values');
  drawTravellers(
    stage,
    laden.map(({ curve }) => curve),
    progress,
    frame.show === 'values' ? 'one' : 'diff',
  );
  drawing.merged(() => {
    for (const nibble of nibbles) {
      const at = gateAt(nibble);
      const quiet: Tone = progress === 1 && nibbleDiffers(frame, after, nibble) ? 'diff' : 'edge';
      const tone = nibble === focus ? 'focus' : quiet;
      const size = radius * (1 + 0.3 * pulse(t, 0.6, 0.85));
      drawing.shape(
        polyline([
          [at[0], at[1] + size],
          [at[0], railTop(lower)],
        ]),
        { stroke: tone, width: 1.25 },
      );
      if (radius >= LEAST_SIGN_RADIUS) xorSign(drawing, at, size, tone);
      else drawing.shape(circle(at, size), { fill: tone });
    }
  });
  drawChips(stage, upper, before);
  drawChips(stage, lower, after, { opacity: landed });
  const rings = operandsOf(focus).map((from) => chipOutline(upper, [nibbleX(upper.columns, from), upper.y]));
  sourceRing(drawing, rings.join(''));
  sourceRing(drawing, chipOutline(lower, [gateAt(focus)[0], lower.y]), landed);

  const digits = operandsOf(focus).map((from) => digitOf(frame, before, from));
  const note = `${digits.join(' ⊕ ')} = ${digitOf(frame, after, focus)}`.replaceAll('·', '0');
  wireNote(stage, [gateAt(focus)[0], mix(railBottom(upper), gateAt(focus)[1], 0.62)], note, landed);
  marginLabel(stage, layout.band.middle, [joinsBranches ? 'two' : 'three', 'into one']);
  addTickTargets(stage, upper, before.base.length, 'before');
  addTickTargets(stage, lower, after.base.length, 'state');
}
