/** The debugger for Saber: a known-answer file or a log goes in, and the first wrong stage and its causes come out. */
import { greatest, sort } from 'd3-array';
import { InputError } from '../../errors.ts';
import { capitalised, counted } from '../../words.ts';
import type { Saber } from '../engine.ts';
import { alteredSetNotice, type Setup } from '../setup.ts';
import {
  inLightOf,
  pairedCauses,
  partialCauses,
  singleCauses,
  SURE_BITS,
  LEAST_BITS,
  wrongBitsIn,
  wrongIn,
  type Explanation,
  type Trial,
} from './causes.ts';
import { courseOf, placeOfMistake, type StageStanding } from './course.ts';
import { firstWrong, linkTo, stagesInWords, type FirstWrong, type SaberDifference } from './difference.ts';
import { hintsFor, OTHER_VARIANTS } from './hints.ts';
import { readInput, seedIn, type Input } from './input.ts';
import type { Judgement } from './judge.ts';
import { partialIn, readingNotes, readingOf, rejectionNote, uncheckedNotes } from './notes.ts';
import { placeOf, rankOf } from './quantities.ts';
import { OtherSetError } from './recognise.ts';
import { writeValue } from './scan.ts';
import { checkedIn, Trials } from './trials.ts';

export interface SaberCause {
  id: string;
  /** Where the mistake is made; null for several stages. */
  step: string | null;
  /** Where it first bites, as OPERATION.STAGE, and that stage in the step panel. */
  at: string | null;
  link: string | null;
  text: string;
  fix: string;
  /** The two of a pair share a number. */
  explanation: number;
}

export interface SaberDiagnosis {
  verdict: 'match' | 'mismatch';
  set: string;
  form: Input['form'];
  summary: string;
  reading: string;
  notes: string[];
  firstDifference: SaberDifference | null;
  causes: SaberCause[];
  /** With no cause: what the differences suggest. */
  hints: string[];
  /** The last stage that the exchange in question reaches, as OPERATION.STAGE. */
  checkedThrough: string;
  /** Of that exchange, as are the values. */
  stages: StageStanding[];
  values: {
    line: number;
    label: string;
    standing: Judgement['standing'];
    symbol: string | null;
    at: string | null;
  }[];
}

export interface Question {
  readonly text: string;
  readonly setup: Setup;
  /** Named by the user: the record to look at in a file, or the one whose seed a log has. */
  readonly record?: number;
  readonly strict?: boolean;
}

export interface Diagnosed {
  readonly diagnosis: SaberDiagnosis;
  /** As much of the exchange in question as a link can hold. */
  readonly excerpt: string;
}

const MOST_EXPLANATIONS = 24;
const EXCERPT_LENGTH = 24_000;

function refuseUnchecked(input: Input, trials: readonly Trial[]): never {
  const found = trials.flatMap(({ judgements }) => judgements);
  const reason =
    found.length === 0
      ? 'No value of Saber was found in this text. Give a .rsp file, or values such as "s = -1 1 1 0" and "pk = 29157c69…".'
      : found.every(({ standing }) => standing === 'right')
        ? 'This text holds only inputs, and nothing that is computed from them.'
        : trials.some(({ premise }) => premise.assumed.length > 0)
          ? `Nothing here fits a known-answer record of ${trials[0].premise.setup.set.name}, with or without a known mistake, and its seed is not given. Add a line "seed = …", or "count = 0" if it is record 0's, and check the set. ${OTHER_VARIANTS}`
          : 'No value has a name that is known, or is part of the right exchange. Label them by stage or by symbol, as in "matrix-product = …" or "s = …".';
  throw new InputError(['Nothing could be checked.', reason, ...input.gaps].join(' '));
}

function excerptOf({ passage, judgements }: Trial, first?: Judgement): string {
  const isFirst = (line: number, words: string): boolean =>
    line === first?.value.line && words === first.value.words;
  const texts = passage.values.map((value) => ({ value, text: writeValue(value) }));
  const unchecked = new Set(
    judgements.flatMap(({ standing, value }) => (standing === 'unchecked' ? value : [])),
  );
  let room = EXCERPT_LENGTH;
  const kept = sort(texts, ({ value, text }) => (isFirst(value.line, value.words) ? 0 : text.length)).filter(
    ({ value, text }, at) =>
      !unchecked.has(value) && ((room -= text.length) >= 0 || at === 0 || text.length < 200),
  );
  const count = passage.count === undefined ? '' : `count = ${passage.count}\n`;
  return count + texts.flatMap((each) => (kept.includes(each) ? each.text : [])).join('');
}

function hintsOf(saber: Saber, trial: Trial, first: FirstWrong, isAlone: boolean): string[] {
  const own = isAlone ? [] : singleCauses(saber, [trial]).map(([mistake]) => mistake);
  const partial = own.length > 0 ? own : partialCauses(saber, trial, first.judgement);
  const reach =
    own.length > 0 ? 'this record, but not all the others' : 'the first wrong value, but not all the others';
  return [
    ...partial.slice(0, 1).map(({ text }) => `This would give ${reach}: ${text}`),
    ...hintsFor(trial, first),
  ];
}

function wrongSummary({ at, where, record }: SaberDifference, { form }: Input, trialCount: number): string {
  const start =
    record !== null && (form === 'records' || trialCount > 1)
      ? `Record ${record} is first wrong`
      : 'First wrong';

  return `${start} at ${stagesInWords([at])}: ${where}.`;
}

function rightSummary({ form, gaps }: Input, trials: readonly Trial[], through: string): string {
  const [{ passage }] = trials;
  if (form === 'records')
    return trials.length === 1
      ? `Record ${passage.count} is right.`
      : `All ${counted(trials.length, 'record')}${gaps.length > 0 ? ' that were checked' : ''} are right.`;
  const count = trials.flatMap(checkedIn).length;
  const unchecked = trials
    .flatMap(({ judgements }) => judgements)
    .filter(({ standing }) => standing === 'unchecked').length;
  const [verb, rest] = [
    count === 1 ? 'is' : 'are',
    unchecked > 0 ? `; ${counted(unchecked, 'other')} could not be checked` : '',
  ];
  return `${counted(count, 'value')} ${verb} right, through ${stagesInWords([through])}${rest}.`;
}

function strictObjection(input: Input, trials: readonly Trial[]): string | undefined {
  const judgements = trials.flatMap((trial) => trial.judgements);
  const reachesKey = (trial: Trial): boolean =>
    trial.judgements.some(({ sightings }) =>
      sightings.some(({ quantity }) => quantity.stage === 'derive-key'),
    );
  if (input.gaps.length > 0 || judgements.some(({ standing }) => standing === 'unchecked'))
    return 'something went unchecked';
  if (!trials.every(reachesKey)) return 'it ends before the shared secret';
  if (trials.some((trial) => partialIn(trial).length > 0)) return 'a value is given only in part';
  const isOdd = ({ isOtherwise, placing }: Judgement): boolean =>
    isOtherwise === true || /last byte first|little-endian/.test(placing?.reading.form ?? '');
  return judgements.some(isOdd) ? 'a value is in another order, or is not what its label says' : undefined;
}

function causesOf(saber: Saber, trial: Trial, explanations: readonly Explanation[]): SaberCause[] {
  return explanations.slice(0, MOST_EXPLANATIONS).flatMap((mistakes, index) =>
    mistakes.map((mistake) => {
      const [{ id, stage, text, fix }, at] = [mistake, placeOfMistake(saber, trial, mistake)];
      return { id, step: stage, at, link: at && linkTo(trial, at), text, fix, explanation: index + 1 };
    }),
  );
}

function refuseOtherSet(finder: Trials, [trial]: readonly Trial[]): void {
  const set = trial.judgements.every(({ standing }) => standing === 'right')
    ? undefined
    : finder.betterSet(trial);
  if (set)
    throw new OtherSetError(set, `These values fit ${set.name}, and not ${trial.premise.setup.set.name}.`);
}

export function diagnoseText(saber: Saber, { text, setup, record, strict }: Question): Diagnosed {
  const input = readInput(text, setup, record);
  const finder = new Trials(saber, setup, record !== undefined || setup.given.seed !== undefined);
  let trials = input.passages.flatMap((passage) => finder.of(passage));
  if (trials.length === 0) refuseUnchecked(input, trials);
  const singles = singleCauses(saber, trials);
  if (singles.length === 0 && input.form === 'log') refuseOtherSet(finder, trials);
  const explanations = singles.length > 0 ? singles : pairedCauses(saber, trials);
  if (explanations.length > 0) trials = trials.map((trial) => inLightOf(saber, trial, explanations[0]));
  const checked = trials.filter((trial) => checkedIn(trial).length > 0);
  if (checked.length === 0) refuseUnchecked(input, trials);

  const wrong = checked.filter((trial) => wrongIn(trial).length > 0);
  const focus = wrong.at(0) ?? checked[0];
  const first = firstWrong(focus);
  const last = greatest(
    checkedIn(focus).flatMap(({ sightings }) => sightings),
    ({ quantity }) => rankOf(quantity),
  );
  const checkedThrough = last ? placeOf(last.quantity) : 'input';
  const objection = strict && !first ? strictObjection(input, trials) : undefined;
  const bits = wrongBitsIn(trials);
  const unseen = first?.difference.unseen ?? [];
  const hasOtherSeeds =
    input.form === 'records' &&
    trials.some(
      ({ passage: { count = 0 }, premise }) => count < finder.seeds.length && premise.setup.record !== count,
    );
  const notes = [
    alteredSetNotice(setup)?.concat('.'),
    wrong.length > 0 &&
      trials.length > 1 &&
      `Wrong in ${wrong.length.toLocaleString('en')} of ${counted(trials.length, input.form === 'records' ? 'record' : 'exchange')}.`,
    unseen.length > 0 &&
      explanations.length === 0 &&
      `The fault may also lie in what was not seen whole: ${stagesInWords(unseen)}. Print those next.`,
    first &&
      bits < SURE_BITS &&
      (bits < LEAST_BITS
        ? 'Too little is wrong to tell a cause from chance. Print more of it.'
        : 'So little was given that a cause may fit by chance.'),
    record !== undefined && focus.passage.count === record && `Only record ${record} was looked at.`,
    hasOtherSeeds &&
      'The seeds are not those of the published file, so the outputs cannot be either. Each record was checked from its own seed.',
    ...(input.form === 'log' || !focus.passage.values.some(seedIn) ? readingNotes(focus) : []),
    ...uncheckedNotes(trials),
    ...input.gaps,
    !first && rejectionNote(saber, focus, input.form === 'records'),
  ];
  const right = (): string =>
    rightSummary(input, checked, checkedThrough) +
    (objection ? ` But ${objection}, which a strict check refuses.` : '');
  const diagnosis: SaberDiagnosis = {
    verdict: (first ?? objection) ? 'mismatch' : 'match',
    set: setup.set.id,
    form: input.form,
    summary: capitalised(first ? wrongSummary(first.difference, input, trials.length) : right()),
    reading: readingOf(input, trials),
    notes: notes.filter((note) => typeof note === 'string'),
    firstDifference: first?.difference ?? null,
    causes: causesOf(saber, focus, explanations),
    hints: first && explanations.length === 0 ? hintsOf(saber, focus, first, trials.length === 1) : [],
    checkedThrough,
    stages: courseOf(focus, first?.difference),
    values: focus.judgements.map(({ value, standing, placing }) => {
      const part = placing?.meaning.parts.at(0);
      return {
        line: value.line,
        label: value.words,
        standing,
        symbol: placing?.meaning.symbol ?? null,
        at: part ? placeOf(part) : null,
      };
    }),
  };
  return { diagnosis, excerpt: excerptOf(focus, first?.judgement) };
}
