import type { JSX } from 'react';

/** Work that a worker could not finish. */
export function Failed({ error, retry }: { error: string; retry: () => Promise<void> }): JSX.Element {
  return (
    <p role="alert">
      <span className="error">Nothing was checked: {error}</span>{' '}
      <button className="text-button" onClick={() => void retry()}>
        Try again
      </button>
    </p>
  );
}
