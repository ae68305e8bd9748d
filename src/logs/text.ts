import type { Listing, Printed } from './printed.ts';

/** Reads states written as one run of hex digits, or as 32-bit words. */
export function findInText(text: string, bitCount: number): Listing[] {
  const states: Printed[] = [];
  const digitCount = Math.ceil(bitCount / 4);
  let held = { hex: '', start: 0, line: 1, label: '' };
  let [line, from] = [1, 0];
  for (const { 0: word, 1: digits, index } of text.matchAll(/\n|\b(?:0x)?([\da-f]{8,})\b/gi)) {
    if (word === '\n') {
      line++;
      continue;
    }
    const label = text
      .slice(from, index)
      .replace(/\ba\d\d\b/, '')
      .replace(/\s+/g, ' ')
      .trim()
      .slice(-200);
    if (held.hex === '' || digits.length > 8) held = { hex: '', start: index, line, label };
    held.hex += digits.toLowerCase();
    from = index + word.length;
    if (held.hex.length % digitCount > 0) continue;
    for (let at = 0; at < held.hex.length; at += digitCount) {
      const hex = held.hex.slice(at, at + digitCount).padStart(2 * Math.ceil(bitCount / 8), '0');
      states.push({
        ...held,
        hex,
        end: from,
        entryBits: digits.length > 8 ? bitCount : 32,
        ...(at > 0 && { continues: true }),
      });
    }
    held.hex = '';
  }
  return states.length > 0 ? [{ name: 'hex', description: 'numbers in hex', states, problems: [] }] : [];
}
