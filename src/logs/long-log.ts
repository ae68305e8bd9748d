/** A log of thousands of runs is read a stretch at a time, so that only the wanted run is ever held. */
import { findListings } from './find.ts';
import type { Listing, Printed } from './printed.ts';
import { isVcd } from './vcd.ts';

const STRETCH = 2 ** 20;
/** With more states than this in a stretch, a run of any design fits in a few stretches. */
const DENSE = 500;
const NEARBY = 2 ** 14;
const SAMPLED = 40;
const LONGEST_STATE_LINES = 50;

export interface Excerpt {
  readonly listings: readonly Listing[];
  /** Only a part was read, and the wanted run was not recognised in any. */
  readonly isBlind: boolean;
}

const lineEndAfter = (text: string, offset: number): number =>
  offset <= 0 ? 0 : text.indexOf('\n', offset) + 1 || text.length;

/** After the next blank line if one is near, so as not to begin in the middle of a state. */
function paragraphAfter(text: string, offset: number): number {
  const gap = offset > 0 ? text.slice(offset, offset + NEARBY / 2).search(/\n\s*\n/) : -1;
  return lineEndAfter(text, offset + Math.max(0, gap));
}

function linesIn(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function readPart(text: string, bitCount: number, from: number, to: number): Listing[] {
  const before = linesIn(text, from);
  const last = linesIn(text, to);
  // A state that the excerpt cuts in two is no fault of the log's.
  const renumbered = (problem: string): string[] => {
    const line = Number(/^Line (\d+)/.exec(problem)?.[1]) + before;
    const isAtCut =
      (from > 0 && line <= before + LONGEST_STATE_LINES) ||
      (to < text.length && line > last - LONGEST_STATE_LINES);
    return isAtCut ? [] : [problem.replace(/(?<=^Line )\d+/, String(line))];
  };
  const note = `The log holds many runs. Only lines ${(before + 1).toLocaleString('en')} to ${last.toLocaleString('en')} were read for this one.`;
  return findListings(text.slice(from, to), bitCount).map((listing) => ({
    ...listing,
    states: listing.states.map((state) => ({
      ...state,
      start: state.start + from,
      end: state.end + from,
      line: state.line + before,
    })),
    problems: [...listing.problems.flatMap(renumbered), note],
  }));
}

/** Where any of the values' first eight digits stand, whatever else than digits lies between them. */
function* placesLike(text: string, values: Iterable<string>): Generator<number> {
  const heads = new Set([...values].map((hex) => parseInt(hex.slice(0, 8), 16) | 0));
  const sieve = new Uint8Array(2 ** 16);
  for (const head of heads) sieve[head & 0xffff] = 1;
  let [digits, earlier] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const letter = (code | 32) - 97;
    const digit = code >= 48 && code <= 57 ? code - 48 : letter >= 0 && letter < 6 ? letter + 10 : -1;
    if (letter === 23) digits = earlier; // the 0 of 0x is no digit
    if (digit < 0) continue;
    earlier = digits;
    digits = (digits << 4) | digit;
    if (sieve[digits & 0xffff] && heads.has(digits)) yield at;
  }
}

/** Stretches that may hold one of the values. Where states are written in plain hex, most of the text is passed over. */
function* stretchesFor(
  text: string,
  sample: readonly Printed[],
  wanted: ReadonlySet<string>,
): Generator<[number, number]> {
  const isPlain = sample.every(
    ({ hex, start, end }) => !placesLike(text.slice(start, end), [hex]).next().done,
  );
  if (!isPlain) {
    for (let from = 0; from < text.length; from += 4 * STRETCH) yield [from - NEARBY, from + 4 * STRETCH];
    return;
  }
  let reached = -1;
  for (const place of placesLike(text, wanted)) {
    if (place > reached) yield [place - NEARBY, (reached = place + NEARBY) + NEARBY];
  }
}

/** `wanted` gives values of the run, as they may be printed; without it, the first run is taken. */
export function excerptOf(text: string, bitCount: number, wanted?: () => ReadonlySet<string>): Excerpt {
  const opening =
    text.length > 4 * STRETCH && !isVcd(text) ? readPart(text, bitCount, 0, lineEndAfter(text, STRETCH)) : [];
  const sample = opening.at(0)?.states ?? [];
  if (sample.length < DENSE) return { listings: findListings(text, bitCount), isBlind: false };
  const values = wanted?.();
  const firstIn = (listings: readonly Listing[]): Printed | undefined =>
    listings.flatMap(({ states }) => states.find(({ hex }) => values?.has(hex)) ?? []).at(0);
  if (!values || (firstIn(opening)?.start ?? STRETCH) < STRETCH / 2)
    return { listings: opening, isBlind: false };
  for (const [from, to] of stretchesFor(text, sample.slice(0, SAMPLED), values)) {
    const start = paragraphAfter(text, from);
    const found = firstIn(findListings(text.slice(start, lineEndAfter(text, to)), bitCount));
    if (!found) continue;
    const [first, end] = [
      paragraphAfter(text, start + found.start - NEARBY),
      lineEndAfter(text, start + found.start + STRETCH),
    ];
    return { listings: readPart(text, bitCount, first, end), isBlind: false };
  }
  return { listings: opening, isBlind: true };
}
