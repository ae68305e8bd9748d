import { useEffect, useEffectEvent, useId, type ChangeEvent, type JSX, type ReactNode } from 'react';
import { dropDrafts, typeDraft, useDraft } from './drafts.ts';

interface Props {
  /** The key of its draft. */
  field: string;
  label: string;
  value: string;
  /** Acts on the text and returns the field's new value, or throws an InputError. */
  apply: (text: string) => string;
  rows?: number;
  /** When this changes, refused text is tried again: it may have been refused for what stood elsewhere. */
  retryOn?: unknown;
  /** Shown under the field while its text is good. */
  children?: ReactNode;
}

/** A text field that acts as one types. Bad text stays, with a message beside it. */
export function Field({ field, label, value, apply, rows, retryOn, children }: Props): JSX.Element {
  const id = useId();
  const { text, error } = useDraft(field, value);
  const retry = useEffectEvent(() => error !== undefined && typeDraft(field, text, value, apply));
  useEffect(() => void (retryOn && retry()), [retryOn]);
  const shared = {
    id,
    value: text,
    spellCheck: false,
    autoComplete: 'off',
    autoCapitalize: 'off',
    'aria-invalid': error !== undefined,
    'aria-describedby': `${id}-note`,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      typeDraft(field, event.target.value, value, apply),
  };
  return (
    <div className={rows ? 'field' : 'field inline'}>
      <label htmlFor={id}>{label}</label>
      {rows ? <textarea rows={rows} {...shared} /> : <input {...shared} />}
      <div id={`${id}-note`} className="note quiet" aria-live="polite">
        {error === undefined ? (
          children
        ) : (
          <>
            <span className="error">{error}</span>{' '}
            <button className="text-button" onClick={() => dropDrafts(field)}>
              Undo
            </button>
          </>
        )}
      </div>
    </div>
  );
}
