/** Each logged state beside the log's own previous one, so that it can be judged in itself. */
import { isSame } from '../bits.ts';
import type { Lab } from './lab.ts';
import type { Slot } from './layouts.ts';
import { valueOf, type Entry, type LineUp } from './line-up.ts';
import type { Mistake } from './mistakes/mistake.ts';
import { partOf } from './reading.ts';

export interface Transition {
  readonly entry: Entry;
  readonly slot: Slot;
  readonly from: number;
  /** A whole state, of which only the slot's part need be known. */
  readonly before: Uint8Array;
  /** The slot's part alone. */
  readonly found: Uint8Array;
  readonly isUndriven: boolean;
}

/** Lazily, since ranking needs only the first few. The state that the truth starts from is not among them. */
export function* transitionsOf(lineUp: LineUp): Generator<Transition> {
  const { reading, truth, entries } = lineUp;
  const { lab, log } = reading;
  const partCount = lab.primitive.parts?.length ?? 1;
  const origin = { from: truth.start, before: truth.state(truth.start) };
  const held = new Array<typeof origin>(partCount).fill(origin);
  for (const entry of entries) {
    const { index, slot } = entry;
    if (slot.position <= truth.start) continue;
    const found = valueOf(lineUp, entry);
    // A sum needs all the parts at one position.
    const isTogether = held.every(({ from }) => from === held[0].from);
    let start = slot.part !== undefined ? held[slot.part] : isTogether ? held[0] : origin;
    if (slot.part === undefined && partCount > 1 && start !== origin) {
      const before = new Uint8Array(start.before.length);
      held.forEach((each, part) =>
        before.set(partOf(lab, each.before, { ...slot, part }), part * found.length),
      );
      start = { from: start.from, before };
    }
    const isUndriven = log.states[index].undriven !== undefined;
    yield { entry, slot, ...start, found, isUndriven };
    if (isUndriven) continue;
    const before = new Uint8Array(lab.byteLengthAt(slot.position));
    before.set(found, (slot.part ?? 0) * found.length);
    if (slot.part === undefined) held.fill({ from: slot.position, before });
    else held[slot.part] = { from: slot.position, before };
  }
}

/** What the log's previous state leads to, with those mistakes. */
export function outcomeOf(
  lab: Lab,
  mistakes: readonly Mistake[],
  { from, before, slot }: Transition,
): Uint8Array | undefined {
  const state = lab.run(mistakes, from, before, [slot.position]).at(0);
  return state && partOf(lab, state, slot);
}

export function follows(lab: Lab, mistakes: readonly Mistake[], transition: Transition): boolean {
  return !transition.isUndriven && isSame(outcomeOf(lab, mistakes, transition), transition.found);
}
