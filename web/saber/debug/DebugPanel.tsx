import '../../debug/empty.css';
import './debug.css';
import { useEffect, useId, useMemo, type JSX } from 'react';
import { examplesOf } from '../../../src/saber/debug/examples.ts';
import { debugEntries, readDebugView, type DebugView } from '../../../src/saber/debug/view.ts';
import { makeSetup } from '../../../src/saber/setup.ts';
import { counted } from '../../../src/words.ts';
import { Examples } from '../../debug/Examples.tsx';
import { LogArea } from '../../debug/LogArea.tsx';
import { useTask } from '../../tasks/tasks.ts';
import { FileDrop } from '../../ui/FileDrop.tsx';
import { useIsSettled } from '../../ui/pacing.ts';
import { withOwnKeys, type OwnProps } from '../frame/own-keys.tsx';
import { showSaber, type PanelProps } from '../panel.ts';
import { SaberSentence } from '../SaberSentence.tsx';
import { Answer } from './Answer.tsx';
import { ask, edit, ownExcerpts, sourceOf, useQuestion } from './store.ts';

/** Cancelling ends a worker, so typing waits for a pause. */
const TYPING_PAUSE_MS = 200;

const previewOf = (text: string): string =>
  (text.match(/^(?!#|count).{1,80}/gm) ?? []).slice(0, 3).join('\n');

function Empty({ view: { setup }, saber }: PanelProps): JSX.Element {
  const examples = useMemo(() => examplesOf(saber, setup.set), [saber, setup.set]);
  return (
    <div className="debug-empty">
      <h1>Paste what your {setup.set.name} printed, and see where it first goes wrong, and why</h1>
      <p className="quiet">
        A .rsp file, one record, or intermediate values as hex or as coefficients will do. It never leaves
        this browser.
      </p>
      <h2>Or try an example with a planted bug</h2>
      <Examples {...{ examples, previewOf }} onChoose={({ text }) => ask({ text })} />
    </div>
  );
}

const hold = (file: File): void => ask({ text: '', file }, true);

function LogBox({ isRefused }: { isRefused: boolean }): JSX.Element {
  const id = useId();
  const { question, aside } = useQuestion();
  const { text, file, record } = question;
  return (
    <FileDrop label="or drop it here" onFile={hold}>
      <div className="field">
        <div className="row spread">
          {file ? <strong>{file.name}</strong> : <label htmlFor={id}>Known answers or log</label>}
          {sourceOf(question) && (
            <button className="text-button" onClick={() => ask({ text: '' })}>
              Start afresh
            </button>
          )}
        </div>
        {file ? (
          <p className="quiet">{counted(file.size, 'byte')}</p>
        ) : (
          <LogArea
            {...{ id, text, isRefused }}
            rows={12}
            onText={(typed) => edit({ text: typed })}
            onFile={hold}
          />
        )}
      </div>
      {record !== undefined && (
        <button className="button small" onClick={() => edit({ text, file })}>
          Look at all records
        </button>
      )}
      {aside && (
        <button className="button small" onClick={() => ask(aside, true)}>
          Bring back your text
        </button>
      )}
    </FileDrop>
  );
}

function DebugPanel(props: OwnProps<DebugView>): JSX.Element {
  const { view } = props;
  const { log } = props.own;
  const { setup } = view;
  const { question } = useQuestion();
  const isArriving = log !== undefined && !ownExcerpts.has(log);
  const source = isArriving ? undefined : sourceOf(question);
  const isSettled = useIsSettled(question, TYPING_PAUSE_MS);
  const task = useTask(
    'diagnoseSaberLog',
    source && isSettled ? [source, setup, question.record] : undefined,
  );
  const isBusy = source !== undefined && !task.result && !task.error;
  const misfit = task.result && 'fits' in task.result ? task.result : undefined;
  const answer = task.result && 'diagnosis' in task.result ? task.result : undefined;
  const [excerpt, refusal] = [answer?.excerpt, misfit?.refusal ?? task.error?.message];

  useEffect(() => {
    if (isArriving) {
      ownExcerpts.add(log);
      ask({ text: log });
    } else if (!isBusy && excerpt !== log) {
      if (excerpt) ownExcerpts.add(excerpt);
      showSaber({ ...view, entries: debugEntries({ log: excerpt }) }, { history: 'replace' });
    }
  }, [isArriving, isBusy, excerpt, log, view]);

  const shared = 'This page’s link holds an excerpt of your text, with any secrets in it.';
  return (
    <main className="saber-panel saber-debug">
      <SaberSentence
        setup={setup}
        onChange={(changed, move) => showSaber({ ...view, setup: changed }, move)}
      />
      <LogBox isRefused={refusal !== undefined} />
      <div className="saber-debug-result">
        <p className="spoken" role="status">
          {answer?.diagnosis.summary}
        </p>
        {!source && <Empty {...props} />}
        {isBusy && <h1>Reading, and trying causes…</h1>}
        {refusal !== undefined && (
          <>
            <h1>Nothing was checked</h1>
            <p className="error" role="alert">
              {refusal}
            </p>
          </>
        )}
        {misfit && (
          <button
            className="button primary"
            onClick={() => showSaber({ ...view, setup: makeSetup({ set: misfit.fits.id }) })}
          >
            Check it as {misfit.fits.name}
          </button>
        )}
        {answer && <Answer diagnosis={{ ...answer.diagnosis, notes: [...answer.diagnosis.notes, shared] }} />}
      </div>
    </main>
  );
}

export default withOwnKeys(readDebugView, debugEntries, DebugPanel);
