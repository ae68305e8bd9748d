/** Trying suspects, the likeliest kind first, until some reproduce the evidence. */
import type { Engine } from '../engine/engine.ts';
import type { Scheme } from '../engine/scheme.ts';
import type { ModeExperiment } from '../modes/mode-experiment.ts';
import { counted } from '../words.ts';
import type { Blame, ModeCause } from './mode-diagnosis.ts';
import { distinctInCircuits, labsOf, primitiveSuspects } from './primitive-suspects.ts';
import { pairsOf, rareRuleSuspects, usualRuleSuspects } from './rule-suspects.ts';
import { rulesRead } from './rules.ts';
import { endingSuspects, orderSuspects, schemeSuspects } from './string-suspects.ts';
import { withSuspect, type Runner, type Suspect } from './suspect.ts';

export interface Evidence {
  readonly scheme: Scheme;
  readonly experiments: readonly ModeExperiment[];
  /** It reads a run's events, and not just its output. */
  readonly needsEvents: boolean;
  /** The calls of the primitive that it takes to rule out a suspect on the twin, and one on circuits. */
  readonly callCount: number;
  readonly circuitCallCount: number;
  /** The bytes, from the first wrong one on, that a suspect would have to hit by chance. */
  readonly tellingBytes: number;
  /** Every call was seen to be right, so the primitive needs no search. */
  readonly clearsPrimitive?: boolean;
  isReproducedBy(runner: Runner, suspect: Suspect): boolean;
  /** Where the evidence comes in order: whether a suspect explains its first wrong part. One of a pair must. */
  isAdvancedBy?(runner: Runner): boolean;
}

export interface Found {
  readonly suspects: readonly Suspect[];
  /** What was not tried. */
  readonly notes: readonly string[];
}

/** So that of some thousands of suspects, one fits by chance less than once in 10^5 searches. */
const LEAST_TELLING_BYTES = 4;
/** A few seconds' work each: steps of a circuit, and calls of a twin without and with their events. */
const MOST_STEPS = 3e6;
const MOST_CALLS = { quiet: 2e7, reported: 5e5 };

export function fitting(evidence: Evidence, suspects: readonly Suspect[]): Suspect[] {
  const { scheme, needsEvents } = evidence;
  return suspects.filter((suspect) =>
    withSuspect(scheme, suspect, needsEvents, (runner) => evidence.isReproducedBy(runner, suspect)),
  );
}

/** Each `next` tries one more kind of mistake, and gives those of it that fit. */
function* tiersOf(engine: Engine, evidence: Evidence, notes: string[]): Generator<Suspect[], void> {
  const { scheme, experiments, callCount, circuitCallCount, needsEvents } = evidence;
  const tried = (what: string, suspects: Suspect[], isAffordable: boolean): Suspect[] => {
    if (!isAffordable)
      notes.push(
        `${what} were not tried, since this input takes ${counted(callCount, 'call')}. Try a shorter one.`,
      );
    return isAffordable ? fitting(evidence, suspects) : [];
  };
  const onTwin = (what: string, suspects: Suspect[]): Suspect[] =>
    tried(what, suspects, suspects.length * callCount <= MOST_CALLS[needsEvents ? 'reported' : 'quiet']);
  const onCircuits = (): Suspect[] => {
    if (evidence.clearsPrimitive) return [];
    const suspects = primitiveSuspects(scheme);
    // Loading and storing a state costs about four steps.
    const steps = suspects.length * circuitCallCount * (labsOf(scheme)[0].last + 4);
    return distinctInCircuits(
      scheme,
      tried(`Mistakes in ${scheme.primitive.name} itself`, suspects, steps <= MOST_STEPS),
    );
  };

  const read = rulesRead(scheme, experiments);
  const usual = usualRuleSuspects(scheme, read);
  const around = [...schemeSuspects(engine, scheme, experiments), ...endingSuspects(scheme)];
  const inOrders = onTwin('Other byte orders', orderSuspects(scheme, experiments));
  // A string in the wrong order can be the very same thing as a primitive that loads it so.
  yield [
    ...onTwin('Mistakes in the mode', [...around, ...usual]),
    ...inOrders,
    ...(inOrders.length > 0 && scheme.primitive.keyBits > 0 ? onCircuits() : []),
  ];
  yield onTwin('Unusual bytes and rates', rareRuleSuspects(scheme, read));
  yield onCircuits();
  const leaders = usual.filter((suspect) =>
    withSuspect(scheme, suspect, needsEvents, (runner) => evidence.isAdvancedBy?.(runner) ?? true),
  );
  yield onTwin('Pairs of mistakes', pairsOf(usual, new Set(leaders)));
}

/** Gives what fits each piece of evidence, of the first kind of mistake where anything does. */
export function searchAll(engine: Engine, pieces: readonly Evidence[]): Found[] {
  const notes = pieces.map(({ tellingBytes }) =>
    tellingBytes < LEAST_TELLING_BYTES
      ? [
          `There ${tellingBytes === 1 ? 'is' : 'are'} only ${counted(tellingBytes, 'byte')} from the first wrong one on. A mistake could fit so few by chance, so none was tried.`,
        ]
      : [],
  );
  const searches = pieces.map((each, index) =>
    notes[index].length > 0 ? undefined : tiersOf(engine, each, notes[index]),
  );
  for (;;) {
    const tiers = searches.map((each) => each?.next().value);
    if (tiers.every((tier) => !tier) || tiers.some((tier) => tier?.length))
      return tiers.map((tier, index) => ({ suspects: tier ?? [], notes: notes[index] }));
  }
}

export const search = (engine: Engine, evidence: Evidence): Found => searchAll(engine, [evidence])[0];

export function causesOf(suspects: readonly Suspect[]): ModeCause[] {
  return suspects.flatMap(({ mistakes }, index) =>
    mistakes.map((mistake) => ({ ...mistake, explanation: index + 1 })),
  );
}

/** Null if there is no cause, or if they disagree. */
export function blameOf(causes: readonly ModeCause[]): Blame | null {
  return causes.length > 0 && causes.every(({ blame }) => blame === causes[0].blame) ? causes[0].blame : null;
}
