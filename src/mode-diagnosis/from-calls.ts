/** Diagnosing a log of the states around each call of the primitive. */
import { diagnose } from '../api/diagnose.ts';
import { fromHex, toHex } from '../bits.ts';
import { Construction } from '../construction/construction.ts';
import { inputLabel } from '../construction/words.ts';
import { mistakeOf } from '../diagnosis/mistakes/catalogue.ts';
import type { Engine } from '../engine/engine.ts';
import type { Scheme } from '../engine/scheme.ts';
import { InputError } from '../errors.ts';
import { changeExperiment } from '../experiment/experiment.ts';
import { writeLink } from '../links/link.ts';
import { openStepView } from '../links/step-view.ts';
import { counted } from '../words.ts';
import type { CallLog, Scored } from './call-log.ts';
import { judgeLog, type LoggedCall } from './call-verdict.ts';
import { callsOf, stageOfCall, type Call } from './calls.ts';
import type { ModeDiagnosis, ModeDifference } from './mode-diagnosis.ts';
import { isInCircuit, labsOf, suspectOf } from './primitive-suspects.ts';
import { adviceToLog, causeSentence, differingBits, linkTo, NOTHING_FOUND } from './report.ts';
import { blameOf, causesOf, fitting, search, type Evidence } from './search.ts';
import { outcomeOf, type Outcome, type Suspect } from './suspect.ts';

function readingOf({ states: { listing, order }, layout, preamble }: CallLog): string {
  const skipped =
    preamble > 0
      ? ` The first ${preamble === 1 ? 'value is' : `${preamble} are`} zero or an input, and not a call’s.`
      : '';
  return `${counted(listing.states.length, 'value')}, each ${listing.description}, in ${order.name}, as ${layout.name}.${skipped}`;
}

/** The first of the readings in which a run gives every state. */
function readingThatFits(logs: readonly CallLog[], { run, output }: Outcome): CallLog | undefined {
  const calls = callsOf(run, Math.max(...logs.map(({ length }) => length)));
  return logs.find((log) => log.firstWrong(calls, output) === undefined);
}

function evidenceOf({ run }: Outcome, logs: readonly CallLog[], callCount: number): Evidence {
  const { experiment } = run;
  return {
    scheme: experiment.scheme,
    experiments: [experiment],
    needsEvents: true,
    callCount,
    circuitCallCount: callCount,
    tellingBytes: Infinity,
    isReproducedBy: (runner) => readingThatFits(logs, runner(experiment)) !== undefined,
  };
}

/** What the primitive's own debugger makes of one wrong call. */
async function handOver(
  scheme: Scheme,
  { variant, before, key, after }: LoggedCall,
): Promise<{ suspects: Suspect[]; link: string }> {
  const lab = labsOf(scheme)[variant];
  const experiment = changeExperiment(lab.experiment, { input: before, key });
  const link = writeLink(openStepView(experiment));
  if (experiment.inverse) return { suspects: [], link };
  try {
    const { params, rounds } = experiment;
    const { causes } = await diagnose({
      primitive: scheme.primitive.id,
      input: before,
      key,
      params,
      rounds,
      log: toHex(after),
      order: 'bytes',
    });
    const explanations = [...new Set(causes.map(({ id }) => id))].map((id) =>
      id.split('+').map((each) => mistakeOf(lab, each)),
    );
    return {
      suspects: explanations
        .filter((each) => each.every(isInCircuit))
        .map((each) => suspectOf(scheme, lab, each)),
      link,
    };
  } catch (error) {
    // A result that is just the input again leaves it nothing to check.
    if (error instanceof InputError) return { suspects: [], link };
    throw error;
  }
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
    bits: differingBits(expected, found),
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
      'Only the states were checked. To check what is read out of them, give the output.',
      ...log.states.listing.problems.slice(0, 3),
    ],
    link: linkTo(experiment),
  };
}

export async function fromCalls(
  engine: Engine,
  right: Outcome,
  readings: readonly Scored[],
  isStrict: boolean,
): Promise<ModeDiagnosis> {
  const { experiment } = right.run;
  const { scheme } = experiment;
  const calls = callsOf(right.run);
  const logs = readings.map(({ log }) => log);
  const [best] = readings;
  const clean = readingThatFits(
    readings.filter(({ score }) => score === best.score).map(({ log }) => log),
    right,
  );
  if (clean && best.score === 0)
    throw new InputError('Nothing in the log can be checked: it holds only zeros and inputs.');
  if (clean) return rightLog(right, clean, calls.length, isStrict);

  // A reading in which the right run fits would let any harmless mistake fit too.
  const failing = logs.filter((each) => each.firstWrong(calls, right.output) !== undefined);
  const found = search(engine, evidenceOf(right, failing, calls.length));
  const fits = found.suspects.map((suspect) => readingThatFits(failing, outcomeOf(experiment, suspect)));
  const log = failing.find((each) => fits.includes(each)) ?? best.log;
  const evidence = evidenceOf(right, [log], calls.length);
  const entry = log.firstWrong(calls, right.output) ?? 0;
  const isLinedUp = best.score > 0 || found.suspects.length > 0;
  const verdict = isLinedUp
    ? judgeLog(experiment, log, calls, entry)
    : {
        blame: null,
        notes: ['No value is right, or follows from the one before, in any order. Check the inputs.'],
      };
  const handed = verdict.wrongCall && (await handOver(scheme, verdict.wrongCall));
  const causes = causesOf(
    fitting(evidence, found.suspects.length > 0 ? found.suspects : (handed?.suspects ?? [])),
  );
  const blame = causes.length > 0 ? blameOf(causes) : verdict.blame;

  const difference = differenceAt(scheme, log, calls, entry);
  const construction = new Construction(right.run);
  const { call, moment } = log.placeOf(entry);
  // A duplex call takes its block after its round, so what is wrong before a round entered a stage earlier.
  const stage = stageOfCall(construction, scheme.taps && moment === 'before' ? Math.max(0, call - 1) : call);
  const label = call < calls.length ? inputLabel(scheme, construction.stage(stage), false) : '';
  const advice = adviceToLog(experiment);
  const isFullLog = log.layout.moments.length === (scheme.primitive.keyBits > 0 ? 3 : 2) && isLinedUp;
  const nextStep =
    blame === 'primitive'
      ? `Print the state after every step of call ${(verdict.wrongCall?.call ?? call) + 1}, and diagnose that as a log of ${scheme.primitive.id}.`
      : `Print all that goes into call ${call + 1}, and compare it with that stage of the mode view.`;
  const wrongInput =
    verdict.wrongCall &&
    `--input ${toHex(verdict.wrongCall.before)}${verdict.wrongCall.key.length > 0 ? ` --key ${toHex(verdict.wrongCall.key)}` : ''}`;
  return {
    verdict: 'mismatch',
    scheme: scheme.id,
    form: 'calls',
    summary: `The first wrong value is ${difference.where}${label && ` (${label})`}, on line ${difference.line}. ${causeSentence(scheme, blame, causes)}`,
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
    advice:
      causes.length > 0
        ? null
        : isFullLog || wrongInput
          ? {
              text: nextStep,
              input: wrongInput ?? advice.input,
              code: advice.code.split('\n')[scheme.primitive.keyBits > 0 ? 1 : 0].replace('before', 'state'),
            }
          : advice,
    link: linkTo(experiment, stage),
    primitiveLink: blame === 'mode' ? null : (handed?.link ?? null),
  };
}
