import type { JSX } from 'react';

/** A line of a formula, with _{…} and ^{…} set as sub- and superscripts. */
export function Typeset({ line }: { line: string }): JSX.Element {
  return (
    <>
      {line.split(/([_^]\{[^}]*\})/).map((part, index) => {
        if (index % 2 === 0) return part;
        const Script = part.startsWith('_') ? 'sub' : 'sup';
        return <Script key={index}>{part.slice(2, -1)}</Script>;
      })}
    </>
  );
}

/** A caption, with its *starred* counts in the colour of differences. */
export function Counted({ text }: { text: string }): JSX.Element {
  return <>{text.split('*').map((part, index) => (index % 2 === 0 ? part : <b key={index}>{part}</b>))}</>;
}
