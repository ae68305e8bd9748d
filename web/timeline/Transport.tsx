import type { JSX } from 'react';
import { lastOf, roundAt } from '../../src/figures/timeline.ts';
import { Icon } from '../ui/Icon.tsx';
import { useIsNarrow } from '../ui/measure.ts';
import type { DeckProps } from './Deck.tsx';
import { SPEEDS, usePlayer } from './stepper.ts';

export function Transport({ track, position, stepper: { stepBy, togglePlay } }: DeckProps): JSX.Element {
  const isPlaying = usePlayer((state) => state.playing !== 0);
  const speed = usePlayer((state) => state.speed);
  const isAtEnd = position === lastOf(track);
  const isNarrow = useIsNarrow();
  const round = roundAt(track, position);
  const nextName = isAtEnd ? 'end' : track.nameAt(position + 1);
  const nextSpeed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  return (
    <div className="transport">
      <p className="chart-title">
        <strong>{track.title}</strong> <span className="quiet">{track.note}</span>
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
        <strong>{track.nameAt(position)}</strong>
        <span className="quiet">{round?.brief ?? round?.title ?? 'Start'}</span>
      </p>
      <button
        className="round-button primary"
        aria-label={isNarrow ? `Step forward: ${nextName}` : 'Step forward'}
        aria-disabled={isAtEnd}
        onClick={() => stepBy(1)}
      >
        {isNarrow && <span className="next-name">{nextName}</span>}
        <Icon name="forward" />
      </button>
      <button
        className="speed"
        aria-label={`Speed ${speed}×`}
        title="Speed"
        onClick={() => usePlayer.setState({ speed: nextSpeed })}
      >
        {speed}×
      </button>
    </div>
  );
}
