import { useLayoutEffect } from 'react';
import { jumpTo, roundBy, select, stepBy, togglePlay } from './actions.ts';

export const KEY_HELP = [
  ['← →, Page Up, Page Down', 'one step'],
  ['Shift with ← →', 'one round'],
  ['Home, End', 'the input, the output'],
  ['Space', 'play or pause'],
  ['Tab to the figure, then arrows', 'select a bit'],
  ['Enter, in the figure', 'flip that input bit'],
  ['Escape', 'clear the selection'],
] as const;

const DIRECTIONS: Partial<Record<string, number>> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

function onKeyDown(event: KeyboardEvent): void {
  const within = (selector: string): boolean =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (within('input, textarea, select, [popover]')) return;
  const direction = DIRECTIONS[event.key];
  if (direction) (event.shiftKey ? roundBy : stepBy)(direction, event.repeat);
  else if (event.key === 'Home') jumpTo(0);
  else if (event.key === 'End') jumpTo(Infinity);
  else if (event.key === ' ' && !within('button, summary')) togglePlay();
  else if (event.key === 'Escape' && !document.querySelector(':popover-open')) select(undefined);
  else return;
  event.preventDefault();
}

export function useStepKeys(): void {
  useLayoutEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
