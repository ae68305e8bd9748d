/** A stretch of a log, cut so that each value can be marked where it stands. */
import type { LoggedState } from '../diagnosis/diagnosis.ts';

export interface ExcerptRow {
  /** Its place among the diagnosis's states. */
  readonly index: number;
  readonly before: string;
  readonly value: string;
  readonly after: string;
}

export const ROWS_AT_ONCE = 12;
/** How many rows come before the one asked for. */
const LEAD = 4;
const [LONGEST_CONTEXT, LONGEST_VALUE, MOST_CONTEXT_LINES] = [240, 1600, 3];

/** The state to open on. */
export function firstOfNote(states: readonly LoggedState[]): number {
  const index = states.findIndex(({ standing }) => standing === 'wrong');
  return index >= 0
    ? index
    : Math.max(
        0,
        states.findIndex(({ at }) => at !== undefined),
      );
}

export function windowRound(index: number, count: number): number {
  return Math.max(0, Math.min(index - LEAD, count - ROWS_AT_ONCE));
}

/** The rest of the line, up to a limit. */
function lineFrom(text: string, start: number, limit: number): string {
  return /^[^\r\n]*/.exec(text.slice(start, Math.min(limit, start + LONGEST_CONTEXT)))?.[0] ?? '';
}

function contextBefore(text: string, from: number, start: number): string {
  const first = Math.max(from, start - LONGEST_CONTEXT);
  const lines = text.slice(first, start).split(/\r\n?|\n/);
  const kept = lines.filter((line, index) => line.trim() !== '' || index === lines.length - 1);
  const isCut = first > from || kept.length > MOST_CONTEXT_LINES;
  return (isCut ? '…\n' : '') + kept.slice(-MOST_CONTEXT_LINES).join('\n');
}

export function excerptOf(text: string, states: readonly LoggedState[], first: number): ExcerptRow[] {
  const afterOf = (index: number): string => {
    const [{ end }, next] = [states[index], states.at(index + 1)?.start];
    const rest = lineFrom(text, end, next ?? text.length);
    // What stands between two values on one line is the second one's label.
    return end + rest.length === next ? '' : rest;
  };
  return states.slice(first, first + ROWS_AT_ONCE).map(({ start, end }, offset) => {
    const index = first + offset;
    const from = index > 0 ? states[index - 1].end + afterOf(index - 1).length : 0;
    const value = text.slice(start, Math.min(end, start + LONGEST_VALUE));
    return {
      index,
      before: contextBefore(text, from, start),
      value: end - start > LONGEST_VALUE ? `${value}…` : value,
      after: afterOf(index),
    };
  });
}
