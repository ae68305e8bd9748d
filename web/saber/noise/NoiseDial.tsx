import type { JSX, KeyboardEvent } from 'react';
import { KEY_SIZE } from '../../../src/export/plate.ts';
import { wrapped } from '../../../src/figures/geometry.ts';
import { dialLegend, drawNoiseDial } from '../../../src/saber/noise/dial-figure.ts';
import type { Prediction } from '../../../src/saber/noise/prediction.ts';
import type { Reading } from '../../../src/saber/noise/reading.ts';
import { TITLES } from '../../../src/saber/noise/words.ts';
import { COEFFICIENTS } from '../../../src/saber/sets.ts';
import type { Move } from '../../navigation.ts';
import { Marks } from '../../ui/Marks.tsx';
import { pointIn, useSize } from '../../ui/measure.ts';
import { useGlide } from './gliding.ts';

const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowRight: 1,
  ArrowLeft: -1,
  ArrowDown: 16,
  ArrowUp: -16,
};

interface Props {
  reading: Reading;
  prediction?: Prediction;
  focus: number;
  onSelect: (select: number | undefined, move?: Move) => void;
}

export function NoiseDial({ reading, prediction, focus, onSelect }: Props): JSX.Element {
  const [measure, size] = useSize();
  const turns = useGlide(reading);
  const drawing = size && drawNoiseDial(reading, { prediction, focus, turns }, size);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = KEY_STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (!step && event.key !== 'Home')) return;
    event.preventDefault();
    onSelect(step && wrapped(focus + step, COEFFICIENTS), { history: { gesture: KEY_STEPS }, rapid: true });
  };
  return (
    <>
      <div ref={measure} className="canvas">
        {drawing && (
          <svg
            viewBox={`0 0 ${size.width} ${size.height}`}
            role="application"
            aria-label={`${TITLES.dial}, on a dial. The arrow keys select one, and Home the noisiest.`}
            tabIndex={0}
            onKeyDown={onKeyDown}
            onClick={(event) => onSelect(drawing.pick(pointIn(event))?.bit)}
          >
            <Marks marks={drawing.marks} />
          </svg>
        )}
      </div>
      <ul className="noise-legend quiet">
        {dialLegend(reading).map(({ text, marks, width = KEY_SIZE }) => (
          <li key={text}>
            <svg viewBox={`0 0 ${width} ${KEY_SIZE}`} aria-hidden>
              <Marks marks={marks} />
            </svg>
            {text}
          </li>
        ))}
      </ul>
    </>
  );
}
