import { useMemo, type JSX } from 'react';
import { drawFrame, isCompact, type Moment } from '../../src/figures/frame.ts';
import { useIsNarrow, useSize, type Size } from '../ui/measure.ts';
import { Picture } from '../ui/Picture.tsx';
import { useTransient } from './actions.ts';
import { onFigureKey, usePointer } from './gestures.ts';

interface Props {
  shown: Moment;
  t: number;
  /** Where the user is, if this is the picture that takes gestures. */
  target?: Moment;
}

/** The widest that a compact figure can be. */
const MOST_COMPACT = 639;

/** A compact figure needs its full height, so in a lower box it is drawn at that height and shrunk. */
function fitted(size: Size, compactHeight: (width: number) => number): Size {
  let scale = 1;
  const fits = (): boolean => compactHeight(size.width / scale) <= size.height / scale + 1;
  while (size.width / scale <= MOST_COMPACT && !fits()) scale *= 0.98;
  return { width: size.width / scale, height: size.height / scale, unit: size.unit * scale };
}

/** One moment, drawn to fill its box. */
export function Canvas({ shown, t, target }: Props): JSX.Element {
  const { primitive } = shown.run.experiment;
  const [measure, box] = useSize();
  const isNarrow = useIsNarrow();
  const size = useMemo(
    () => (box && !isNarrow ? fitted(box, (width) => primitive.compactHeight(width)) : box),
    [box, isNarrow, primitive],
  );
  const pointedAt = useTransient((state) => state.hovered);
  const drawing = useMemo(() => {
    const hovered = pointedAt.filter((bit) => bit < shown.after.base.length);
    return size && drawFrame(shown, { ...size, t, hovered });
  }, [shown, size, t, pointedAt]);
  const motion = useMemo(() => ({ shown, t }), [shown, t]);
  const pointer = usePointer(shown, drawing);

  const narrowHeight =
    size && (isCompact(size.width) ? primitive.compactHeight(size.width) : Math.max(420, size.width * 0.56));
  const picture = size && drawing && { marks: drawing.marks, size, motion };
  return (
    <div
      ref={measure}
      className="canvas"
      style={isNarrow && narrowHeight ? { height: `${narrowHeight / 16}rem` } : undefined}
    >
      {picture && !target && (
        <Picture {...picture} role="img" aria-label={`The state of ${primitive.name} as published`} />
      )}
      {picture && target && (
        <Picture
          {...picture}
          className={drawing.dragArea && 'draggable'}
          role="application"
          aria-label={`${primitive.name}'s state. The arrow keys select a bit, and Page Up and Page Down step.`}
          tabIndex={0}
          // A click must not take the focus, or the arrow keys would stop stepping.
          onMouseDown={(event) => event.preventDefault()}
          onKeyDown={(event) => onFigureKey(target, event)}
          {...pointer}
        />
      )}
    </div>
  );
}
