import { useState, type JSX } from 'react';
import type { Overrulings } from '../../src/api/diagnose.ts';
import type { Diagnosis } from '../../src/diagnosis/diagnosis.ts';
import { Lab } from '../../src/diagnosis/lab.ts';
import { findOrder, type Order } from '../../src/diagnosis/orders.ts';
import { placeName } from '../../src/diagnosis/wording.ts';
import { readPosition } from '../../src/experiment/fields.ts';
import { firstOfNote, type ExcerptRow } from '../../src/finding/excerpt.ts';
import type { OpenFinding } from '../../src/finding/finding.ts';
import type { DebugView } from '../../src/links/debug-view.ts';
import { Advice, NoCause, Notes } from './Advice.tsx';
import { FindingPanel } from './FindingPanel.tsx';
import { GivingBack } from './GivingBack.tsx';
import { StateSum } from './HexSum.tsx';
import { Panes } from './Panes.tsx';
import { Reading } from './Reading.tsx';
import { Standings } from './Standings.tsx';
import type { Answer } from './store.ts';

/** The last state that was checked, which the log has just as it is here. */
function RightState({
  view: { experiment },
  at,
  order,
}: {
  view: DebugView;
  at: string;
  order: Order;
}): JSX.Element {
  const { primitive, circuit, input } = experiment;
  const [lab, position] = [new Lab(experiment), readPosition(circuit, at)];
  const [state] = lab.run([], 0, input, [position]);
  return (
    <>
      <Panes
        {...{ primitive, at }}
        tone="error"
        width={circuit.widthAt(position)}
        differing={[]}
        about={`The log is right in ${placeName(lab, position)}`}
        panes={[{ title: 'Expected and found', note: `in ${placeName(lab, position)}`, state }]}
      />
      <StateSum
        operands={{ experiment, position, upper: state, lower: state }}
        order={order}
        tone="error"
        names={['both']}
      />
    </>
  );
}

interface Props {
  answer: Answer;
  diagnosis: Diagnosis;
  rows: readonly ExcerptRow[];
  finding?: OpenFinding;
  overrulings: Overrulings;
}

export function BareAnswer({
  answer: { view, question },
  diagnosis,
  rows,
  finding,
  overrulings,
}: Props): JSX.Element {
  const { states, summary, firstDifference, advice, notes, entryBits, checkedThrough } = diagnosis;
  const order = findOrder(view.experiment.primitive, diagnosis.chosen.order);
  const [choice, choose] = useState({ states, index: firstOfNote(states) });
  const chosen = choice.states === states ? choice.index : firstOfNote(states);
  const onChoose = (index: number): void => choose({ states, index });
  const standings = <Standings {...{ diagnosis, chosen, onChoose }} primitive={view.experiment.primitive} />;
  return (
    <>
      {finding ? (
        <FindingPanel
          finding={finding}
          order={order}
          line={firstDifference?.line}
          none={<NoCause isUndriven={finding.difference.undriven.length > 0} />}
        >
          {standings}
        </FindingPanel>
      ) : (
        <div className="debug-finding">
          <h1 aria-live="polite">✓ {summary}</h1>
          {!summary.includes(order.name) && (
            <p className="match-order">
              <span className="quiet">The log’s order:</span> {order.name}
            </p>
          )}
          {view.inputFrom !== 'unknown' && <RightState view={view} at={checkedThrough} order={order} />}
          {standings}
        </div>
      )}
      <Notes notes={notes} />
      {advice && <Advice advice={advice} />}
      <Reading
        source={question.file ?? question.text}
        {...{ diagnosis, rows, overrulings, chosen, onChoose }}
      />
      <GivingBack view={view} order={order.id} entryBits={entryBits} />
    </>
  );
}
