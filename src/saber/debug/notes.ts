/** What was assumed, and what went unchecked. */
import { groups } from 'd3-array';
import { toHex } from '../../bits.ts';
import { counted, listed, quoted } from '../../words.ts';
import type { Saber } from '../engine.ts';
import { runExchange } from '../exchange.ts';
import type { Trial } from './causes.ts';
import { linesIn, type Input } from './input.ts';
import type { Excuse, Judgement } from './judge.ts';
import { isPartial } from './placing.ts';

const EXCUSES: Record<Excuse, string> = {
  unknown: 'no stage of that name and length is known, and nothing in the right exchange is the same',
  assumed: 'what it was made from is not known, so give the seed',
  repeated: 'its stage had been printed already, so it may be of another exchange, which needs its own seed',
  vouched: 'it is not what its name suggests, but what is made from that is right',
};

const linesOf = (judgements: readonly Judgement[]): string =>
  linesIn(judgements.map(({ value }) => value.line));

export function uncheckedNotes(trials: readonly Trial[]): string[] {
  const excused = trials.flatMap(({ judgements }) => judgements);
  return groups(excused, ({ excuse }) => excuse).flatMap(([excuse, own]) =>
    excuse ? `Unchecked, on ${linesOf(own)}: ${EXCUSES[excuse]}.` : [],
  );
}

export const partialIn = ({ judgements, run }: Trial): Judgement[] =>
  judgements.filter(({ placing, value }) => {
    if (!placing) return false;
    const isRowOfDump =
      value.label.trust === 'bare' &&
      placing.reading.unit === 'byte' &&
      !value.rows.some(({ isCut }) => isCut);
    return !isRowOfDump && (placing.reading.places !== undefined || isPartial(placing, run.params));
  });

export function readingNotes(trial: Trial): string[] {
  const { judgements, premise } = trial;
  const [partial, guessed] = [partialIn(trial), judgements.filter(({ isGuessed }) => isGuessed)];
  const others = judgements.filter(({ isOtherwise }) => isOtherwise).slice(0, 3);
  return [
    premise.note,
    ...others.map(
      ({ value, placing }) =>
        `On line ${value.line}, ${quoted(value.words)} was taken for ${placing?.meaning.symbol}, or the part of it that it equals.`,
    ),
    ...(guessed.length > 0
      ? [`Only its length and its turn say what is on ${linesOf(guessed)}. A label would settle it.`]
      : []),
    ...(partial.length > 0
      ? [`Only a part of the value is on ${linesOf(partial)}; the rest went unchecked.`]
      : []),
  ];
}

export function readingOf({ form }: Input, trials: readonly Trial[]): string {
  const { name } = trials[0].premise.setup.set;
  if (form === 'records') return `${counted(trials.length, 'record')} of a known-answer file, as ${name}.`;
  const judgements = trials.flatMap((trial) => trial.judgements);
  const forms = new Set(judgements.flatMap(({ placing }) => placing?.reading.form ?? []));
  const exchanges = trials.length > 1 ? ` of ${trials.length} exchanges` : '';
  return `a log${exchanges} of ${name}, with ${counted(judgements.length, 'value')} as ${listed([...forms])}.`;
}

/** For a text that is right, and shows no rejection. */
export function rejectionNote(
  saber: Saber,
  { premise: { setup, faults }, judgements }: Trial,
  isFile: boolean,
): string | undefined {
  const seen = judgements.flatMap(({ sightings }) => sightings.map(({ quantity }) => quantity));
  const hasKey = seen.some(({ id }) => ['decapsulate.derive-key', 'decapsulate.select-key'].includes(id));
  if (setup.flips.length > 0)
    return hasKey
      ? undefined
      : 'Bits of the ciphertext are flipped, but the receiver’s key was not seen. Label it "decapsulated".';
  if (!seen.some(({ stage }) => stage === 'derive-key') || faults.length > 0) return undefined;
  const { decapsulated } = runExchange(saber, { ...setup, flips: [0] }, { withStages: false });
  const whose = setup.record === undefined || setup.given.sk ? 'its' : `record ${setup.record}’s`;
  return (
    decapsulated &&
    `${isFile ? 'Every ciphertext in a known-answer file is valid, so it' : 'A valid ciphertext'} cannot reveal a missing compare. ` +
      `To test that, flip the lowest bit of the first byte of ${whose} ct, and decapsulate it: the key must be ${toHex(decapsulated)}.`
  );
}
