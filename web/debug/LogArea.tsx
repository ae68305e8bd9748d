import type { JSX } from 'react';
import { MOST_EDITABLE, takeLongPaste } from '../ui/long-paste.ts';

interface Props {
  id: string;
  rows: number;
  text: string;
  isRefused: boolean;
  onText: (text: string) => void;
  /** Text that is too long to edit is held as a file. */
  onFile: (file: File) => void;
}

export function LogArea({ id, rows, text, isRefused, onText, onFile }: Props): JSX.Element {
  return (
    <textarea
      id={id}
      rows={rows}
      wrap="off"
      spellCheck={false}
      autoCapitalize="off"
      placeholder="Paste here, unedited"
      value={text}
      aria-invalid={isRefused}
      onPaste={(event) => takeLongPaste(event, onFile)}
      onChange={({ target: { value } }) =>
        value.length > 2 * MOST_EDITABLE ? onFile(new File([value], 'Pasted text')) : onText(value)
      }
    />
  );
}
