/** A cause is a mistake with which the engine gives every value that was given, the right and the wrong. */
import { max, sum } from 'd3-array';
import type { Saber } from '../engine.ts';
import { fitIn, optionsOf, type Judgement, type Options } from './judge.ts';
import { mistakesFor, together, type Mistake } from './mistakes.ts';
import { evidenceOf, missesOf, sightingsOf } from './placing.ts';
import type { Premise } from './premise.ts';
import { Run } from './run.ts';
import type { Passage } from './scan.ts';

export interface Trial {
  readonly passage: Passage;
  readonly premise: Premise;
  /** The right one. */
  readonly run: Run;
  readonly judgements: readonly Judgement[];
}

/** One mistake, or two. */
export type Explanation = readonly Mistake[];

/** With fewer wrong bits no single mistake is named; with fewer than the second, no pair. */
export const [LEAST_BITS, SURE_BITS] = [20, 32];
const MOST_STRAYS = 16;

export const runOf = (saber: Saber, { setup, seed, faults }: Premise, mistakes: Explanation = []): Run =>
  new Run(saber, setup, seed, together([{ faults }, ...mistakes]));

export const wrongIn = ({ judgements }: Trial): Judgement[] =>
  judgements.filter(({ standing }) => standing === 'wrong');

const straysIn = ({ judgements }: Trial): Judgement[] =>
  judgements.filter(({ excuse }) => excuse === 'unknown').slice(0, MOST_STRAYS);

export const wrongBitsIn = (trials: readonly Trial[]): number =>
  sum(trials, (trial) =>
    sum(wrongIn(trial), ({ placing }) => placing && evidenceOf(placing, trial.run.params)),
  );

const known = new WeakMap<Judgement, Options>();

function fitOf(judgement: Judgement, { run }: Trial, mistaken: Run): ReturnType<typeof fitIn> {
  const options = known.get(judgement) ?? optionsOf(judgement.value, run);
  known.set(judgement, options);
  return fitIn(mistaken, options);
}

function gives(mistaken: Run, trial: Trial, judgement: Judgement): boolean {
  const { placing } = judgement;
  return (
    (placing !== undefined && missesOf(placing, mistaken, 1) === 0) ||
    fitOf(judgement, trial, mistaken) !== undefined
  );
}

/** How many of the values that fitted nothing it gives too; undefined if it fails on any other. */
function merit(saber: Saber, trials: readonly Trial[], mistakes: Explanation): number | undefined {
  let explained = 0;
  for (const trial of trials) {
    const mistaken = runOf(saber, trial.premise, mistakes);
    const claims = [...wrongIn(trial), ...trial.judgements.filter(({ standing }) => standing === 'right')];
    if (!claims.every((each) => gives(mistaken, trial, each))) return undefined;
    explained += straysIn(trial).filter((stray) => {
      const fit = fitOf(stray, trial, mistaken);
      return fit && evidenceOf(fit.placing, mistaken.params) >= SURE_BITS;
    }).length;
  }
  return explained;
}

function bestOf(saber: Saber, trials: readonly Trial[], tried: readonly Explanation[]): Explanation[] {
  const ordered = trials.toSorted((a, b) => Math.sign(wrongIn(b).length) - Math.sign(wrongIn(a).length));
  const merits = tried.map((mistakes) => merit(saber, ordered, mistakes));
  const best = Math.max(max(merits, (each) => each) ?? 0, wrongIn(ordered[0]).length > 0 ? 0 : 1);
  const found = tried.filter((_, at) => merits[at] === best);
  return [...new Map(found.map((mistakes) => [mistakes.map(({ id }) => id).join(), mistakes])).values()];
}

export function singleCauses(saber: Saber, trials: readonly Trial[]): Explanation[] {
  const bits = wrongBitsIn(trials);
  const isWrong = trials.some((trial) => wrongIn(trial).length > 0);
  const hasStrays = trials.some((trial) => straysIn(trial).length > 0);
  if (isWrong ? bits < LEAST_BITS : !hasStrays) return [];
  return bestOf(
    saber,
    trials,
    mistakesFor(trials[0].run.params).map((mistake) => [mistake]),
  );
}

export function pairedCauses(saber: Saber, trials: readonly Trial[]): Explanation[] {
  if (wrongBitsIn(trials) < SURE_BITS) return [];
  const usual = mistakesFor(trials[0].run.params).filter(({ isRare }) => !isRare);
  const pairs = usual.flatMap((first, at) =>
    usual.slice(at + 1).flatMap((second) => (first.id === second.id ? [] : [[first, second]])),
  );
  return bestOf(saber, trials, pairs);
}

/** The single mistakes that give this value, whatever they do to the others. */
export function partialCauses(saber: Saber, trial: Trial, judgement: Judgement): Mistake[] {
  if (!judgement.placing || evidenceOf(judgement.placing, trial.run.params) < SURE_BITS) return [];
  return mistakesFor(trial.run.params).filter((mistake) =>
    gives(runOf(saber, trial.premise, [mistake]), trial, judgement),
  );
}

/** A cause settles what the values are that were in doubt. */
export function inLightOf(saber: Saber, trial: Trial, mistakes: Explanation): Trial {
  const mistaken = runOf(saber, trial.premise, mistakes);
  const judgements = trial.judgements.map((judgement): Judgement => {
    const { value, standing, isOtherwise, placing: earlier } = judgement;
    const stays = earlier && !isOtherwise && missesOf(earlier, mistaken, 1) === 0;
    if (stays) return { ...judgement, isGuessed: false };
    const fit = fitOf(judgement, trial, mistaken);
    if (!fit || (standing === 'right' && (fit.isOtherwise || !isOtherwise))) return judgement;
    const sightings = sightingsOf(fit.placing, trial.run);
    return sightings.some(({ wrong }) => wrong.length > 0)
      ? { value, standing: 'wrong', placing: fit.placing, sightings }
      : judgement;
  });
  return { ...trial, judgements };
}
