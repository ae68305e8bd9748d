import { useLayoutEffect } from 'react';
import { directionOf, isForPage, isWithin } from '../ui/keys.ts';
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

function onKeyDown(event: KeyboardEvent): void {
  if (!isForPage(event)) return;
  const direction = directionOf(event);
  if (direction) (event.shiftKey ? roundBy : stepBy)(direction, event.repeat);
  else if (event.key === 'Home') jumpTo(0);
  else if (event.key === 'End') jumpTo(Infinity);
  else if (event.key === ' ' && !isWithin(event, 'button, summary')) togglePlay();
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
