import { useMemo, type JSX } from 'react';
import { alterations } from '../../src/experiment/experiment.ts';
import { drawFrame, isCompact, type Moment } from '../../src/figures/frame.ts';
import { useIsNarrow, useSize } from '../ui/measure.ts';
import { Picture } from '../ui/Picture.tsx';
import { useTransient } from './actions.ts';
import { useClock } from './clock.ts';
import { onFigureKey, usePointer } from './gestures.ts';

interface Props {
  /** Where the user is; the picture may still be on its way there. */
  moment: Moment;
  momentAt: (position: number) => Moment;
}

export function Figure({ moment, momentAt }: Props): JSX.Element {
  const { run, after } = moment;
  const { primitive } = run.experiment;
  const [measure, size] = useSize();
  const isNarrow = useIsNarrow();
  const { position, t } = useClock(moment.position);
  const pointedAt = useTransient((state) => state.hovered);
  const shown = useMemo(
    () => (position === moment.position ? moment : momentAt(position)),
    [moment, momentAt, position],
  );
  const drawing = useMemo(() => {
    const hovered = pointedAt.filter((bit) => bit < shown.after.base.length);
    return size && drawFrame(shown, { ...size, t, hovered });
  }, [shown, size, t, pointedAt]);
  const motion = useMemo(() => ({ shown, t }), [shown, t]);
  const pointer = usePointer(shown, drawing);
  const changes = alterations(run.experiment);

  const narrowHeight =
    size && (isCompact(size.width) ? primitive.compactHeight(size.width) : Math.max(420, size.width * 0.56));
  return (
    <figure
      data-at={run.circuit.labelAt(moment.position)}
      data-state={run.hex(after.base)}
      aria-labelledby="caption"
    >
      {changes.length > 0 && <p className="altered">Altered: {changes.join('; ')}</p>}
      <div
        ref={measure}
        className="canvas"
        style={isNarrow && narrowHeight ? { height: `${narrowHeight / 16}rem` } : undefined}
      >
        {size && drawing && (
          <Picture
            marks={drawing.marks}
            size={size}
            motion={motion}
            className={drawing.dragArea && 'draggable'}
            role="application"
            aria-label={`${primitive.name}'s state. The arrow keys select a bit, and Page Up and Page Down step.`}
            tabIndex={0}
            // A click must not take the focus, or the arrow keys would stop stepping.
            onMouseDown={(event) => event.preventDefault()}
            onKeyDown={(event) => onFigureKey(moment, event)}
            {...pointer}
          />
        )}
      </div>
    </figure>
  );
}
