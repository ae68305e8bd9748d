import { useEffect, useEffectEvent, type JSX, type ReactNode } from 'react';
import { TextField } from '../ui/TextField.tsx';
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
  const { text, error } = useDraft(field, value);
  const retry = useEffectEvent(() => error !== undefined && typeDraft(field, text, value, apply));
  useEffect(() => void (retryOn && retry()), [retryOn]);
  return (
    <TextField
      {...{ label, text, rows, error }}
      onType={(typed) => typeDraft(field, typed, value, apply)}
      onUndo={() => dropDrafts(field)}
    >
      {children}
    </TextField>
  );
}
