import './doubt.css';
import type { JSX } from 'react';
import type { Doubt } from '../../src/diagnosis/verdict.ts';
import { capitalised } from '../../src/words.ts';

/** Why a verdict is inconclusive. */
export function DoubtList({ read, doubt }: { read: string; doubt: Doubt }): JSX.Element {
  return (
    <dl className="doubt-list" aria-label="Why this is inconclusive">
      <dt>Read</dt>
      <dd>{capitalised(read)}</dd>
      <dt>Missing</dt>
      <dd>{doubt.missing}</dd>
      <dt>Next</dt>
      <dd>
        <strong>{doubt.next}</strong>
      </dd>
    </dl>
  );
}
