/** What the words beside a state suggest. They are hints: the values have the last word. */
import type { Step } from '../engine/circuit.ts';
import type { Lab } from './lab.ts';

export interface Hint {
  /** The steps that it may name; empty if it names none. */
  readonly steps: readonly string[];
  /** It is the state before that step, or at the start of that round. */
  readonly isBefore: boolean;
  readonly round?: number;
  readonly role?: 'input' | 'output' | 'key' | 'aside';
  /** Its words, without numbers. */
  readonly family: string;
}

const BY_KIND: readonly [RegExp, (step: Step) => boolean][] = [
  [/^(s?box(es)?|sboxlayer|sub(bytes?|cells?|nibbles?)|sbytes)$/, ({ kind }) => kind === 'nonlinear'],
  [/^(add(round)?key|keyadd(ition)?|ark|xorkey|keyxor|whitening)$/, ({ side }) => side === 'key'],
  [/^(add(round)?const(ants?)?|addrc|xorrc)$/, ({ side }) => side === 'constant'],
  [
    /^(mix(col(umn)?s?)?|mcol|mds|matrix(mul)?)$/,
    ({ kind, layer }) => kind === 'linear' && layer.inWidth === layer.outWidth,
  ],
  [/^(shiftrows?|srow|perm|permbits?|shuffle)$/, ({ kind }) => kind === 'move'],
];

const ROLES: readonly [Hint['role'], RegExp][] = [
  ['key', /^(key|k)$/],
  [
    'aside',
    /^(roundkeys?|subkeys?|rk|ksch|keyschedule|const|constants?|rc|rcon|nonce|iv|tag|seed|mask|expected|golden|parity|effect)$/,
  ],
  ['input', /^(input|in|initial|init|plain(text)?|pt|din)$/],
  ['output', /^(output|out|result|final|cipher(text)?|ct|dout)$/],
];

/** Each word, and each run of two or three as one word, the longest first. */
function phrasesOf(words: readonly string[]): string[] {
  return [3, 2, 1].flatMap((count) =>
    words.slice(count - 1).map((_, first) => words.slice(first, first + count).join('')),
  );
}

function stepsNamed(lab: Lab, label: string, phrases: readonly string[]): string[] {
  for (const phrase of phrases) {
    const exact = lab.stepIds.filter((id) => id.replaceAll('-', '') === phrase);
    if (exact.length > 0) return exact;
  }
  const bySymbol = lab.stepIds.filter(
    (id) =>
      /^\p{L}$/u.test(lab.primitive.steps[id]?.symbol ?? '') &&
      label.includes(lab.primitive.steps[id].symbol ?? ''),
  );
  const fits = BY_KIND.find(([pattern]) => phrases.some((phrase) => pattern.test(phrase)))?.[1];
  return fits ? lab.idsOf(fits) : bySymbol;
}

export function hintOf(lab: Lab, label: string): Hint {
  const words: string[] =
    label
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const phrases = phrasesOf(words);
  const steps = stepsNamed(lab, label, phrases);
  const round = /(?:round|rnd|\br)[ _=:#[(]{0,4}(-?\d{1,4})(?!\d)|^\s*(-?\d{1,4})[ .:)]/i.exec(label);
  // Only the last words count, since a heading further up may speak of anything.
  const near = phrasesOf(words.slice(-2));
  const role =
    steps.length > 0
      ? undefined
      : ROLES.find(([, pattern]) => near.some((phrase) => pattern.test(phrase)))?.[0];
  return {
    steps,
    isBefore: words.includes('before') || words.at(-1) === 'start',
    round: round ? Number(round[1] ?? round[2]) : undefined,
    role: role === 'key' && words.includes('after') ? undefined : role,
    family: words.join(' '),
  };
}
