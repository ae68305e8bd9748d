import { max } from 'd3-array';
import { fromHex } from '../bits.ts';
import type { Diagnosis } from '../diagnosis/diagnosis.ts';
import { withFamilies } from '../diagnosis/families.ts';
import { judge, type Judgement } from '../diagnosis/judge.ts';
import { Lab } from '../diagnosis/lab.ts';
import { runsFrom } from '../diagnosis/later-runs.ts';
import { layoutsOf } from '../diagnosis/layouts.ts';
import type { Entry } from '../diagnosis/line-up.ts';
import { findOrder } from '../diagnosis/orders.ts';
import { Log } from '../diagnosis/reading.ts';
import { reportOn } from '../diagnosis/report.ts';
import { signsOfRun } from '../diagnosis/starts.ts';
import { FieldError, inField, InputError } from '../errors.ts';
import { changeExperiment, writeFlips, type Experiment } from '../experiment/experiment.ts';
import { normalName, readChoice } from '../experiment/fields.ts';
import { findListings, whatWasLookedFor } from '../logs/find.ts';
import { excerptOf } from '../logs/long-log.ts';
import type { Listing } from '../logs/printed.ts';
import { refuseSaberText } from '../saber/debug/recognise.ts';
import { textOf } from '../vectors/file-text.ts';
import { listed, quoted } from '../words.ts';
import { experimentOf, isChosen, type ExperimentOptions } from './options.ts';

export interface Overrulings {
  /** Which signal of a waveform, or which reading of a text's numbers. */
  readonly signal?: string;
  readonly order?: string;
  readonly layout?: string;
}

export type DiagnoseOptions = ExperimentOptions &
  Overrulings & {
    /** Whatever the program, debugger or simulator printed, or a VCD file. */
    readonly log: string | Uint8Array;
    /** A right log is then a mismatch if it ends early, or is not in canonical order or the order given. */
    readonly strict?: boolean;
  };

/** A design with no last round is followed this far, or further if the log is long. */
const LEAST_OPEN_ROUNDS = 16;
/** A key of another width than the state is looked for in so many characters at the top. */
const KEY_SEARCHED = 4096;

function chosenListings(listings: readonly Listing[], signal?: string): readonly Listing[] {
  if (signal === undefined) return listings;
  const wanted = signal.trim().toLowerCase();
  const exact = listings.filter(({ name }) => name.toLowerCase() === wanted);
  const found =
    exact.length > 0 ? exact : listings.filter(({ name }) => name.toLowerCase().endsWith(`.${wanted}`));
  if (found.length === 1) return found;
  const names = listed(
    (found.length > 0 ? found : listings).map(({ name }) => name),
    'or',
  );
  throw new FieldError(
    'signal',
    `${quoted(signal)} is ${found.length > 0 ? 'more than one signal' : 'no signal of the right width'}. Use ${names}.`,
  );
}

/** The first value that is labelled as the key, as bytes in order. */
function keyIn(experiment: Experiment, text: string, states: Listing): Uint8Array | undefined {
  const { keyBits, inputBits } = experiment.primitive;
  const listing = keyBits === inputBits ? states : findListings(text.slice(0, KEY_SEARCHED), keyBits).at(0);
  if (!listing) return undefined;
  const log = new Log(new Lab(experiment), listing);
  const found = listing.states
    .slice(0, 8)
    .find(
      ({ hex, undriven }, index) =>
        log.hint(index).role === 'key' && !undriven && hex.length === 2 * experiment.key.length,
    );
  return found && fromHex(found.hex);
}

/** With no last round given, a log that is right up to the usual end and then inexplicably wrong has begun another run. */
function startsAfresh({ lineUp: { reading, entries }, explanations }: Judgement): boolean {
  const lastRight = entries[entries.findIndex(({ isRight }) => !isRight) - 1] as Entry | undefined;
  return (
    reading.lab.isOpenEnded && explanations.length === 0 && lastRight?.slot.position === reading.lab.usualEnd
  );
}

/** Finds the first wrong state in a log, and what would cause it. */
export async function diagnose(options: DiagnoseOptions): Promise<Diagnosis> {
  let experiment = await experimentOf(options, ['log', 'strict', 'signal', 'order', 'layout']);
  const { primitive, inverse, fault, flips, roundRange } = experiment;
  const unusable =
    (inverse && 'inverse') || (fault.length > 0 && 'fault') || (writeFlips(flips).length > 0 && 'flip');
  if (unusable) throw new FieldError(unusable, 'A log is held against one plain run, forwards.');
  if (typeof options.log !== 'string' && !(options.log instanceof Uint8Array))
    throw new FieldError('log', 'Give the log as text or bytes.');
  const isGiven = (name: 'input' | 'key' | 'rounds'): boolean => isChosen(options, name);

  const signs = isGiven('input') ? () => signsOfRun(new Lab(experiment)) : undefined;
  const text = textOf(options.log);
  const { listings: found, isBlind } = excerptOf(text, primitive.inputBits, signs);
  if (found.every(({ states }) => states.length === 0)) {
    refuseSaberText(text);
    const problems = found.flatMap((listing) => listing.problems).slice(0, 3);
    throw new InputError(
      [
        `No state of ${primitive.name} was found. Looked for ${whatWasLookedFor(primitive.inputBits)}.`,
        ...problems,
      ].join(' '),
    );
  }
  const key = isGiven('key') || primitive.keyBits === 0 ? undefined : keyIn(experiment, text, found[0]);
  const isOpenEnded = primitive.standardRounds !== undefined && !isGiven('rounds');
  const longest = max(found, ({ states }) => states.length) ?? 0;
  const rounds = isOpenEnded
    ? Math.min(roundRange.most, Math.max(LEAST_OPEN_ROUNDS, Math.min(4 * longest, longest + 64)))
    : experiment.rounds;
  experiment = changeExperiment(experiment, { rounds, key: key ?? experiment.key });

  const lab = new Lab(experiment, isOpenEnded);
  const listings = withFamilies(lab, found);
  const chosen = chosenListings(listings, options.signal);
  const order =
    options.order === undefined
      ? undefined
      : inField('order', () => findOrder(primitive, options.order ?? ''));
  const layout = options.layout === undefined ? undefined : normalName(options.layout);
  if (layout !== undefined && !layout.startsWith('labels')) {
    inField('layout', () =>
      readChoice(
        layout,
        layoutsOf(lab, []).map(({ id }) => id),
        'a layout',
      ),
    );
  }
  const settled = { hasInput: isGiven('input'), order, layout };
  let judgement = judge(lab, chosen, settled);
  if (judgement && startsAfresh(judgement)) {
    judgement = judge(
      new Lab(changeExperiment(experiment, { rounds: primitive.standardRounds })),
      chosen,
      settled,
    );
  }
  if (!judgement) {
    refuseSaberText(text);
    const why = isGiven('input')
      ? 'it holds nothing but the input or the key, as far as it was read'
      : 'its values fit neither an input of zeros nor each other. Give the input';
    throw new InputError(
      `Nothing in the log can be checked${(order ?? layout) ? ' in that order and layout' : `: ${why}`}.`,
    );
  }
  const { end, reading, entries, first, known } = judgement.lineUp;
  const isRecognised =
    entries[0].isRight || judgement.explanations.length > 0 || known.has(reading.log.states[first - 1]?.hex);
  const isAstray = entries.every(({ isRight }, at) => !isRight || (at === 0 && entries.length > 1));
  if (isAstray && judgement.explanations.length === 0) refuseSaberText(text);
  const isOneOfMany = isBlind || reading.log.states.length - end > 2 * entries.length + 16;
  if (isOneOfMany && !isRecognised) {
    throw new InputError(
      'The log holds many runs, and none was recognised as starting from this input. Print the input too, or give one run alone.',
    );
  }
  const strictOrder = options.strict ? (order?.id ?? 'bytes') : undefined;
  return reportOn(runsFrom(judgement), {
    listings,
    keyFrom: isGiven('key') ? 'given' : key ? 'log' : 'zero',
    strictOrder,
  });
}
