/** Finding the mistakes that reproduce a log. */
import { group, range } from 'd3-array';
import { isSame, toHex } from '../bits.ts';
import { STATE_BYTES } from '../engine/wasm.ts';
import type { Lab } from './lab.ts';
import { valueOf, type LineUp } from './line-up.ts';
import { usualMistakes } from './mistakes/catalogue.ts';
import { rising, type Mistake } from './mistakes/mistake.ts';
import { glimpse, partOf } from './reading.ts';
import { largeTableTypos, slipsIn, smallTableTypos } from './slips.ts';
import { follows, transitionsOf, type Transition } from './transitions.ts';

/** One mistake, or two that are both needed. */
export type Explanation = readonly Mistake[];

export interface Explained {
  readonly lineUp: LineUp;
  readonly explanations: readonly Explanation[];
}

const MOST_STARTS_FOR_SLIPS = 2;
const MOST_LINE_UPS_FOR_PAIRS = 2;
const MOST_SEEDS = 8;
const WRONG_STATES_SEEDED = 4;
const PROBED_STEPS = 128;

export function reproduces(explanation: Explanation, lineUp: LineUp): boolean {
  const { reading, truth, entries } = lineUp;
  const { lab, log } = reading;
  const later = entries.filter(({ slot }) => slot.position > truth.start);
  const stops = rising(later.map(({ slot }) => slot.position));
  const states = new Map(
    lab
      .run(explanation, truth.start, truth.state(truth.start), stops)
      .map((state, index) => [stops[index], state]),
  );
  return later.every((entry) => {
    const { index, slot } = entry;
    const state = states.get(slot.position);
    return state && !log.states[index].undriven && isSame(partOf(lab, state, slot), valueOf(lineUp, entry));
  });
}

const actsIn = ({ places }: Mistake, from: number, to: number): boolean =>
  places.some((position) => position <= to && (position > from || position + from === 0));

/** For each transition, the candidates that give its state. All start from one state, so a candidate is run once. */
function fitting(
  lab: Lab,
  base: Explanation,
  candidates: readonly Mistake[],
  transitions: readonly Transition[],
): Map<Transition, Mistake[]> {
  const [{ from, before }] = transitions;
  const stops = rising(transitions.map(({ slot }) => slot.position));
  const offsetOf = ({ slot, found }: Transition): number =>
    stops.indexOf(slot.position) * STATE_BYTES + (slot.part ?? 0) * found.length;
  const byOffset = [...group(transitions, offsetOf, ({ found }) => glimpse(found, 0))];
  const fits = new Map<Transition, Mistake[]>();
  for (const candidate of candidates) {
    if (!actsIn(candidate, from, stops[stops.length - 1])) continue;
    const states = lab.runMany([...base, candidate], from, [before], stops);
    for (const [offset, alike] of states.length > 0 ? byOffset : []) {
      for (const each of alike.get(glimpse(states, offset)) ?? []) {
        if (isSame(states.subarray(offset, offset + each.found.length), each.found))
          fits.set(each, [...(fits.get(each) ?? []), candidate]);
      }
    }
  }
  return fits;
}

/** Drops those that are the same mistake in other words: made in the same step, and alike on an unrelated input. */
function distinct(lab: Lab, explanations: readonly Explanation[]): Explanation[] {
  const probe = lab.experiment.input.map(
    (_, index) => (index * index * 29 + index * 83 + 7) & (index === lab.primitive.inputBits >> 3 ? 1 : 0xff),
  );
  const stops = range(1, Math.min(lab.last, PROBED_STEPS) + 1);
  const behaviours = group(explanations, (explanation) => {
    // A slip in one entry or wire may not show on the probe at all.
    const slips = explanation
      .filter(({ id }) => /^(entry|cells)/.test(id))
      .map(({ id }) => id.replace(':shared', ''));
    const isPlain = slips.length > 0 && explanation.length === 1 && !explanation[0].id.startsWith('cells');
    return isPlain
      ? slips[0]
      : explanation
          .map(({ step }) => step)
          .sort()
          .join() + toHex(lab.runMany(explanation, 0, [probe], stops));
  });
  return [...behaviours.values()].map(([first]) => first);
}

function firstWrong(lineUp: LineUp): Transition | undefined {
  for (const transition of transitionsOf(lineUp)) if (!transition.entry.isRight) return transition;
  return undefined;
}

type Suggest = (lineUp: LineUp, transition: Transition) => readonly Mistake[];

/** The first of the line-ups that one of the suggested mistakes explains. */
function explainBy(
  lab: Lab,
  lineUps: readonly LineUp[],
  suggest: Suggest,
  mostStarts = Infinity,
): Explained | undefined {
  const wrong = lineUps.flatMap((lineUp) => {
    const transition = firstWrong(lineUp);
    return transition && !transition.isUndriven ? { lineUp, transition } : [];
  });
  const starts = [...group(wrong, ({ transition: { from, before } }) => `${from} ${toHex(before)}`).values()];
  for (const alike of starts.slice(0, mostStarts)) {
    const fits = fitting(
      lab,
      [],
      suggest(alike[0].lineUp, alike[0].transition),
      alike.map(({ transition }) => transition),
    );
    for (const { lineUp, transition } of alike) {
      const explanations = (fits.get(transition) ?? [])
        .map((mistake) => [mistake])
        .filter((each) => reproduces(each, lineUp));
      if (explanations.length > 0) return { lineUp, explanations: distinct(lab, explanations) };
    }
  }
  return undefined;
}

function singlesFor(
  lab: Lab,
  base: Explanation,
  all: readonly Transition[],
  transition: Transition,
): Mistake[] {
  const among = (candidates: readonly Mistake[]): Mistake[] =>
    fitting(lab, base, candidates, [transition]).get(transition) ?? [];
  const usual = among(usualMistakes(lab));
  // What fits one state may be a coincidence of that round, so slips are looked for unless the step was seen alone.
  return usual.length > 0 && transition.slot.position > transition.from + 1
    ? usual
    : [...usual, ...among(slipsIn(lab, base, all, transition))];
}

/** One mistake accounts for some wrong state alone; the other for the first state that it leaves wrong. */
function pairsInTurn(lab: Lab, all: readonly Transition[], wrong: readonly Transition[]): Explanation[] {
  const tried = new Set<string>();
  for (const transition of wrong.slice(0, WRONG_STATES_SEEDED)) {
    const count = (seed: Mistake): number =>
      all.slice(0, 100).filter((each) => follows(lab, [seed], each)).length;
    const seeds = singlesFor(lab, [], all, transition).filter(({ id }) => !tried.has(id) && tried.add(id));
    const counts = new Map(seeds.map((seed) => [seed, count(seed)]));
    const best = seeds.sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0)).slice(0, MOST_SEEDS);
    const pairs = distinct(
      lab,
      best.map((seed) => [seed]),
    ).flatMap(([seed]) => {
      const next = all.find((each) => !follows(lab, [seed], each));
      const seconds = next ? singlesFor(lab, [seed], all, next) : [];
      return seconds
        .map((second) => [seed, second])
        .filter((pair) => all.every((each) => follows(lab, pair, each)));
    });
    if (pairs.length > 0) return pairs;
  }
  return [];
}

/** Both mistakes lie between two logged states. Each later one is run, in one go, on what every earlier one leaves. */
function pairsTogether(lab: Lab, transition: Transition): Explanation[] {
  const { from, before, slot, found } = transition;
  const spans = [...usualMistakes(lab), ...smallTableTypos(lab, transition)].flatMap((mistake) => {
    const inside = mistake.places.filter(
      (position) => position <= slot.position && (position > from || position + from === 0),
    );
    return inside.length > 0 ? { mistake, first: inside[0], last: inside[inside.length - 1] } : [];
  });
  return [...group(spans, ({ first }) => first)].flatMap(([first, seconds]) => {
    const earlier = spans
      .filter(({ last }) => last < first)
      .flatMap(({ mistake }) =>
        lab.run([mistake], from, before, [first - 1]).map((state) => ({ mistake, state })),
      );
    const [states, offset] = [earlier.map(({ state }) => state), (slot.part ?? 0) * found.length];
    return earlier.length === 0
      ? []
      : seconds.flatMap(({ mistake }) => {
          const ends = lab.runMany([mistake], first - 1, states, [slot.position]);
          const fits = (index: number): boolean =>
            ends[index * STATE_BYTES + offset] === found[0] &&
            isSame(ends.subarray(index * STATE_BYTES + offset).subarray(0, found.length), found);
          return earlier.filter((_, index) => fits(index)).map((each) => [each.mistake, mistake]);
        });
  });
}

/** A misread key acts both before and after the other mistake, so each such pair is run whole. */
function pairsWithKey(lab: Lab, transition: Transition): Explanation[] {
  const misreadings = usualMistakes(lab).filter(({ key }) => key);
  return usualMistakes(lab)
    .filter((other) => !other.key && actsIn(other, transition.from, transition.slot.position))
    .flatMap((other) =>
      misreadings.map((key) => [key, other]).filter((pair) => follows(lab, pair, transition)),
    );
}

function pairsFor(lab: Lab, lineUp: LineUp): Explained | undefined {
  const all = [...transitionsOf(lineUp)];
  const wrong = all.filter((each) => !follows(lab, [], each));
  const roundOf = (position: number): number => lab.steps[Math.min(position, lab.last) - 1].round;
  const isShort = ({ from, slot }: Transition): boolean => roundOf(slot.position) - roundOf(from + 1) < 2;
  // Two mistakes have far more ways to fit than one, so they must account for at least two wrong states.
  if (
    wrong.length < 2 ||
    lineUp.entries[lineUp.entries.length - 1].isRight ||
    !wrong.slice(0, WRONG_STATES_SEEDED).every(isShort) ||
    wrong.some(({ isUndriven }) => isUndriven)
  )
    return undefined;
  const checked = (pairs: readonly Explanation[]): Explanation[] =>
    pairs.filter((pair) => reproduces(pair, lineUp));
  let pairs = checked(pairsInTurn(lab, all, wrong));
  if (pairs.length === 0) pairs = checked(pairsTogether(lab, wrong[0]));
  if (pairs.length === 0) pairs = checked(pairsWithKey(lab, wrong[0]));
  const inOrder = pairs.map((pair) => pair.toSorted((a, b) => a.places[0] - b.places[0]));
  return pairs.length > 0 ? { lineUp, explanations: distinct(lab, inOrder) } : undefined;
}

export function explainByUsual(
  lab: Lab,
  lineUps: readonly LineUp[],
  isAllowed: (mistake: Mistake) => boolean = () => true,
  mostStarts?: number,
): Explained | undefined {
  return explainBy(lab, lineUps, () => usualMistakes(lab).filter(isAllowed), mostStarts);
}

/** Slips are tried only if the commoner explain nothing, and only on the likeliest line-ups. */
export function explainBySlips(lab: Lab, lineUps: readonly LineUp[]): Explained | undefined {
  const slips: Suggest = (lineUp, transition) => slipsIn(lab, [], [...transitionsOf(lineUp)], transition);
  return (
    explainBy(lab, lineUps, slips, MOST_STARTS_FOR_SLIPS) ??
    explainBy(lab, lineUps, (_, transition) => largeTableTypos(lab, [], transition), 1)
  );
}

export function explainByPairs(lab: Lab, lineUps: readonly LineUp[]): Explained | undefined {
  const whole = lineUps.filter((lineUp, index) => index === 0 || lineUp.fits);
  const unlike = group(
    whole,
    ({ reading, entries }) => `${reading.order.id} ${JSON.stringify(entries.slice(0, 4))}`,
  );
  for (const [lineUp] of [...unlike.values()].slice(0, MOST_LINE_UPS_FOR_PAIRS)) {
    const explained = pairsFor(lab, lineUp);
    if (explained) return explained;
  }
  return undefined;
}
