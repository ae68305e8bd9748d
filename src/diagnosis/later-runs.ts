/** A log may go on with more calls. A slip that needs rare data may show only there. */
import { changeExperiment } from '../experiment/experiment.ts';
import { judge, type Judgement } from './judge.ts';
import { Lab } from './lab.ts';
import { isClean } from './line-up.ts';

const MOST_RUNS = 100;

/** The key may have changed since the first run, so a wrong state alone is then no proof of a mistake. */
function isTelling({ lineUp, explanations, isSupported }: Judgement): boolean {
  const { lab } = lineUp.reading;
  if (isClean(lineUp)) return true;
  const hasOwnInput =
    lineUp.truth.from === 'log' && lineUp.reading.log.hint(lineUp.first - 1).role === 'input';
  const isAboutKey = explanations.flat().some(({ step }) => step !== null && lab.stepOf(step).side === 'key');
  return explanations.length > 0
    ? !isAboutKey
    : lab.primitive.keyBits === 0 && (hasOwnInput || (isSupported && lineUp.entries[0].isRight));
}

/** The first run, then each later one checked from its own first value, up to the first that is wrong. */
export function runsFrom(first: Judgement): Judgement[] {
  const { reading, layout, entries, end } = first.lineUp;
  const lab = new Lab(changeExperiment(reading.lab.experiment, { input: undefined }));
  const { listing } = reading.log;
  const settled = { hasInput: false, order: reading.order, layout: layout.id };
  const runs = [first];
  for (
    let at = end;
    runs.length < MOST_RUNS && at + 1 < listing.states.length && isClean(runs[runs.length - 1].lineUp);
  ) {
    const next = judge(
      lab,
      [{ ...listing, states: listing.states.slice(at, at + 2 * entries.length + 8) }],
      settled,
    );
    if (!next || !isTelling(next)) break;
    runs.push(next);
    at += next.lineUp.end;
  }
  return runs;
}
