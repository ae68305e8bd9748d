/** The ways in which a person might put each kind of mistake. */

export const WRONG_WAY =
  /wrong way|other way|opposite|direction|revers|backwards|inver[st]|\bright\b.*\bleft\b/i;
export const INVERTED = /inver[st]|sources?\b|wrong way|other way|backwards/i;
export const SHIFTS = /\bshift(s|ed)?\b.*\brotat|\brotat.*\bshift|wrap/i;
export const SWAPPED = /swap|exchang|each other|wrong order|other order/i;
export const MISORDERED = /swap|exchang|order|before|after/i;
export const LEFT_OUT = /left out|leaves out|missing|skip|omit|lacks|never|does nothing|not (added|applied)/i;
export const IN_PLACE = /in[ -]place|overwrit|already (changed|updated)/i;
export const OFF_BY_ONE =
  /off by one|\bnext\b|previous|\blate\b|\bearly\b|ahead|behind|one round|one super-round/i;
export const NO_NOT = /\bNOT\b|complement|negat/;
export const OTHER_OPERAND = /\bNOT\b|complement|negat|swap|exchang|operand/;
export const BYTE_ORDER = /endian|byte.*(revers|swap|order)|(revers|swap).*byte/i;
export const BIT_ORDER = /\bbits?\b.*(revers|order|first|other end)|revers.*\bbits?\b/i;
export const ROUND_COUNT = /\brounds\b|\[\d+\]/i;
export const SAME_FOR_BOTH = /\bboth\b|\bsame\b|\buses\b|instead|in place of/i;

/** Any of the numbers, in decimal or in hex. */
export function number(...values: number[]): RegExp {
  const spellings = values.flatMap((value) => [String(Math.abs(value)), value.toString(16).replace('-', '')]);
  return new RegExp(`(?<![0-9a-z])(0x)?0*(${spellings.join('|')})(?![0-9a-z])`, 'i');
}

/** An amount round a ring, counted either way. */
export const amount = (value: number, size: number): RegExp => number(value, size - value);

export const either = (...words: RegExp[]): RegExp =>
  new RegExp(words.map(({ source }) => source).join('|'), 'i');
