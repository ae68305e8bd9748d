/** A judgement, as the plain JSON that the library, the CLI and the page all give. */
import { range } from 'd3-array';
import { toHex } from '../bits.ts';
import { ifValid } from '../errors.ts';
import { changeExperiment } from '../experiment/experiment.ts';
import { writeLink } from '../links/link.ts';
import { matchingPosition, openStepView } from '../links/step-view.ts';
import type { Listing, Printed } from '../logs/printed.ts';
import { counted } from '../words.ts';
import type { Cause, Diagnosis, Difference, LoggedState } from './diagnosis.ts';
import type { Judgement } from './judge.ts';
import type { Lab } from './lab.ts';
import { layoutsOf } from './layouts.ts';
import { isClean, THE_INPUT, type LineUp } from './line-up.ts';
import { inputOf, MOST_EXPLANATIONS, notesOn, type KeySource } from './notes.ts';
import { fitsOrder, ordersOf, printedHex, readPrinted } from './orders.ts';
import type { Explanation } from './search.ts';
import { follows, transitionsOf, type Transition } from './transitions.ts';
import { adviceOn, nameBits, placeName, stepVerdict } from './wording.ts';

/** Of the values outside the run that was checked. */
const MOST_MARKED = 500;

export interface Circumstances {
  readonly listings: readonly Listing[];
  readonly keyFrom: KeySource;
  /** The order that a strict check insists on. */
  readonly strictOrder?: string;
}

export function differenceAt(
  lab: Lab,
  position: number,
  expected: Uint8Array,
  found: Uint8Array,
  undriven: Uint8Array,
  line: number,
): Difference {
  const all = range(lab.experiment.circuit.widthAt(position));
  const isUndriven = (bit: number): boolean => lab.bitOf(undriven, bit) === 1;
  const bits = all.filter((bit) => isUndriven(bit) || lab.bitOf(expected, bit) !== lab.bitOf(found, bit));
  const { round, id } = lab.steps[position - 1];
  return {
    round,
    step: id,
    bits,
    undriven: all.filter(isUndriven),
    where: nameBits(lab, bits, position),
    expected: toHex(expected),
    found: toHex(found),
    line,
  };
}

/** Both branches, if both are logged there. */
function firstDifferenceOf(
  { reading, truth, entries }: LineUp,
  { slot: { position }, entry }: Transition,
): Difference {
  const { lab, log, order } = reading;
  const expected = truth.state(position);
  const [found, undriven] = [expected.slice(), new Uint8Array(expected.length)];
  for (const { index, slot } of entries.filter((each) => each.slot.position === position && !each.isRight)) {
    const [bytes, mask] = [reading.value(index, position), log.states[index].undriven];
    found.set(bytes, (slot.part ?? 0) * bytes.length);
    if (mask)
      undriven.set(readPrinted(order, lab.experiment, position, mask), (slot.part ?? 0) * bytes.length);
  }
  return differenceAt(lab, position, expected, found, undriven, log.states[entry.index].line);
}

/** The step view can show what is made of skipped steps and other amounts or tables. */
function whatIfLink(
  lab: Lab,
  explanation: Explanation,
  input: Uint8Array | undefined,
  position: number,
): string | undefined {
  const alters = (name: string): boolean =>
    lab.primitive.alteringParameters.some((each) => each.name === name);
  if (
    !input ||
    !explanation.every(({ skip, params }) => skip ?? (params && Object.keys(params).every(alters)))
  )
    return undefined;
  return ifValid(() => {
    const params = Object.fromEntries(explanation.flatMap((each) => Object.entries(each.params ?? {})));
    const skip = [...lab.experiment.skip, ...explanation.flatMap((each) => each.skip ?? [])];
    const faulty = changeExperiment(lab.experiment, { input, params, skip });
    const first = Math.min(position, ...explanation.map(({ places }) => places[0]));
    return writeLink({ ...openStepView(faulty), position: matchingPosition(lab.experiment, first, faulty) });
  });
}

export function causesOf(
  lab: Lab,
  explanations: readonly Explanation[],
  input: Uint8Array | undefined,
  position: number,
): Cause[] {
  return explanations.slice(0, MOST_EXPLANATIONS).flatMap((explanation, index) => {
    const link = whatIfLink(lab, explanation, input, position);
    return explanation.map(({ step, text }, own) => ({
      step,
      text: explanation.length > 1 ? `${text} (together with: ${explanation[1 - own].text})` : text,
      explanation: index + 1,
      id: explanation.map(({ id }) => id).join('+'),
      ...(link && { link }),
    }));
  });
}

export function summaryOf(lab: Lab, { round, step, bits, undriven, where }: Difference): string {
  const what = undriven.length === bits.length ? 'undriven' : 'wrong';
  const count =
    bits.length === 1
      ? `${where} is ${what}`
      : `${counted(bits.length, 'bit')} are ${what}${where.endsWith(' bits') ? '' : `, in ${where}`}`;
  return `The first wrong state is in ${placeName(lab, lab.positionsOf(`${round}.${step}`)[0])}: ${count}.`;
}

function statesOf(lineUp: LineUp, wrong: ReadonlySet<Transition>): [Printed, LoggedState][] {
  const { reading, truth, entries, others, first, end, known } = lineUp;
  const { lab, log } = reading;
  const [placed, wrongIndices] = [
    new Map(entries.map((entry) => [entry.index, entry])),
    new Set([...wrong].map(({ entry }) => entry.index)),
  ];
  const outputs = new Set(
    ordersOf(lab.primitive).map((order) =>
      printedHex(order, lab.experiment, lab.last, truth.state(lab.last)),
    ),
  );
  const marking = (index: number): LoggedState => {
    const { line, start, end: textEnd, hex } = log.states[index];
    const [place, entry] = [{ line, start, end: textEnd }, placed.get(index)];
    if (entry) {
      const { slot, isRight } = entry;
      const standing =
        slot.position <= truth.start
          ? 'given'
          : isRight
            ? 'right'
            : wrongIndices.has(index)
              ? 'wrong'
              : 'follows';
      const part = slot.part === undefined ? undefined : lab.primitive.parts?.[slot.part].name;
      return {
        ...place,
        standing,
        at: lab.experiment.circuit.labelAt(slot.position),
        ...(part && { part }),
      };
    }
    const role = log.hint(index).role;
    const note =
      others.get(index) ??
      known.get(hex) ??
      (outputs.has(hex)
        ? 'the output again'
        : log.isBlank(index)
          ? 'a reset'
          : role === 'key'
            ? 'the key'
            : undefined);
    if (note === THE_INPUT && index < first) return { ...place, standing: 'given', at: 'input' };
    return note ? { ...place, standing: 'other', note } : { ...place, standing: 'unchecked' };
  };
  const near = range(Math.max(0, first - MOST_MARKED), Math.min(log.states.length, end + MOST_MARKED));
  return near.map((index) => [log.states[index], marking(index)]);
}

/** Each value as the run that it belongs to takes it. Only the last run can be wrong. */
function statesOfAll(runs: readonly Judgement[], wrong: ReadonlySet<Transition>): LoggedState[] {
  const marked = new Map<Printed, LoggedState>();
  for (const { lineUp } of runs) {
    for (const [printed, state] of statesOf(lineUp, isClean(lineUp) ? new Set() : wrong)) {
      if (!marked.has(printed) || (state.standing !== 'unchecked' && !marked.get(printed)?.at))
        marked.set(printed, state);
    }
  }
  return [...marked.values()];
}

/** About the run that is wrong, or else about the first. */
export function reportOn(runs: readonly Judgement[], circumstances: Circumstances): Diagnosis {
  const judgement = runs.find((run) => !isClean(run.lineUp)) ?? runs[0];
  const stateCount = runs[0].lineUp.reading.log.states.length;
  const { lineUp, explanations } = judgement;
  const { reading, truth, entries, layout, first, end } = lineUp;
  const { lab, log, order } = reading;
  const transitions = [...transitionsOf(lineUp)];
  const firstWrong = transitions
    .filter(({ entry }) => !entry.isRight)
    .sort((a, b) => a.slot.position - b.slot.position)
    .at(0);
  const wrong = new Set(transitions.filter((each) => !each.entry.isRight && !follows(lab, [], each)));
  const difference = firstWrong ? firstDifferenceOf(lineUp, firstWrong) : null;
  const reached = Math.max(...entries.map(({ slot }) => slot.position));
  const endsEarly = reached < lab.usualEnd;
  const [input, states] = [inputOf(lineUp), statesOfAll(runs, wrong)];
  const { strictOrder = order.id } = circumstances;
  const objections =
    circumstances.strictOrder === undefined
      ? []
      : [
          endsEarly && 'it ends early',
          strictOrder !== order.id && `its order is ${order.id}, not ${strictOrder}`,
          truth.from === 'inverted' && 'its first state went unchecked',
          log.listing.problems.length > 0 && 'some of it could not be read',
          states.some(({ standing }) => standing === 'unchecked') && 'some of its values went unchecked',
          lineUp.outputOrder &&
            lineUp.outputOrder.id !== 'bytes' &&
            `its output is in the order ${lineUp.outputOrder.id}`,
        ].filter(Boolean);
  const checked =
    transitions.length === 1
      ? 'The one state checked is'
      : `All ${transitions.length.toLocaleString('en')} states checked are`;
  const inOrder =
    order === ordersOf(lab.primitive)[0] ? '' : `, but printed in another order: as ${order.name}`;
  const matching = `${checked} right${endsEarly ? ` through ${placeName(lab, reached)}` : ''}${inOrder}.`;
  const { hex, entryBits } = log.states[entries[0].index];
  const named = ({ id, name }: { id: string; name: string }): { id: string; name: string } => ({ id, name });
  return {
    verdict: difference || objections.length > 0 ? 'mismatch' : 'match',
    summary: difference
      ? summaryOf(lab, difference)
      : objections.length > 0
        ? `The log fails the strict check: ${objections.join('; ')}. ${matching}`
        : matching,
    reading: `${counted(entries.length, 'value')} (${log.listing.description}), ${layout.name}; as ${order.name}.`,
    firstDifference: difference,
    causes: causesOf(lab, explanations, input, firstWrong?.slot.position ?? 0),
    checkedThrough: lab.experiment.circuit.labelAt(reached),
    notes: notesOn(runs, judgement, states, circumstances.keyFrom),
    stepVerdict: stepVerdict(lab, transitions, wrong),
    advice:
      firstWrong && explanations.length === 0
        ? adviceOn(lab, firstWrong, judgement.isSupported || truth.from === 'given' ? input : undefined)
        : null,
    input: input ? toHex(input) : null,
    inputFrom: input ? truth.from : 'unknown',
    key: toHex(lab.experiment.key),
    rounds: lab.isOpenEnded ? lab.steps[Math.max(reached, lab.usualEnd) - 1].round : lab.experiment.rounds,
    chosen: { signal: log.listing.name, order: order.id, layout: layout.id },
    choices: {
      signal: circumstances.listings.map(({ name, description }) => ({ id: name, name: description })),
      order: ordersOf(lab.primitive)
        .filter((each) => fitsOrder(each, hex))
        .map(named),
      layout: layoutsOf(
        lab,
        range(first, Math.min(end, first + MOST_MARKED)).map((index) => log.hint(index)),
      ).map(named),
    },
    entryBits,
    states,
    stateCount,
  };
}
