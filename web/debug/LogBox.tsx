import { useId, type JSX } from 'react';
import type { Engine, Primitive } from '../../src/engine/engine.ts';
import { NO_ENTRIES } from '../../src/finding/entries.ts';
import { ANY_SCHEME } from '../../src/links/debug-view.ts';
import { schemesOf } from '../../src/links/mode-view.ts';
import { counted } from '../../src/words.ts';
import { LogArea } from './LogArea.tsx';
import { ask, begin, enter, sourceOf, type Sheet } from './store.ts';

interface TargetProps {
  engine: Engine;
  primitive: Primitive;
  scheme?: string;
}

export function TargetMenu({ engine, primitive, scheme = '' }: TargetProps): JSX.Element {
  return (
    <select
      className="debug-target"
      aria-label="What the program computes"
      value={scheme}
      onChange={({ target }) => enter({ scheme: target.value || undefined })}
    >
      <option value="">{primitive.name}, the bare primitive</option>
      {schemesOf(engine, primitive).map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
      <option value={ANY_SCHEME}>A vector file of any scheme</option>
    </select>
  );
}

export function LogBox({ sheet, isRefused }: { sheet: Sheet; isRefused: boolean }): JSX.Element {
  const id = useId();
  const { primitive, question, shared } = sheet;
  const { text, file, entries } = question;
  const { scheme } = entries;
  const label =
    scheme === undefined ? 'Log' : scheme === ANY_SCHEME ? 'Vector file' : 'Output, vectors or log';
  const clear = (): void => begin(primitive, { text: '', entries: { ...NO_ENTRIES, scheme } }, false);
  return (
    <div className="field debug-log">
      <div className="row spread">
        {file ? <strong>{label}</strong> : <label htmlFor={id}>{label}</label>}
        {(sourceOf(question) ?? shared) && (
          <button className="text-button" onClick={clear}>
            Start afresh
          </button>
        )}
      </div>
      {file ? (
        <p className="debug-file">
          <strong>{file.name}</strong>
          <span className="quiet">{counted(file.size, 'byte')}</span>
          <button className="text-button" onClick={() => ask({ file: undefined })}>
            Close it
          </button>
        </p>
      ) : (
        <LogArea
          {...{ id, text, isRefused }}
          rows={9}
          onText={(typed) => ask({ text: typed })}
          onFile={(pasted) => ask({ file: pasted })}
        />
      )}
    </div>
  );
}
