/** Giving each value of a log its place, under one set of assumptions. */
import type { Layout, Slot } from './layouts.ts';
import { fitsOrder, type Order } from './orders.ts';
import { partOf, type Reading, type Truth } from './reading.ts';

export interface Assumptions {
  readonly reading: Reading;
  readonly layout: Layout;
  readonly truth: Truth;
  /** The first value that belongs to the run. */
  readonly first: number;
  /** Whether a value that repeats the last is a step that changed nothing, or only printed again. */
  readonly keepsRepeats: boolean;
  /** What values are, as printed, that are known and are not states: the input, the key and so on. */
  readonly known: ReadonlyMap<string, string>;
}

export interface Entry {
  readonly index: number;
  readonly slot: Slot;
  readonly isRight: boolean;
}

export interface LineUp extends Assumptions {
  readonly entries: readonly Entry[];
  /** By index, what the values between the entries were taken for. */
  readonly others: ReadonlyMap<number, string>;
  /** How often a right value was found further on than the layout expects. */
  readonly jumps: number;
  /** The output is printed in this order, and the states in another. */
  readonly outputOrder?: Order;
  /** The first value that belongs to the run no more. */
  readonly end: number;
  /** The log ends where the layout does. */
  readonly fits: boolean;
}

export const THE_INPUT = 'the input';

/** After so many wrong values in a row, no later one will be right by chance, and reading them can wait. */
const MOST_WRONG_READ = 12;

function isOutput({ reading: { log }, first }: Assumptions, index: number): boolean {
  const { role, round, family } = log.hint(index);
  const isOneOfMany = (other: number): boolean =>
    other >= first &&
    other < log.states.length &&
    log.states[other].line !== log.states[index].line &&
    log.hint(other).family === family;
  return (
    role === 'output' &&
    round === undefined &&
    ![index - 2, index - 1, index + 1, index + 2].some(isOneOfMany)
  );
}

export function lineUp(assumptions: Assumptions): LineUp {
  const { reading, layout, truth, first, keepsRepeats, known } = assumptions;
  const { log, lab, order } = reading;
  const { slots, accepts } = layout;
  const entries: Entry[] = [];
  const others = new Map<number, string>();
  const hasHalves = log.states.slice(first, first + 8).some(({ continues }) => continues);
  let [cursor, jumps, wrongInARow, index, isCutShort] = [0, 0, 0, first, false];
  let outputOrder: Order | undefined;
  const isRightAt = (slot: Slot): boolean =>
    !log.states[index].undriven && truth.isAt(slot, reading.value(index, slot.position));

  function otherwise(): string | undefined {
    const { hex, continues } = log.states[index];
    const [last, what, { role }] = [entries.at(-1), known.get(hex), log.hint(index)];
    if (role === 'key' || role === 'aside') return role === 'key' ? 'the key' : 'not a state, by its label';
    const startsBranch = last && slots[cursor] && slots[cursor].position < last.slot.position;
    if (what && (what !== THE_INPUT || startsBranch || cursor >= slots.length)) return what;
    const isRepeatOf = (entry?: Entry): boolean => entry !== undefined && log.states[entry.index].hex === hex;
    const repeats = isRepeatOf(last) || (lab.primitive.parts !== undefined && isRepeatOf(entries.at(-2)));
    const isSecondHalf = continues && entries.at(-1)?.index === index - 1;
    return repeats && !isSecondHalf && (!keepsRepeats || cursor >= slots.length) ? 'a repeat' : undefined;
  }

  for (; index < log.states.length; index++) {
    if (!fitsOrder(order, log.states[index].hex)) {
      others.set(index, 'of another size');
      continue;
    }
    const hint = log.hint(index);
    const isLone = hasHalves && !log.states[index].continues && !log.states[index + 1]?.continues;
    const mustBeLast = !lab.isOpenEnded && (isLone || isOutput(assumptions, index));
    let next = cursor;
    while (next < slots.length && accepts && !accepts(hint, slots[next].position)) next++;
    // A label that fits no later step names one too many, unless it begins another run.
    const isExtra =
      next >= slots.length &&
      cursor < slots.length &&
      hint.steps.length > 0 &&
      hint.round !== undefined &&
      hint.round === log.hint(entries.at(-1)?.index ?? first).round;
    if (isExtra) next = cursor;
    const inTurn = next;
    if (mustBeLast && (isLone || !lab.primitive.parts || !hasHalves)) next = Math.max(next, slots.length - 1);
    const slot =
      mustBeLast && next >= slots.length - 1 && !(hasHalves && !isLone)
        ? { position: lab.last }
        : slots.at(next);
    const isRead = wrongInARow < MOST_WRONG_READ;
    let place = slot && isRead && isRightAt(slot) ? next : undefined;
    if (place === undefined) {
      const isLastOne = mustBeLast || !slot || slot.position === lab.last;
      const isAgain = entries.at(-1)?.slot.position === lab.last;
      const output = isAgain
        ? reading.value(entries[entries.length - 1].index, lab.last)
        : truth.state(lab.last);
      const ownOrder = isLastOne && entries.length > 0 ? reading.orderGiving(index, output) : undefined;
      if (ownOrder && ownOrder !== order) {
        outputOrder = ownOrder;
        if (isAgain) others.set(index, 'the output again');
        else entries.push({ index, slot: { position: lab.last }, isRight: true });
        cursor = slots.length;
        continue;
      }
      const other = otherwise();
      const endsEarly = other === 'a repeat' && mustBeLast && entries.at(-1)?.slot.position !== lab.last;
      if (other && !endsEarly) {
        others.set(index, other);
        continue;
      }
      if (!slot) break;
      if (isRead && !mustBeLast && truth.mayHave(reading.value(index, slot.position))) {
        const ahead = slots.findIndex(
          (each, at) => at > next && each.position !== slot.position && isRightAt(each),
        );
        if (ahead >= 0) [place, jumps] = [ahead, jumps + 1];
      }
    }
    if (!slot) break;
    entries.push({
      index,
      slot: place === undefined || place === next ? slot : slots[place],
      isRight: place !== undefined,
    });
    isCutShort ||= next > inTurn;
    wrongInARow = place === undefined ? wrongInARow + 1 : 0;
    cursor = (place ?? next) + 1;
  }
  const isPast = (slot?: Slot): boolean => slot === undefined || slot.position > lab.usualEnd;
  const endsWell = isPast(slots.at(cursor)) && !isPast(entries.at(-1)?.slot);
  return {
    reading,
    layout,
    truth,
    first,
    keepsRepeats,
    known,
    entries,
    others,
    jumps,
    outputOrder,
    end: index,
    fits: endsWell && !isCutShort && index === log.states.length,
  };
}

export const isClean = ({ entries }: LineUp): boolean => entries.every(({ isRight }) => isRight);

/** An entry's canonical bytes, whichever order it was printed in. */
export function valueOf({ reading, truth }: LineUp, { index, slot, isRight }: Entry): Uint8Array {
  return isRight
    ? partOf(reading.lab, truth.state(slot.position), slot)
    : reading.value(index, slot.position);
}
