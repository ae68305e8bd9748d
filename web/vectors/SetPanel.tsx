import type { JSX } from 'react';
import type { Engine } from '../../src/engine/engine.ts';
import type { VectorsView } from '../../src/links/vectors-view.ts';
import { findScheme } from '../../src/modes/mode-experiment.ts';
import { SETS } from '../../src/vectors/sets.ts';
import { counted } from '../../src/words.ts';
import { download } from '../ui/download.ts';
import { Failed } from './Failed.tsx';
import { Records } from './Records.tsx';
import { computeSet, useVectors } from './store.ts';
import type { ComputedSet } from './tasks.ts';

function headlineOf(name: string, computed?: ComputedSet): string {
  if (!computed) return `${name}: computing the known answers…`;
  const records = counted(computed.table.length, 'record');
  return `${name}: ${records}, ${computed.isPublished ? 'byte for byte as published' : 'which differ from the published file'}.`;
}

export function SetPanel({ view, engine }: { view: VectorsView; engine: Engine }): JSX.Element {
  const { id, name } = findScheme(engine, view.set);
  const { result, error } = useVectors(({ sets }) => sets[id]) ?? {};
  const published = SETS.find(({ scheme }) => scheme === id)?.sha256;
  return (
    <>
      <div className="vectors-head">
        <h1>{error === undefined ? headlineOf(name, result) : name}</h1>
        <button
          className="button"
          disabled={!result}
          onClick={() => result && download(`${id}.txt`, [result.text])}
        >
          Download the file
        </button>
        {result && (
          <p className="quiet fingerprint">
            {result.isPublished ? (
              <>
                ✓ Computed now. Its SHA-256 is the published one: <code>{result.sha256}</code>
              </>
            ) : (
              <span className="error">
                The SHA-256 is <code>{result.sha256}</code>, and the published file’s is{' '}
                <code>{published}</code>.
              </span>
            )}
          </p>
        )}
      </div>
      {error !== undefined && <Failed error={error} retry={() => computeSet(id)} />}
      {result && <Records view={view} engine={engine} table={result.table} />}
    </>
  );
}
