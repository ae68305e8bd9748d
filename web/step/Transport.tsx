import type { JSX } from 'react';
import { alterations } from '../../src/experiment/experiment.ts';
import type { Run } from '../../src/experiment/run.ts';
import { shortName } from '../../src/explain/step-words.ts';
import { Icon } from '../ui/Icon.tsx';
import { useIsNarrow } from '../ui/measure.ts';
import { SPEEDS, stepBy, togglePlay, useTransient } from './actions.ts';

function chartNote({ contrast, experiment }: Run): string {
  if (contrast === 'fault') return 'faulty against sound';
  return alterations(experiment).length > 0 ? 'in the altered design' : 'after every step';
}

export function Transport({ run, position }: { run: Run; position: number }): JSX.Element {
  const isPlaying = useTransient((state) => state.playing !== 0);
  const speed = useTransient((state) => state.speed);
  const [step, next] = [position, position + 1].map((each) => run.circuit.stepBefore(each));
  const isNarrow = useIsNarrow();
  const nextName = next ? shortName(run.experiment, next) : 'end';
  const nextSpeed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  return (
    <div className="transport">
      <p className="chart-title">
        <strong>{run.compared ? 'Differing bits' : 'Bits that are 1'}</strong>{' '}
        <span className="quiet">{chartNote(run)}</span>
      </p>
      <button
        className="round-button"
        aria-label="Step back"
        aria-disabled={position === 0}
        onClick={() => stepBy(-1)}
      >
        <Icon name="back" />
      </button>
      <button className="round-button" aria-label={isPlaying ? 'Pause' : 'Play'} onClick={togglePlay}>
        <Icon name={isPlaying ? 'pause' : 'play'} />
      </button>
      <p className="where">
        <strong>{step ? shortName(run.experiment, step) : 'input'}</strong>
        <span className="quiet">{step ? `Round ${step.round}` : 'Start'}</span>
      </p>
      <button
        className="round-button primary"
        aria-label={isNarrow ? `Step forward: ${nextName}` : 'Step forward'}
        aria-disabled={!next}
        onClick={() => stepBy(1)}
      >
        {isNarrow && <span className="next-name">{nextName}</span>}
        <Icon name="forward" />
      </button>
      <button
        className="speed"
        aria-label={`Speed ${speed}×`}
        title="Speed"
        onClick={() => useTransient.setState({ speed: nextSpeed })}
      >
        {speed}×
      </button>
    </div>
  );
}
