/** Diagnosing one digest, ciphertext or plaintext. */
import { commonStart, isSame } from '../bits.ts';
import type { Engine } from '../engine/engine.ts';
import { InputError } from '../errors.ts';
import type { ModeExperiment } from '../modes/mode-experiment.ts';
import type { ByteString } from '../text/read-bytes.ts';
import { counted } from '../words.ts';
import { callsOf } from './calls.ts';
import type { ModeDiagnosis } from './mode-diagnosis.ts';
import {
  adviceToLog,
  causeSentence,
  linkTo,
  linkToMistake,
  MOST_REPEATED_BYTES,
  NOTHING_FOUND,
  outputName,
  tagStartOf,
  wrongOutput,
} from './report.ts';
import { blameOf, causesOf, searchAll, type Evidence } from './search.ts';
import { outcomeOf, type Outcome } from './suspect.ts';

const LEAST_PREFIX_BYTES = 8;
/** Whole blocks in every scheme that has a keystream of this length. */
const PROBE_BYTES = 32;

/** Which part of the output some bytes may be. */
type Part = 'whole' | 'start' | 'tag';

function partOf(outcome: Outcome, part: Part, length: number): Uint8Array {
  if (part === 'tag') return outcome.output.subarray(-length);
  return part === 'start' ? outcome.output.subarray(0, length) : outcome.output;
}

function partsFor(right: Outcome, { length }: Uint8Array): Part[] {
  if (length >= right.output.length) return ['whole'];
  if (length === right.output.length - (tagStartOf(right) ?? 0))
    return length < LEAST_PREFIX_BYTES ? ['tag'] : ['start', 'tag'];
  if (length >= LEAST_PREFIX_BYTES) return ['start'];
  const whole = counted(right.output.length, 'byte');
  throw new InputError(
    `This has ${counted(length, 'byte')} of the ${whole}. Give all of them${right.output.length > LEAST_PREFIX_BYTES ? `, or at least the first ${LEAST_PREFIX_BYTES}` : ''}.`,
  );
}

/** A ciphertext starts alike however long its message is, so a short message can rule out slow suspects. */
function shortened(experiment: ModeExperiment): ModeExperiment | undefined {
  const { scheme, decrypt, messages } = experiment;
  if (scheme.kind !== 'aead' || decrypt || messages.length > 1 || messages[0].message.length <= PROBE_BYTES)
    return undefined;
  return {
    ...experiment,
    messages: [{ ad: messages[0].ad, message: messages[0].message.subarray(0, PROBE_BYTES) }],
  };
}

function evidenceOf(right: Outcome, found: Uint8Array, part: Part): Evidence {
  const { experiment } = right.run;
  const rightBytes = commonStart(partOf(right, part, found.length), found);
  const probe = part !== 'tag' && rightBytes < PROBE_BYTES / 2 ? shortened(experiment) : undefined;
  const callCount = callsOf(right.run).length;
  return {
    scheme: experiment.scheme,
    experiments: [experiment],
    needsEvents: false,
    callCount,
    circuitCallCount: probe ? callsOf(outcomeOf(probe).run).length : callCount,
    tellingBytes: found.length - rightBytes,
    isReproducedBy(runner, { recipes }) {
      if (probe && recipes && commonStart(runner(probe).output, found) < Math.min(found.length, PROBE_BYTES))
        return false;
      return isSame(partOf(runner(experiment), part, found.length), found);
    },
  };
}

export function fromOutput(
  engine: Engine,
  right: Outcome,
  { bytes, note }: ByteString,
  isStrict: boolean,
): ModeDiagnosis {
  const { experiment } = right.run;
  const { scheme } = experiment;
  const name = outputName(experiment);
  const describe = (part: Part): Pick<ModeDiagnosis, 'scheme' | 'form' | 'reading'> & { what: string } => {
    const what = {
      whole: `the ${name}`,
      start: `the first ${bytes.length} of the ${counted(right.output.length, 'byte')} of the ${name}`,
      tag: 'the tag alone',
    }[part];
    return {
      scheme: scheme.id,
      form: 'output',
      what,
      reading: `${what}${part === 'start' ? ', a prefix' : ''}.${note ? ` ${note}` : ''}`,
    };
  };
  const parts = partsFor(right, bytes);
  const rightPart = parts.find((part) => isSame(partOf(right, part, bytes.length), bytes));
  if (rightPart) {
    const { what, ...described } = describe(rightPart);
    const isPartial = rightPart !== 'whole';
    return {
      ...NOTHING_FOUND,
      ...described,
      verdict: isStrict && isPartial ? 'mismatch' : 'match',
      summary: `${isStrict && isPartial ? 'The strict check needs the whole output. ' : ''}This is right for ${scheme.name}: it is ${what}.`,
      notes: isPartial ? ['The rest of the output was not given, and so not checked.'] : [],
      link: linkTo(experiment),
    };
  }

  const pieces = parts.map((part) => evidenceOf(right, bytes, part));
  const founds = searchAll(engine, pieces);
  const explained = founds.findIndex(({ suspects }) => suspects.length > 0);
  const chosen =
    explained >= 0
      ? explained
      : Number(parts.length > 1 && pieces[1].tellingBytes < pieces[0].tellingBytes - 1);
  const [{ suspects, notes }, part] = [founds[chosen], parts[chosen]];
  const wrong = wrongOutput(right, bytes, part === 'tag' ? right.output.length - bytes.length : 0);
  const causes = causesOf(suspects);
  const blame = blameOf(causes);
  const { scheme: id, form, reading } = describe(part);
  const isTooLong = bytes.length > right.output.length && wrong.byte < right.output.length;
  const isTooLongToRepeat = experiment.messages.some(
    ({ ad, message }) => ad.length + message.length > MOST_REPEATED_BYTES,
  );
  return {
    verdict: 'mismatch',
    ...{ scheme: id, form, reading },
    summary: `${wrong.sentence} ${causeSentence(scheme, blame, suspects)}`,
    firstDifference: wrong.difference,
    causes,
    blame,
    notes: [
      ...(isTooLong
        ? [`It has ${counted(bytes.length, 'byte')}; it should have ${right.output.length}.`]
        : []),
      ...notes,
    ],
    advice:
      causes.length > 0
        ? null
        : adviceToLog(experiment, isTooLongToRepeat ? 'the shortest message that still fails' : undefined),
    link: linkToMistake(right, wrong.byte, suspects.at(0)),
    primitiveLink: null,
  };
}
