import type { JSX } from 'react';
import type { Engine } from '../../src/engine/engine.ts';
import type { VectorsView } from '../../src/links/vectors-view.ts';
import { FORMAT_NAMES } from '../../src/vectors/report.ts';
import { subjectsOf } from '../../src/vectors/subject.ts';
import { capitalised } from '../../src/words.ts';
import { bringVectors } from '../debug/store.ts';
import { takeLongPaste } from '../ui/long-paste.ts';
import { changeView } from './actions.ts';
import { Records } from './Records.tsx';
import { giveExample, giveVectors, isRunning, useVectors } from './store.ts';

function takeFile(file: File): void {
  giveVectors({ file });
  changeView({ record: undefined });
}

function SchemeMenu({ engine }: { engine: Engine }): JSX.Element {
  const scheme = useVectors(({ own }) => own.scheme);
  return (
    <label className="row scheme-menu">
      <span className="quiet">Check against</span>
      <select value={scheme} onChange={({ target }) => giveVectors({ scheme: target.value })}>
        <option value="">Whatever fits</option>
        {subjectsOf(engine).map(({ id, name }) => (
          <option key={id} value={id}>
            {capitalised(name)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function FilePanel({ view, engine }: { view: VectorsView; engine: Engine }): JSX.Element {
  const { own, checked, earlier } = useVectors();
  const report = checked?.result ?? earlier;
  const isWaiting = checked && isRunning(checked);
  const headline = isWaiting ? 'Checking…' : 'Check a vector file';
  return (
    <>
      <div className="vectors-head">
        <h1 aria-live="polite">{(checked?.error === undefined ? report?.summary : undefined) ?? headline}</h1>
        <SchemeMenu engine={engine} />
        {own.file && (
          <p className="quiet">
            <strong>{own.file.name}</strong>
            {report && ` · ${FORMAT_NAMES[report.format]}`} ·{' '}
            <button className="text-button" onClick={() => giveVectors({ file: undefined })}>
              {isWaiting ? 'Stop' : 'Close it'}
            </button>
          </p>
        )}
        {!checked && (
          <p className="quiet">
            Paste or drop it; the scheme and its version are recognised from the records. Nothing leaves this
            browser, and a link does not hold the file.
          </p>
        )}
      </div>
      {!own.file && (
        <textarea
          aria-label="Vector text"
          placeholder={'Count = 1\nKey = 000102…\nNonce = 000102…\nPT = \nAD = \nCT = 4968DC…'}
          rows={checked ? 3 : 12}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          value={own.text}
          aria-invalid={checked?.error !== undefined}
          onPaste={(event) => takeLongPaste(event, takeFile)}
          onChange={({ target }) => {
            giveVectors({ text: target.value }, { isTyping: true });
            if (view.record !== undefined) changeView({ record: undefined });
          }}
        />
      )}
      {!checked && (
        <p className="quiet">
          NIST lightweight .txt, CAVP .rsp, hardware test_vectors.txt, Subterranean’s .dat or Wycheproof JSON,
          up to 64 MiB. Or{' '}
          <button className="text-button" onClick={() => void giveExample()}>
            try an example with damaged records
          </button>
          .
        </p>
      )}
      {checked?.error !== undefined && (
        <p role="alert" className="error">
          {checked.error}
        </p>
      )}
      {report && (
        <div className="findings" data-stale={report !== checked?.result || undefined}>
          <div className="row remarks-row">
            {report.patterns.length + report.notes.length > 0 && (
              <ul className="remarks">
                {report.patterns.map((sentence) => (
                  <li key={sentence} className="pattern">
                    {sentence}
                  </li>
                ))}
                {report.notes.map((sentence) => (
                  <li key={sentence}>{sentence}</li>
                ))}
              </ul>
            )}
            {report.passed < report.records && (
              <button
                className="button primary"
                onClick={() => bringVectors(engine, view.experiment.primitive, own)}
              >
                Find the cause in the debugger
              </button>
            )}
          </div>
          <Records view={view} engine={engine} table={report.table} />
        </div>
      )}
    </>
  );
}
