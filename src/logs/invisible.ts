import type { Sighting } from './finding.ts';

// eslint-disable-next-line no-control-regex -- a terminal's colours start with the escape character
const INVISIBLE = /(?:\x1b|\^\[|␛)\[[\d;?]{0,40}[a-z]|[\u00ad\u200b-\u200f\u2060]/gi;
/** Typesetting turns ff into one character. */
const LIGATURE = '\ufb00';

/** The text as it looked on the screen: colours and zero-width marks may stand even within a number. */
export function asSeen(text: string): string {
  return text.replace(INVISIBLE, '').replaceAll(LIGATURE, 'ff');
}

/** Moves places in `asSeen(text)`, which are in order, to where they are in `text`. */
export function restorePlaces(text: string, places: readonly Sighting[]): void {
  const pattern = new RegExp(`${INVISIBLE.source}|${LIGATURE}`, 'gi');
  let shift = 0;
  let match = pattern.exec(text);
  const restored = (offset: number, isEnd: boolean) => {
    for (
      ;
      match && match.index < offset + shift + (isEnd || match[0] === LIGATURE ? 0 : 1);
      match = pattern.exec(text)
    ) {
      shift += match[0] === LIGATURE ? -1 : match[0].length;
    }
    return Math.min(text.length, offset + shift);
  };
  for (const place of places) {
    place.start = restored(place.start, false);
    place.end = Math.max(place.start, restored(place.end, true));
  }
}
