import type { JSX } from 'react';
import type { Moment } from '../../src/figures/frame.ts';

export function Legend({ moment: { show, cone, focusIsSelected, step } }: { moment: Moment }): JSX.Element {
  const focusText = focusIsSelected ? 'selected' : 'inspected';
  const entries = [
    show === 'difference' ? ['zero', 'same'] : ['zero', '0'],
    show !== 'difference' && [show === 'values' ? 'one' : 'quiet-one', '1'],
    show !== 'values' && ['diff', 'differs'],
    step?.side && ['inject', step.side],
    ['focus', cone ? "the selection's cone" : focusText],
  ].filter((entry) => Array.isArray(entry));
  return (
    <ul className="legend" aria-label="Legend">
      {entries.map(([tone, text]) => (
        <li key={tone} data-tone={tone}>
          {text}
        </li>
      ))}
    </ul>
  );
}
