import { useMemo, useState, type JSX, type PointerEvent } from 'react';
import type { Bits } from '../../src/bits.ts';
import type { Run } from '../../src/experiment/run.ts';
import { roundPositions } from '../../src/explain/step-words.ts';
import {
  drawTimelineChart,
  drawTimelineMarker,
  layOutTimeline,
  positionUnder,
} from '../../src/figures/timeline.ts';
import { Marks } from '../ui/Marks.tsx';
import { pointIn, useSize } from '../ui/measure.ts';
import { jumpTo, stepBy } from './actions.ts';

interface Props {
  run: Run;
  position: number;
  cones?: readonly Bits[];
  selectedAt?: number;
}

export function Timeline({ run, position, cones, selectedAt }: Props): JSX.Element {
  const [measure, size] = useSize();
  // During a drag the widened round stays put, so that the steps do not slide under the pointer.
  const [heldRound, holdRound] = useState<number>();
  const around = heldRound ?? roundPositions(run.experiment, position)[0];
  const layout = useMemo(
    () => size && layOutTimeline(run, around, size.width, size.height, !!cones),
    [run, around, size, cones],
  );
  const chart = useMemo(
    () => layout && <Marks marks={drawTimelineChart(layout, cones).marks} />,
    [layout, cones],
  );

  const scrub = (event: PointerEvent<SVGSVGElement>, isFirst: boolean): void => {
    const target = layout ? positionUnder(layout, pointIn(event)[0]) : position;
    if (isFirst && Math.abs(target - position) === 1) stepBy(target - position);
    else if (target !== position) jumpTo(target, !isFirst);
  };
  return (
    <div ref={measure} className="timeline">
      {layout && (
        <svg
          viewBox={`0 0 ${layout.width} ${layout.height}`}
          role="slider"
          tabIndex={0}
          aria-label="Timeline"
          aria-valuemin={0}
          aria-valuemax={run.last}
          aria-valuenow={position}
          aria-valuetext={run.circuit.labelAt(position)}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            holdRound(around);
            scrub(event, true);
          }}
          onPointerMove={(event) => heldRound !== undefined && scrub(event, false)}
          onLostPointerCapture={() => holdRound(undefined)}
        >
          {chart}
          <Marks marks={drawTimelineMarker(layout, position, selectedAt).marks} />
        </svg>
      )}
    </div>
  );
}
