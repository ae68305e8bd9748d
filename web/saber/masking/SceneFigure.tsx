import { useMemo, type JSX, type KeyboardEvent } from 'react';
import { isCompact } from '../../../src/figures/frame.ts';
import { wrapped } from '../../../src/figures/geometry.ts';
import type { MaskedDecryption } from '../../../src/saber/masking/decrypt.ts';
import { SIDE } from '../../../src/saber/masking/grid.ts';
import { SCENE_FIGURES } from '../../../src/saber/masking/scenes.ts';
import type { Scene } from '../../../src/saber/masking/view.ts';
import { reading } from '../../../src/saber/masking/words.ts';
import { COEFFICIENTS } from '../../../src/saber/sets.ts';
import { Marks } from '../../ui/Marks.tsx';
import { pointIn, useSize } from '../../ui/measure.ts';

const MOVES: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -SIDE,
  ArrowDown: SIDE,
};

interface Props {
  masked: MaskedDecryption;
  scene: Scene;
  focus: number;
  onSelect: (coefficient: number, isRapid?: boolean) => void;
}

/** One tab stop, inside which the arrow keys choose a coefficient. */
export function SceneFigure({ masked, scene, focus, onSelect }: Props): JSX.Element {
  const { name, draw, compactHeight } = SCENE_FIGURES[scene];
  const [measure, size] = useSize();
  const drawing = useMemo(() => size && draw(masked, focus, size), [draw, masked, focus, size]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onSelect(wrapped(focus + move, COEFFICIENTS), event.repeat);
  };
  const isStacked = size && compactHeight && isCompact(size.width);
  return (
    <figure
      ref={measure}
      className="canvas"
      style={isStacked ? { minHeight: `${compactHeight / 16}rem` } : undefined}
    >
      {size && drawing && (
        <svg
          viewBox={`0 0 ${size.width} ${size.height}`}
          role="application"
          aria-label={`${name}. The arrow keys choose a coefficient.`}
          tabIndex={0}
          onKeyDown={onKeyDown}
          onClick={(event) => {
            const target = drawing.pick(pointIn(event));
            if (target) onSelect(target.bit);
          }}
        >
          <g aria-hidden>
            <Marks marks={drawing.marks} />
          </g>
        </svg>
      )}
      <figcaption className="spoken" aria-live="polite">
        {reading(masked, focus)}
      </figcaption>
    </figure>
  );
}
