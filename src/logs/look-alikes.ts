/** Lines that are written just as a state is, but could not be read as one. */
import type { Printed } from './printed.ts';

const NUMBER = /-?\b(?:0x)?[\da-f]+\b/gi;
const MIN_ENTRIES = 8;
/** A list of as many values of another size is something else. */
const MIN_SHARE_ALIKE = 3 / 4;

/** The problem with the first such line, since to pass over it could be to pass over the one wrong state. */
export function lookAlikeIn(text: string, states: readonly Printed[]): string | undefined {
  const printed = text.slice(states[0].start, states[0].end);
  const entries = printed.match(NUMBER) ?? [];
  if (entries.length < MIN_ENTRIES || /[\r\n]/.test(printed)) return undefined;
  const lengths = new Set(entries.map(({ length }) => length));
  const [separator] = printed.split(NUMBER).slice(1);
  const list = new RegExp(`[\\da-fx-]+(?:${separator.replace(/[^\w ]/g, '\\$&')}[\\da-fx-]+)*`, 'gi');
  const isAlike = (row: string): boolean => {
    const found = row.split(separator);
    const alike = found.filter(({ length }) => lengths.has(length));
    return found.length === entries.length && alike.length >= MIN_SHARE_ALIKE * entries.length;
  };
  for (let at = 0; at <= states.length; at++) {
    const [from, to] = [states[at - 1]?.end ?? 0, states[at]?.start ?? text.length];
    if (to - from < printed.length) continue;
    for (const { 0: row, index } of text.slice(from, to).matchAll(list)) {
      if (row.length < entries.length || !isAlike(row)) continue;
      const line = text.slice(0, from + index).split(/\r\n?|\n/).length;
      return `Line ${line}: this looks like a state, but has an entry that does not fit one.`;
    }
  }
  return undefined;
}
