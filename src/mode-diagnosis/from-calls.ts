/** Diagnosing a log of the states around each call of the primitive. */
import { bitsBetween, fromHex, toHex } from '../bits.ts';
import { Construction } from '../construction/construction.ts';
import { inputLabel } from '../construction/words.ts';
import { mistakesOf } from '../diagnosis/mistakes/catalogue.ts';
import type { Engine } from '../engine/engine.ts';
import type { Scheme } from '../engine/scheme.ts';
import { InputError } from '../errors.ts';
import { changeExperiment, type Experiment } from '../experiment/experiment.ts';
import { writeLink } from '../links/link.ts';
import { openStepView } from '../links/step-view.ts';
import type { ModeExperiment } from '../modes/mode-experiment.ts';
import { counted } from '../words.ts';
import type { CallLog, Scored } from './call-log.ts';
import { judgeLog, type CallVerdict, type LoggedCall } from './call-verdict.ts';
import { callsOf, stageOfCall, type Call } from './calls.ts';
import type { ModeDiagnosis, ModeDifference } from './mode-diagnosis.ts';
import { isInCircuit, labsOf, suspectOf } from './primitive-suspects.ts';
import { adviceToLog, causeSentence, flagsOf, linkTo, NOTHING_FOUND, printStatement } from './report.ts';
import { blameOf, causesOf, fitting, search, type Evidence } from './search.ts';
import { outcomeOf, type Outcome, type Suspect } from './suspect.ts';

/** A reading that scores no further than this below the best may still be the one that a cause bears out. */
const RIVAL_MARGIN = 2;

function readingOf({ states: { listing, order }, layout, preamble }: CallLog): string {
  const skipped =
    preamble > 0
      ? ` The first ${preamble === 1 ? 'value is' : `${preamble} are`} zero or an input, and not a call’s.`
      : '';
  return `${counted(listing.states.length, 'value')}, each ${listing.description}, as ${layout.name}. Order: ${order.name}.${skipped}`;
}

/** The first of the readings in which a run gives every state. */
function readingThatFits(logs: readonly CallLog[], { run, output }: Outcome): CallLog | undefined {
  const calls = callsOf(run, Math.max(...logs.map(({ length }) => length)));
  return logs.find((log) => log.firstWrong(calls, output) === undefined);
}

/** `logs` are readings in which the right run fails, the best first. */
function evidenceOf(right: Outcome, logs: readonly CallLog[], calls: readonly Call[]): Evidence {
  const { experiment } = right.run;
  const [best] = logs;
  const wrongEntry = best.firstWrong(calls, right.output) ?? 0;
  const { blame, areCallsRight } = judgeLog(experiment, best, calls, wrongEntry);
  return {
    scheme: experiment.scheme,
    experiments: [experiment],
    needsEvents: true,
    callCount: calls.length,
    circuitCallCount: calls.length,
    tellingBytes: Infinity,
    clearsPrimitive: blame === 'mode' && areCallsRight,
    isReproducedBy: (runner) => readingThatFits(logs, runner(experiment)) !== undefined,
    isAdvancedBy(runner) {
      const { run, output } = runner(experiment);
      return (best.firstWrong(callsOf(run), output) ?? Infinity) > wrongEntry;
    },
  };
}

/** The ids of the causes that would make the primitive give this result. */
type ExplainCall = (call: Experiment, result: Uint8Array) => Promise<string[]>;

async function handOver(
  scheme: Scheme,
  { variant, before, key, after }: LoggedCall,
  explain: ExplainCall,
): Promise<{ suspects: Suspect[]; link: string }> {
  const lab = labsOf(scheme)[variant];
  const experiment = changeExperiment(lab.experiment, { input: before, key });
  if (experiment.inverse) return { suspects: [], link: writeLink(openStepView(experiment)) };
  const causes = await explain(experiment, after);
  const explanations = causes.map((id) => mistakesOf(lab, id));
  return {
    suspects: explanations
      .filter((each) => each.every(isInCircuit))
      .map((each) => suspectOf(scheme, lab, each)),
    link: writeLink({
      view: 'debug',
      experiment,
      inputFrom: 'given',
      finding: { position: lab.last, found: after, causes },
    }),
  };
}

function differenceAt(scheme: Scheme, log: CallLog, calls: readonly Call[], entry: number): ModeDifference {
  const { call, moment } = log.placeOf(entry);
  const printed = log.printed(entry);
  const [found, expected] = [
    log.stateAt(call, moment) ?? fromHex(printed.hex),
    calls.at(call)?.[moment] ?? new Uint8Array(),
  ];
  const noun = scheme.primitive.keyBits > 0 ? 'block' : 'state';
  const places = {
    key: 'the key of',
    before: `the ${noun} before`,
    after: `the ${noun} after`,
    settled: `the ${scheme.taps ? 'state' : 'value'} after`,
  };
  const last =
    moment === 'after' && call < calls.length ? labsOf(scheme)[calls[call].variant].steps.at(-1) : undefined;
  return {
    round: last?.round ?? null,
    step: last?.id ?? null,
    bits: bitsBetween(expected, found),
    where:
      call < calls.length
        ? `${places[moment]} call ${call + 1}`
        : `a value after the last of the ${counted(calls.length, 'call')}`,
    expected: toHex(expected),
    found: toHex(found),
    line: printed.line,
    call: call + 1,
  };
}

function rightLog(right: Outcome, log: CallLog, callCount: number, isStrict: boolean): ModeDiagnosis {
  const { experiment } = right.run;
  const covered = Math.min(callCount, Math.floor(log.length / log.layout.moments.length));
  const isReordered = log.states.order.id !== 'bytes';
  return {
    ...NOTHING_FOUND,
    verdict: isStrict && (covered < callCount || isReordered) ? 'mismatch' : 'match',
    scheme: experiment.scheme.id,
    form: 'calls',
    summary: `Every logged state is right for ${experiment.scheme.name}${covered < callCount ? `, but the log ends after ${covered} of the ${counted(callCount, 'call')}` : ''}.`,
    reading: readingOf(log),
    notes: [
      ...(isReordered ? [`The states are printed as ${log.states.order.name}.`] : []),
      ...(log.length > callCount * log.layout.moments.length
        ? []
        : ['Only the states were checked. To check what is read out of them, give the output.']),
      ...log.states.listing.problems.slice(0, 3),
    ],
    link: linkTo(experiment),
  };
}

function adviceOn(
  experiment: ModeExperiment,
  { blame, wrongCall }: CallVerdict,
  call: number,
): ModeDiagnosis['advice'] {
  const { primitive } = experiment.scheme;
  if (wrongCall) {
    const { params, rounds } = experiment.scheme.variants[wrongCall.variant];
    const flags = [
      `--input ${toHex(wrongCall.before)}`,
      ...(primitive.keyBits > 0 ? [`--key ${toHex(wrongCall.key)}`] : []),
      ...Object.entries(params).map(([name, value]) => `--param ${name}=${value}`),
      ...(rounds ? [`--rounds ${rounds}`] : []),
    ];
    const text = `Print the state after every step of call ${wrongCall.call + 1}, and diagnose that as a log of ${primitive.id}.`;
    return { text, input: flags.join(' '), code: printStatement(primitive, 'state', 'state') };
  }
  if (blame === null) return adviceToLog(experiment);
  const text = `Print the state after each thing that is added to it for call ${call + 1}, and compare that with the mode view.`;
  return { text, input: flagsOf(experiment), code: printStatement(primitive, 'state', 'state') };
}

export async function fromCalls(
  engine: Engine,
  right: Outcome,
  readings: readonly Scored[],
  isStrict: boolean,
  explain: ExplainCall,
): Promise<ModeDiagnosis> {
  const { experiment } = right.run;
  const { scheme } = experiment;
  const calls = callsOf(right.run);
  const [best] = readings;
  const logs = readings.filter(({ score }) => score >= best.score - RIVAL_MARGIN).map(({ log }) => log);
  const clean = readingThatFits(
    readings.filter(({ score }) => score === best.score).map(({ log }) => log),
    right,
  );
  const isAllZero = best.log.states.listing.states.every(
    ({ hex, undriven }) => !undriven && /^0+$/.test(hex),
  );
  if (isAllZero || (clean && best.score === 0))
    throw new InputError('Nothing in the log can be checked: it holds only zeros and inputs.');
  if (clean) return rightLog(right, clean, calls.length, isStrict);

  // A reading in which the right run fits would let any harmless mistake fit too.
  const failing = logs.filter((each) => each.firstWrong(calls, right.output) !== undefined);
  const found = search(engine, evidenceOf(right, failing, calls));
  const fits = found.suspects.map((suspect) => readingThatFits(failing, outcomeOf(experiment, suspect)));
  const log = failing.find((each) => fits.includes(each)) ?? best.log;
  const evidence = evidenceOf(right, [log], calls);
  const entry = log.firstWrong(calls, right.output) ?? 0;
  const isLinedUp = best.score > 0 || found.suspects.length > 0;
  const verdict = isLinedUp
    ? judgeLog(experiment, log, calls, entry)
    : {
        blame: null,
        areCallsRight: false,
        notes: ['No value is right, or follows from the one before, in any order. Check the inputs.'],
      };
  const handed = verdict.wrongCall && (await handOver(scheme, verdict.wrongCall, explain));
  const suspects = fitting(evidence, found.suspects.length > 0 ? found.suspects : (handed?.suspects ?? []));
  const causes = causesOf(suspects);
  const blame = causes.length > 0 ? blameOf(causes) : verdict.blame;

  const difference = differenceAt(scheme, log, calls, entry);
  const construction = new Construction(right.run);
  const { call, moment } = log.placeOf(entry);
  // A duplex call takes its block after its round, so what is wrong before a round entered a stage earlier.
  const stage = stageOfCall(construction, scheme.taps && moment === 'before' ? Math.max(0, call - 1) : call);
  const label = call < calls.length ? inputLabel(scheme, construction.stage(stage), false) : '';
  return {
    verdict: 'mismatch',
    scheme: scheme.id,
    form: 'calls',
    summary: `The first wrong value is ${difference.where}${label && ` (${label})`}, on line ${difference.line}. ${causeSentence(scheme, blame, suspects)}`,
    reading: readingOf(log),
    firstDifference: difference,
    causes,
    blame,
    notes: [
      ...(log.printed(entry).undriven ? ['That value has undriven bits, which are shown as 0.'] : []),
      // With a cause that blames the mode, a call that looks wrong was given a key or domain that the log does not show.
      ...(blame === 'mode' && verdict.blame === 'primitive' ? [] : verdict.notes),
      ...found.notes,
      ...log.states.listing.problems.slice(0, 3),
    ],
    advice: causes.length > 0 ? null : adviceOn(experiment, verdict, call),
    link: linkTo(experiment, stage),
    primitiveLink: blame === 'mode' ? null : (handed?.link ?? null),
  };
}
