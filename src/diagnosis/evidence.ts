/** How well a line-up is supported. The unit is one state that is exactly right, which chance never gives. */
import { max } from 'd3-array';
import { isSame } from '../bits.ts';
import { THE_INPUT, type Entry, type LineUp } from './line-up.ts';
import { ordersOf, setsSpareBits } from './orders.ts';
import { glimpse, ONES, type Reading } from './reading.ts';
import { outcomeOf, transitionsOf } from './transitions.ts';

export interface Scored {
  readonly lineUp: LineUp;
  /** From the values alone. */
  readonly evidence: number;
  /** With what is usual and what the labels say. */
  readonly score: number;
}

const WRONG_STATES_WEIGHED = 4;
/** Thousands of line-ups are weighed, so some come this close by luck. */
const SIGMAS = 4;

/** 1 if they are equal, and 0 if they are no closer than any two states of their weights. */
function likeness(a: Uint8Array, b: Uint8Array): number {
  let [distance, onesOfA, onesOfB] = [0, 0, 0];
  a.forEach((byte, index) => {
    distance += ONES[byte ^ b[index]];
    onesOfA += ONES[byte];
    onesOfB += ONES[b[index]];
  });
  const byChance = onesOfA + onesOfB - (2 * onesOfA * onesOfB) / (8 * a.length);
  const beyondChance = byChance - SIGMAS * Math.sqrt(byChance / 2);
  return distance === 0 ? 1 : distance < beyondChance ? 0.8 * (1 - distance / beyondChance) : 0;
}

function skippedPenalty({ reading: { log }, first, known }: LineUp): number {
  let [skipped, hasEcho] = [0, false];
  for (let index = first - 1; index >= Math.max(0, first - 3) && !hasEcho; index--) {
    const what = known.get(log.states[index].hex);
    hasEcho = what === THE_INPUT && !log.isBlank(index);
    skipped += Number(!what && !log.isBlank(index) && !log.hint(index).role);
  }
  return hasEcho && skipped === 0 ? -0.3 : 0.6 * Math.min(2, skipped);
}

export function scoreOf(lineUp: LineUp): Scored {
  const { reading, truth, entries, layout, jumps, fits, end, keepsRepeats } = lineUp;
  const { lab, log, order } = reading;
  // A state that merely equals the start, or the one before, shows little.
  const isNews = ({ slot: { position }, isRight }: Entry): boolean =>
    isRight && position > truth.start && !isSame(truth.state(position), truth.state(position - 1));
  const evidence = entries.filter(isNews).length;
  const rank = ordersOf(lab.primitive).indexOf(order);
  // One long run of digits is as likely bytes as a number, so only words speak for an order.
  const isNatural = order.entryBits <= 64 && order.entryBits === log.states[entries[0].index].entryBits;
  const firstHint = log.hint(truth.from === 'log' ? lineUp.first - 1 : entries[0].index);
  const isMislabelled =
    truth.from === 'log' && (firstHint.steps.length > 0 || (firstHint.round ?? 0) > 0) && !firstHint.isBefore;
  const startsOnInput =
    !entries[0].isRight && lineUp.known.get(log.states[entries[0].index].hex) === THE_INPUT;
  const prior =
    layout.prior +
    (fits ? 0.6 : end < log.states.length ? -0.5 : 0) -
    0.5 * jumps -
    rank / 500 +
    (isNatural ? 0.02 : 0) -
    (lab.primitive.inputBits % 8 !== 0 && setsSpareBits(order, log.states[entries[0].index].hex) ? 0.3 : 0) -
    (keepsRepeats ? 0.01 : 0) -
    (lineUp.outputOrder && entries.at(-1)?.isRight && evidence < 2 ? 1 : 0) -
    (startsOnInput ? (firstHint.role === 'input' ? 5 : 1) : 0) -
    (truth.from === 'log' ? 0 : skippedPenalty(lineUp)) -
    (truth.from === 'inverted' || isMislabelled ? 0.4 : 0);
  return { lineUp, evidence, score: evidence + prior };
}

const weights = new WeakMap<Reading, Map<string, number>>();

/** Adds what the first wrong states say: one that follows from the state before it, or nearly, is in its place. */
export function weighedFurther(candidates: readonly Scored[], bestElsewhere = 0): Scored[] {
  const least =
    Math.max(bestElsewhere, max(candidates, ({ score }) => score) ?? 0) - WRONG_STATES_WEIGHED - 1.5;
  const weighed = (candidate: Scored): Scored => {
    const { lineUp, evidence, score } = candidate;
    if (score < least || lineUp.entries.every(({ isRight }) => isRight)) return candidate;
    const known = weights.get(lineUp.reading) ?? new Map<string, number>();
    weights.set(lineUp.reading, known);
    let [more, count] = [0, 0];
    for (const transition of transitionsOf(lineUp)) {
      const { entry, slot, from, before, found } = transition;
      if (entry.isRight) continue;
      const key = [
        entry.index,
        from,
        slot.position,
        slot.part,
        glimpse(before, (slot.part ?? 0) * (before.length - found.length)),
        before[1],
      ].join();
      const weight =
        known.get(key) ??
        (from === slot.position
          ? 0
          : likeness(outcomeOf(lineUp.reading.lab, [], transition) ?? found, found));
      known.set(key, weight);
      more += weight;
      // Runs over several rounds are costly, and if two say nothing the rest will not either.
      if (++count === WRONG_STATES_WEIGHED || (count === 2 && more === 0 && slot.position - from > 2)) break;
    }
    return { lineUp, evidence: evidence + more, score: score + more };
  };
  return candidates.map(weighed);
}
