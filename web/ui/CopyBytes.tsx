import { useState, type JSX } from 'react';
import type { ValueShape } from '../../src/text/shape.ts';
import { STATE_FORMATS, writeState } from '../../src/text/write-state.ts';
import { CopyResult, copyText, type Copy } from './copy.tsx';

/** A button for each language that bytes can be copied in. `what` names them in the confirmation. */
export function CopyBytes({
  bytes,
  shape,
  what,
}: {
  bytes: Uint8Array;
  shape: ValueShape;
  what: string;
}): JSX.Element {
  const [copy, setCopy] = useState<Copy>();
  return (
    <>
      <div className="row">
        {STATE_FORMATS.map(({ id, label }) => (
          <button
            key={id}
            className="button small"
            onClick={() => void copyText(writeState(bytes, shape, id)).then(setCopy)}
          >
            {label}
          </button>
        ))}
      </div>
      {copy ? (
        <CopyResult copy={copy} what={what} />
      ) : (
        <p className="quiet">Plain hex is the {what.toLowerCase()}'s bytes, first byte first.</p>
      )}
    </>
  );
}
