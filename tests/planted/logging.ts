/** How a program prints its run: which states, in what form, with what labels and what else between them. */
import { atOf, type Cipher, type Given, type Logged } from './cipher.ts';
import { FORMS, type Form, type Row, type Shape } from './forms.ts';
import type { Random } from './random.ts';

export const GRANULARITIES = ['step', 'round', 'rounds', 'output'] as const;
export type Granularity = (typeof GRANULARITIES)[number];

const LABELS = {
  none: () => 'state',
  numbered: ({ round }, step) => `round ${round}${step ? ` ${step}` : ''}`,
  padded: ({ round }, step) => `Round ${String(round).padStart(2, '0')}${step ? `, after ${step}` : ''}`,
  'from-zero': ({ round }, step) =>
    round > 0 ? `r${round - 1} ${step?.replaceAll('-', '_') ?? ''}`.trim() : 'start',
  unnumbered: (_, step) => `After ${step?.replaceAll('-', ' ') ?? 'round'}`,
} satisfies Record<string, (state: Logged, step?: string) => string>;

export interface Style {
  readonly granularity: Granularity;
  /** How many rounds lie between two logged states. */
  readonly stride: number;
  readonly form: Form;
  readonly labels: keyof typeof LABELS;
  readonly echoesInput: boolean;
  /** Whether a log of rounds shows the state after the first key. */
  readonly showsRoundZero: boolean;
  readonly splitsBranches: boolean;
  readonly junk: boolean;
}

export const isWaveform = ({ form }: Style): boolean => form.id.startsWith('vcd');

export function shapeOf({ id, inputBits }: Cipher): Shape {
  const wordBits = { saturnin: 16, aes: 8 }[id] ?? 32;
  return { bitCount: inputBits, endianness: id === 'aes' || id === 'orthros' ? 'big' : 'little', wordBits };
}

export function drawStyle(cipher: Cipher, granularity: Granularity, rounds: number, random: Random): Style {
  const form = random.pick(FORMS.filter((each) => each.fits(cipher.inputBits)));
  const isText = !form.id.startsWith('vcd');
  return {
    granularity,
    // A loop is unrolled, or a clock does several rounds, only by a number that divides them.
    stride: granularity === 'rounds' ? random.pick([2, 3].filter((each) => rounds % each === 0)) : 1,
    form,
    labels: random.coin() ? 'none' : random.pick(['numbered', 'padded', 'from-zero', 'unnumbered'] as const),
    echoesInput: random.coin(),
    showsRoundZero: random.coin(),
    splitsBranches: cipher.id === 'orthros' && isText && random.below(3) === 0,
    junk: isText && random.coin(),
  };
}

/** Orthros's sum is its output, printed after the last round's state. */
export function printedStates(run: readonly Logged[], style: Style): Logged[] {
  const { granularity, stride, showsRoundZero } = style;
  if (granularity === 'output') return run.slice(-1);
  const printed = run.filter(({ round }, index) => {
    const next = run.at(index + 1);
    if (granularity === 'step' || !next) return true;
    const endsRound = next.round > round || next.step === 'sum';
    return endsRound && round % stride === 0 && (round > 0 || showsRoundZero);
  });
  // A waveform holds only changes.
  const repeats = ({ state }: Logged, index: number): boolean =>
    index > 0 && Buffer.compare(state, printed[index - 1].state) === 0;
  return isWaveform(style) ? printed.filter((each, index) => !repeats(each, index)) : printed;
}

function junkLine(random: Random): string {
  return random.pick([
    `elapsed ${random.below(900)}.${random.below(1000)} ms`,
    `[INFO] worker ${random.below(8)} is ready`,
    `heap at 0x7ffd${random.bytes(4).toString('hex')}, ${random.below(65536)} bytes free`,
    'warning: unused variable `face` in feed.c:142',
    '----------------------------------------',
    '',
  ]);
}

function rowsOf(states: readonly Logged[], given: Given, style: Style): Row[] {
  const named = (name: string): string => (style.labels === 'none' ? 'state' : name);
  const rows = states.flatMap((each): Row[] => {
    const isOutput = style.granularity === 'output' || each.step === 'sum';
    const label = named(
      isOutput ? 'output' : LABELS[style.labels](each, style.granularity === 'step' ? each.step : undefined),
    );
    if (!style.splitsBranches || each.state.length === 16) return [{ label, bytes: each.state }];
    return [0, 1].map((branch) => ({
      label: named(`${label} branch${branch + 1}`),
      bytes: each.state.subarray(16 * branch, 16 * branch + 16),
    }));
  });
  return style.echoesInput ? [{ label: named('input'), bytes: given.input }, ...rows] : rows;
}

export function writeLog(
  cipher: Cipher,
  given: Given,
  states: readonly Logged[],
  style: Style,
  random: Random,
): string {
  const rows = rowsOf(states, given, style);
  const upTo = (count: number): string => style.form.write(rows.slice(0, count), shapeOf(cipher));
  let text = upTo(rows.length);
  if (!style.junk) return text;
  const cuts = Array.from({ length: 4 }, () => upTo(1 + random.below(rows.length)).length);
  for (const cut of cuts.sort((a, b) => b - a))
    text = `${text.slice(0, cut)}${junkLine(random)}\n${text.slice(cut)}`;
  const keyLine = cipher.keyBytes > 0 ? `key = ${Buffer.from(given.key).toString('hex')}\n` : '';
  return `${cipher.id} self-test, build 2024-03-11 14:02\n${keyLine}${text}done\n`;
}

/**
 * The positions that name the first logged state that is wrong; none if all are right. Where steps are missing or
 * out of order a line has two names, its own and that of its place in the log, unless its label rules one out.
 */
export function firstWrongPlaces(
  right: readonly Logged[],
  printed: readonly Logged[],
  style: Style,
  log: string,
): string[] {
  const counterpart = (each: Logged): Logged | undefined => {
    if (style.granularity === 'output') return right.at(-1);
    if (style.granularity === 'step' || each.step === 'sum')
      return right.find((other) => atOf(other) === atOf(each));
    return right.findLast(({ round, step }) => round === each.round && step !== 'sum');
  };
  const index = printed.findIndex(
    (each) => Buffer.compare(each.state, counterpart(each)?.state ?? new Uint8Array()) !== 0,
  );
  if (index < 0) return [];
  const wrong = printed[index];
  const places = [counterpart(wrong)];
  if (style.granularity === 'output') places.push(right.findLast(({ round }) => round === wrong.round));
  if (style.granularity === 'step') {
    const isLabelled = style.labels !== 'none' && log.includes(LABELS[style.labels](wrong, wrong.step));
    if (!isLabelled || printed.some((each) => atOf(each) === atOf(right[index]))) places.push(right[index]);
  }
  return [...new Set(places.flatMap((each) => (each ? [atOf(each)] : [])))];
}
