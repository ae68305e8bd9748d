/** How a measurement and its findings are put in words, on the page and in every export. */
import { writeFlips } from '../experiment/experiment.ts';
import { designName } from '../explain/notice.ts';
import { counted, listed } from '../words.ts';
import { firstUnbiased, type Findings } from './findings.ts';
import type { Point, Survey } from './survey.ts';

export const DEFINITIONS =
  'For one flip, p is the share of random inputs and keys for which a measured bit changes. Dependence is the number ' +
  'of bits with p > 0, weight is the sum of p, and entropy is the sum of the binary entropies of p. The worst case is ' +
  'the least over the flipped bits, taken separately for each measure.';

export function flipsPhrase({ kind, flipIn, randomBits = 0, experiment }: Survey): string {
  if (kind === 'each-bit') return `each ${flipIn} bit`;
  if (kind === 'random') return counted(randomBits, `random ${flipIn} bit`);
  const flips = writeFlips(experiment.flips);
  return flips.length > 4
    ? `${flips.length} chosen bits`
    : listed(flips.map((flip) => flip.replace(':', ' bit ')));
}

export function surveyTitle(survey: Survey): string {
  const part = survey.part ? `, measured on ${survey.part.name}` : '';
  return `Avalanche of ${designName(survey.experiment)}, flipping ${flipsPhrase(survey)}${part}`;
}

/** "3", or "3 chi" where single steps are measured. */
export function pointLabel({ after }: Survey, { round, step }: Point): string {
  return after === 'round' ? String(round) : `${round} ${step}`;
}

export function rowName(survey: Survey, row: number): string {
  return survey.kind === 'each-bit' ? `${survey.flipIn} bit ${row}` : flipsPhrase(survey);
}

export function diffusionSentence({
  survey,
  diffusion: { full },
}: Pick<Findings, 'survey' | 'diffusion'>): string {
  // Wires, not flips: differences can cancel, and always do somewhere in a linear design.
  const subject = survey.kind === 'given' ? 'this difference' : `every ${survey.flipIn} bit`;
  if (full) return `After ${counted(full.rounds, 'round')} ${subject} is wired to every bit.`;
  return `After ${counted(survey.experiment.rounds, 'round')} some bits are still out of reach.`;
}

/** A pass means little without the size of bias that it rules out. */
export function strictSentence(tolerance: number): string {
  return tolerance < 0.5
    ? `Strict avalanche fails where some p is further than ${tolerance.toPrecision(2)} from one half; a smaller bias may pass.`
    : 'Strict avalanche cannot be tested with so few samples.';
}

/** Enough to tell the ends of an interval apart: weight's error falls as the root of the sample count, entropy's as the count. */
export function decimalsFor(samples: number): { weight: number; entropy: number } {
  const digits = Math.log10(samples);
  const kept = (decimals: number): number => Math.min(6, Math.max(2, Math.ceil(decimals)));
  return { weight: kept(digits / 2), entropy: kept(digits - 1) };
}

export function biasSentence(findings: Findings): string {
  if (findings.points[0].strictAvalanche === 'undecided') return 'Too few samples to show a bias.';
  const first = firstUnbiased(findings);
  if (!first) return 'A bias shows to the end.';
  const where =
    findings.survey.after === 'round' ? `round ${first.round}` : `${first.step} in round ${first.round}`;
  return `From ${where} on, no bias shows.`;
}
