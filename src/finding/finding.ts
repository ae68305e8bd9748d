/** From a diagnosis to what a link holds, and from that to what the page shows. */
import { range } from 'd3-array';
import { fromHex, packBits, toHex } from '../bits.ts';
import type { Cause, Diagnosis, Difference } from '../diagnosis/diagnosis.ts';
import { Lab } from '../diagnosis/lab.ts';
import { mistakesOf } from '../diagnosis/mistakes/catalogue.ts';
import type { Mistake } from '../diagnosis/mistakes/mistake.ts';
import { causesOf, differenceAt, summaryOf } from '../diagnosis/difference.ts';
import { FieldError, inField } from '../errors.ts';
import { changeExperiment, type Experiment } from '../experiment/experiment.ts';
import { readPosition } from '../experiment/fields.ts';
import type { DebugView, Finding } from '../links/debug-view.ts';

/** One way to explain a log: a mistake, or two together. */
export interface Explained {
  readonly id: string;
  readonly texts: readonly string[];
  readonly link?: string;
  /** Whether it gives the state that was found; absent if that cannot be tried. */
  readonly gives?: boolean;
}

export interface OpenFinding {
  readonly lab: Lab;
  readonly position: number;
  readonly summary: string;
  readonly difference: Difference;
  readonly start: NonNullable<Finding['start']>;
  readonly expected: Uint8Array;
  readonly found: Uint8Array;
  readonly undriven: Uint8Array;
  /** The only part of the state that was logged, by its place among the parts. */
  readonly part?: number;
  readonly explanations: readonly Explained[];
}

/** Where no state is trusted but a logged one, mistakes are tried from there. */
function startOf(lab: Lab, diagnosis: Diagnosis, position: number, expected: Uint8Array): Finding['start'] {
  const { circuit, input } = lab.experiment;
  const given = diagnosis.states.findLast(({ standing, at }) => standing === 'given' && at !== 'input');
  const from = given?.at === undefined ? 0 : readPosition(circuit, given.at);
  if (from === 0 && diagnosis.input !== null) return undefined;
  const state = (
    diagnosis.input === null ? lab.run([], position, expected, [from]) : lab.run([], 0, input, [from])
  ).at(0);
  // Orthros's sum cannot be undone, and then the expected state has to stand for itself.
  return state ? { position: from, state } : { position, state: expected };
}

/** `design` has the variant that the log was held against. */
export function viewOfDiagnosis(design: Experiment, diagnosis: Diagnosis): DebugView {
  const { input, key, rounds, inputFrom, firstDifference, states } = diagnosis;
  const experiment = changeExperiment(design, {
    input: input === null ? new Uint8Array(design.input.length) : fromHex(input),
    key: fromHex(key),
    rounds,
  });
  const view: DebugView = { view: 'debug', experiment, inputFrom };
  if (!firstDifference) return view;
  const { circuit, primitive } = experiment;
  const at = `${firstDifference.round}.${firstDifference.step}`;
  const position = readPosition(circuit, at);
  const undriven = new Uint8Array(circuit.widthAt(position));
  for (const bit of firstDifference.undriven) undriven[bit] = 1;
  const parts = new Set(states.filter((each) => each.at === at).map(({ part }) => part));
  const finding: Finding = {
    position,
    found: fromHex(firstDifference.found),
    undriven: firstDifference.undriven.length > 0 ? packBits(undriven, primitive.bitOrder) : undefined,
    part: primitive.parts?.find(({ name }) => parts.size === 1 && parts.has(name))?.id,
    start: startOf(new Lab(experiment), diagnosis, position, fromHex(firstDifference.expected)),
    causes: [...new Set(diagnosis.causes.map(({ id }) => id))],
  };
  return { ...view, finding };
}

/** Recomputes what a link leaves out. Throws a FieldError if a cause means nothing, or nothing is wrong. */
export function openFinding({ experiment, inputFrom }: DebugView, finding: Finding): OpenFinding {
  const lab = new Lab(experiment);
  const { position, found, undriven = new Uint8Array(found.length) } = finding;
  const { start = { position: 0, state: experiment.input } } = finding;
  const canRun = start.position < position;
  const stateWith = (mistakes: readonly Mistake[]): Uint8Array | undefined =>
    lab.run(mistakes, start.position, start.state, [position]).at(0);
  const expected = (canRun && stateWith([])) || start.state;
  if (toHex(found) === toHex(expected) && !undriven.some(Boolean))
    throw new FieldError('found', 'It is the right state, so nothing is wrong.');
  const difference = differenceAt(lab, position, expected, found, undriven, 0);
  const part = lab.primitive.parts?.find(({ id }) => id === finding.part);
  const logged = part
    ? range(part.first, part.first + part.width)
    : range(experiment.circuit.widthAt(position));
  const driven = logged.filter((bit) => !lab.bitOf(undriven, bit));
  const explain = (id: string): Explained => {
    const mistakes = inField('cause', () => mistakesOf(lab, id));
    const faulty = canRun ? stateWith(mistakes) : undefined;
    const input = inputFrom === 'unknown' ? undefined : experiment.input;
    const [{ link }]: Cause[] = causesOf(lab, [mistakes], input, position);
    const gives =
      faulty !== undefined && driven.every((bit) => lab.bitOf(faulty, bit) === lab.bitOf(found, bit));
    return { id, texts: mistakes.map(({ text }) => text), link, gives: canRun ? gives : undefined };
  };
  return {
    ...{ lab, position, difference, start, expected, found, undriven },
    summary: summaryOf(lab, difference),
    part: part && lab.primitive.parts?.indexOf(part),
    explanations: finding.causes.map(explain),
  };
}

export interface WatchedState {
  readonly position: number;
  readonly right: Uint8Array;
  readonly faulty: Uint8Array;
  readonly differing: readonly number[];
}

/** The right run and the faulty one at every position that a log could have, from the start and as far as the faulty one goes. */
export function watch({ lab, start, position }: OpenFinding, id: string): WatchedState[] {
  const mistakes = mistakesOf(lab, id);
  const run = (some: readonly Mistake[], last: number): Uint8Array[] =>
    lab.run(some, start.position, start.state, range(start.position + 1, last + 1));
  const whole = run(mistakes, lab.last);
  const later = whole.length > 0 ? whole : run(mistakes, position);
  const misread = (state: Uint8Array, { input }: Mistake): Uint8Array => input?.(state) ?? state;
  const rights = [start.state, ...run([], lab.last)];
  const states = [start.position === 0 ? mistakes.reduce(misread, start.state) : start.state, ...later].map(
    (faulty, index) => {
      const [right, here] = [rights[index], start.position + index];
      const differs = (bit: number): boolean => lab.bitOf(right, bit) !== lab.bitOf(faulty, bit);
      const differing = range(lab.experiment.circuit.widthAt(here)).filter(differs);
      return { position: here, right, faulty, differing };
    },
  );
  return states.filter((each) => lab.isLoggable(each.position));
}
