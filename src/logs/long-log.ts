/** A log of thousands of runs is read a stretch at a time, so that only the wanted run is ever held. */
import { max } from 'd3-array';
import { findListings } from './find.ts';
import type { Listing } from './printed.ts';
import { isVcd } from './vcd.ts';

const STRETCH = 2 ** 20;
/** With more states than this in a stretch, a run of any design fits in a few stretches. */
const DENSE = 500;
const OVERLAP = 16;

export interface Excerpt {
  readonly listings: readonly Listing[];
  /** Only a part was read, and the wanted run was not recognised in any. */
  readonly isBlind: boolean;
}

const lineEndAfter = (text: string, offset: number): number =>
  offset <= 0 ? 0 : text.indexOf('\n', offset) + 1 || text.length;

function linesIn(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function readPart(text: string, bitCount: number, from: number, to: number): Listing[] {
  const before = linesIn(text, from);
  const note = `The log holds many runs. Only lines ${(before + 1).toLocaleString('en')} to ${linesIn(text, to).toLocaleString('en')} were read for this one.`;
  return findListings(text.slice(from, to), bitCount).map((listing) => ({
    ...listing,
    states: listing.states.map((state) => ({
      ...state,
      start: state.start + from,
      end: state.end + from,
      line: state.line + before,
    })),
    problems: [
      ...listing.problems.map((problem) =>
        problem.replace(/(?<=^Line )\d+/, (line) => String(Number(line) + before)),
      ),
      note,
    ],
  }));
}

/** `isWanted` recognises a value of the run; without it, the first run is taken. */
export function excerptOf(text: string, bitCount: number, isWanted?: (hex: string) => boolean): Excerpt {
  const isLong = text.length > 4 * STRETCH && !isVcd(text);
  for (let from = 0; isLong && from < text.length;) {
    const to = lineEndAfter(text, from + STRETCH);
    const listings = findListings(text.slice(from, to), bitCount);
    if (from === 0 && (max(listings, ({ states }) => states.length) ?? 0) < DENSE) break;
    const wanted = listings
      .flatMap(({ states }) => states.find(({ hex }) => isWanted?.(hex) ?? true) ?? [])
      .at(0);
    if (wanted) {
      const earlier = listings[0].states.filter(({ end }) => end <= wanted.start).at(-OVERLAP);
      const start = earlier ? lineEndAfter(text, from + earlier.end) : from;
      return {
        listings: readPart(text, bitCount, start, lineEndAfter(text, from + wanted.start + 2 * STRETCH)),
        isBlind: false,
      };
    }
    if (to === text.length)
      return { listings: readPart(text, bitCount, 0, lineEndAfter(text, STRETCH)), isBlind: true };
    // The next begins where a state ends, so that none is cut in two.
    const resume = listings.at(0)?.states.at(-OVERLAP)?.end ?? 0;
    from = resume > STRETCH / 2 ? lineEndAfter(text, from + resume) : to;
  }
  return { listings: findListings(text, bitCount), isBlind: false };
}
