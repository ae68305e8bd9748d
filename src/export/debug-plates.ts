/** The debugger's figures: states side by side, and a strip of the whole run. */
import { range } from 'd3-array';
import { unpackBits } from '../bits.ts';
import type { Standing } from '../diagnosis/diagnosis.ts';
import type { Primitive } from '../engine/engine.ts';
import type { Drawing } from '../figures/drawing.ts';
import { cross } from '../figures/geometry.ts';
import { drawPainting } from '../finding/figure.ts';
import type { OpenFinding } from '../finding/finding.ts';
import { findingPanes, type PaneSet } from '../finding/panes.ts';
import { drawStandingKey, STRIP_HEIGHT } from '../finding/strip.ts';
import { differsSwatch, KEY_CENTRE, swatch } from './legend.ts';
import { slugOf } from './names.ts';
import { KEY_SIZE, type LegendEntry, type Panel, type Plate } from './plate.ts';

const PANE = { width: 340, height: 260 };
const STRIP = { width: 3 * PANE.width + 64, height: STRIP_HEIGHT };

const wrongSwatch = (): LegendEntry =>
  swatch('wrong', { fill: 'error' }, (drawing) =>
    drawing.shape(cross(KEY_CENTRE, 3), { stroke: 'on-accent', width: 1.5 }),
  );

export function panesPlate(
  { primitive, width, panes, differing, tone, part, at = 'state' }: PaneSet,
  caption: string,
  notes: readonly string[] = [],
): Plate {
  const partCount = width / primitive.inputBits;
  const rowOf = (each: number): Panel[] =>
    panes.map(({ title, note, state, undriven }, index) => {
      const painting = {
        tone,
        values: state && unpackBits(state, width, primitive.bitOrder),
        first: each * primitive.inputBits,
        differing: new Set(differing),
        undriven: new Set(undriven),
      };
      const name = partCount > 1 ? `, ${primitive.parts?.[each].name}` : '';
      // A count is of all the parts together.
      const isFirst = each === (part ?? 0);
      return {
        title: title + name,
        note: isFirst ? note && note + (name && part === undefined && index > 0 ? ' in all' : '') : undefined,
        size: PANE,
        marks: drawPainting(primitive, painting, PANE).marks,
      };
    });
  const differs = [
    swatch('1, in a word that differs', { fill: 'one' }),
    tone === 'error' ? wrongSwatch() : differsSwatch('differs'),
  ];
  return {
    name: `${slugOf(primitive)}-debug-${at.replace('.', '-')}`,
    title: `Debugging ${primitive.name}`,
    rows: (part === undefined ? range(partCount) : [part]).map(rowOf),
    caption,
    legend: [
      swatch('0', { fill: 'zero' }),
      swatch('1', { fill: 'quiet-one' }),
      ...(differing.length > 0 ? differs : []),
    ],
    notes,
  };
}

export function findingPlate(finding: OpenFinding): Plate {
  const causes = finding.explanations.map(
    ({ texts, gives }) =>
      `${gives === false ? 'Named, but does not give this state' : 'A cause that fits'}: ${texts.join(' And: ')}`,
  );
  return panesPlate(findingPanes(finding), finding.summary, causes);
}

export function stripPlate(
  primitive: Primitive,
  draw: (width: number) => Drawing,
  caption: string,
  standings: readonly (readonly [Standing, string])[] = [],
): Plate {
  return {
    name: `${slugOf(primitive)}-debug-strip`,
    title: `Debugging ${primitive.name}`,
    rows: [[{ size: STRIP, marks: draw(STRIP.width).marks }]],
    caption,
    legend: standings.map(([standing, text]) => ({ text, marks: drawStandingKey(standing, KEY_SIZE).marks })),
  };
}
