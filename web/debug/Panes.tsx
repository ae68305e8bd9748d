/** States side by side on the primitive's figure. */
import { range } from 'd3-array';
import { useState, type JSX } from 'react';
import { unpackBits } from '../../src/bits.ts';
import type { Primitive } from '../../src/engine/engine.ts';
import { drawPainting, type Painting } from '../../src/finding/figure.ts';
import type { OpenFinding } from '../../src/finding/finding.ts';
import type { PaneSet } from '../../src/finding/panes.ts';
import { Marks } from '../ui/Marks.tsx';
import { pointIn, useSize } from '../ui/measure.ts';
import { SaveDebug } from './SaveDebug.tsx';

/** A figure's labels need this much; with less, the whole of it is drawn smaller. */
const LEAST_WIDTH = 260;

interface AtlasProps {
  primitive: Primitive;
  painting: Painting;
  label: string;
  onPoint: (bit?: number) => void;
}

function Atlas({ primitive, painting, label, onPoint }: AtlasProps): JSX.Element {
  const [ref, room] = useSize();
  const scale = room ? Math.max(1, LEAST_WIDTH / room.width) : 1;
  const size = room && { width: room.width * scale, height: room.height * scale };
  const drawing = size && drawPainting(primitive, painting, size);
  const point = (event: Parameters<typeof pointIn>[0]): void => {
    const target = drawing?.pick(pointIn(event), 4);
    onPoint(target && painting.first + target.bit);
  };
  return (
    <div ref={ref} className="debug-atlas">
      {drawing && (
        <svg
          role="img"
          aria-label={label}
          viewBox={`0 0 ${size.width} ${size.height}`}
          onPointerMove={point}
          onPointerDown={point}
          onMouseLeave={() => onPoint()}
        >
          <Marks marks={drawing.marks} />
        </svg>
      )}
    </div>
  );
}

/** When they are saved, they take a caption or, for a finding, all of its words. */
export function Panes({ about, ...set }: PaneSet & { about: string | OpenFinding }): JSX.Element {
  const { primitive, width, panes, differing, tone, part, at } = set;
  const [pointed, point] = useState<number>();
  const partCount = width / primitive.inputBits;
  const parts = part === undefined ? range(partCount) : [part];
  return (
    <div className="debug-panes" data-tone={tone} data-at={at} data-count={panes.length}>
      {panes.map(({ title, note, state, undriven }) => {
        const values = state && unpackBits(state, width, primitive.bitOrder);
        const valueAt = (bit: number): string =>
          undriven?.includes(bit)
            ? 'undriven'
            : values
              ? `is ${values[bit]}`
              : differing.includes(bit)
                ? 'differs'
                : 'is equal';
        const isPointing = pointed !== undefined && pointed < width;
        return (
          <figure key={title} data-difference={state ? undefined : ''}>
            <figcaption>
              <strong>{title}</strong>{' '}
              {isPointing ? (
                <span className="quiet">{state ? valueAt(pointed) : primitive.nameBit(pointed, width)}</span>
              ) : (
                <span className={state ? 'quiet' : 'count'}>{note}</span>
              )}
            </figcaption>
            {parts.map((each) => {
              const name = partCount > 1 ? primitive.parts?.[each].name : undefined;
              const first = each * primitive.inputBits;
              const painting = {
                values,
                tone,
                first,
                differing: new Set(differing),
                undriven: new Set(undriven),
              };
              const label = [title, name, note].filter(Boolean).join(', ');
              return (
                <div key={each} className="debug-part">
                  {name && <span className="quiet">{name}</span>}
                  <Atlas {...{ primitive, painting, label }} onPoint={point} />
                </div>
              );
            })}
          </figure>
        );
      })}
      <SaveDebug
        label="The states"
        plate={({ panesPlate, findingPlate }) =>
          typeof about === 'string' ? panesPlate(set, about) : findingPlate(about)
        }
      />
    </div>
  );
}
