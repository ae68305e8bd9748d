import { fromHex, isSame, joinBytes, toHex } from '../bits.ts';
import { loadEngine, type Engine } from '../engine/engine.ts';
import { FieldError, ifValid, InputError, orRefusal } from '../errors.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { findListings, whatWasLookedFor } from '../logs/find.ts';
import type { Listing } from '../logs/printed.ts';
import { readingsOf } from '../mode-diagnosis/call-log.ts';
import { fromCalls } from '../mode-diagnosis/from-calls.ts';
import { fromOutput } from '../mode-diagnosis/from-output.ts';
import { fromVectors } from '../mode-diagnosis/from-vectors.ts';
import type { ModeDiagnosis } from '../mode-diagnosis/mode-diagnosis.ts';
import { outputName } from '../mode-diagnosis/report.ts';
import { outcomeOf } from '../mode-diagnosis/suspect.ts';
import { MOST_SHOWN_BYTES } from '../modes/lengths.ts';
import {
  checkMessages,
  checkShown,
  findScheme,
  makeModeExperiment,
  type ModeChoices,
  type ModeExperiment,
} from '../modes/mode-experiment.ts';
import { runMode } from '../modes/mode-run.ts';
import type { Scheme } from '../engine/scheme.ts';
import { recogniseSet, refuseSaberText } from '../saber/debug/recognise.ts';
import { readBytes, type ByteString } from '../text/read-bytes.ts';
import { textOf } from '../vectors/file-text.ts';
import { readVectors } from '../vectors/read.ts';
import { isTest, type VectorFile } from '../vectors/record.ts';
import { listed } from '../words.ts';
import { diagnose } from './diagnose.ts';
import { refuseStrayOptions } from './options.ts';

const INPUT_NAMES = ['key', 'nonce', 'counter', 'ad', 'message', 'call', 'length', 'decrypt'] as const;

export interface DiagnoseModeOptions extends Pick<ModeChoices, (typeof INPUT_NAMES)[number]> {
  /** A vector file may do without. */
  readonly scheme?: string;
  /** As text: an output or its first 8 bytes or more, a vector file, or a log of the primitive's calls. */
  readonly log: string | Uint8Array;
  /** What is right is then a mismatch if it is only a part, or its states are not in canonical order. */
  readonly strict?: boolean;
}

/** Room for the longest output, in the longest way to write a byte. */
const MOST_OUTPUT_CHARACTERS = 16 * MOST_SHOWN_BYTES;

function vectorsIn(engine: Engine, text: string): VectorFile | undefined {
  const file = ifValid(() => readVectors(engine, text));
  return file?.records.some((record) => isTest(record) && record.kind !== 'block') ? file : undefined;
}

/** One string, or a ciphertext and a tag on labelled lines of their own. */
function outputIn(text: string): ByteString | InputError {
  if (text.length > MOST_OUTPUT_CHARACTERS) return new InputError('It is too long for an output.');
  const whole = orRefusal(() => readBytes(text));
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  if (!(whole instanceof InputError) || lines.length !== 2 || !/^\W*(tag|mac|t)\b/i.test(lines[1]))
    return whole;
  return orRefusal(() => ({
    bytes: joinBytes(lines.map((line) => readBytes(line).bytes)),
    note: 'Its two lines were joined.',
  }));
}

/** A lone value of an output's size is the output, whatever stands around it: a wrong digest can be a right state. */
function loneOutput(
  output: ByteString | InputError,
  listings: readonly Listing[],
  length: number,
): ByteString | InputError {
  const states = listings.at(0)?.states ?? [];
  if (!(output instanceof InputError) || states.length !== 1) return output;
  const [{ hex, undriven, line }] = states;
  return hex.length === 2 * length && !undriven
    ? { bytes: fromHex(hex), note: `It is on line ${line}, taken from left to right.` }
    : output;
}

function assumptions(experiment: ModeExperiment, options: DiagnoseModeOptions): string[] {
  const { key, nonce, scheme, decrypt } = experiment;
  const zeros = [
    ...(key.length > 0 && options.key === undefined ? ['key'] : []),
    ...(nonce.length > 0 && options.nonce === undefined ? ['nonce'] : []),
  ];
  return [
    ...(zeros.length > 0 ? [`No ${listed(zeros, 'or')} was given, so zeros were used.`] : []),
    ...(options.message === undefined && scheme.kind !== 'calls'
      ? ['No message was given, so the empty one was used.']
      : []),
    ...(decrypt && runMode(experiment).rejected !== undefined
      ? ['This ciphertext does not verify, so a right program would release no plaintext at all.']
      : []),
    ...(scheme.caveat ? [scheme.caveat] : []),
  ];
}

/** The ids of the explanations that the primitive's own debugger has for one call. */
async function explanationsOf(
  { primitive, input, key, params, rounds }: Experiment,
  result: Uint8Array,
): Promise<string[]> {
  try {
    const { causes } = await diagnose({
      primitive: primitive.id,
      input,
      key,
      params,
      rounds,
      log: toHex(result),
      order: 'bytes',
    });
    return [...new Set(causes.map(({ id }) => id))];
  } catch (error) {
    // A result that is just the input again leaves it nothing to check.
    if (error instanceof InputError) return [];
    throw error;
  }
}

async function fromOneRun(
  engine: Engine,
  experiment: ModeExperiment,
  text: string,
  options: DiagnoseModeOptions,
): Promise<ModeDiagnosis> {
  const { scheme } = experiment;
  const { strict = false } = options;
  const right = outcomeOf(experiment);
  const listings = findListings(text, scheme.primitive.inputBits).filter(({ states }) => states.length > 0);
  const output = loneOutput(outputIn(text), listings, right.output.length);
  const readings = right.run.events.length > 0 ? readingsOf(right, listings) : [];
  if (output instanceof InputError) {
    if (readings.length > 0) return fromCalls(engine, right, readings, strict, explanationsOf);
    throw new InputError(
      `This is no ${outputName(experiment)}, vector file or log of calls. As an output: ${output.message} ` +
        `As a log: looked for ${whatWasLookedFor(scheme.primitive.inputBits)}.`,
    );
  }
  // Bare hex can be either. It is a log if states in it are those of calls, or if it is too much for an output.
  const { length } = output.bytes;
  const isTooLong = length > right.output.length;
  const { log, score } = readings.at(0) ?? { score: 0 };
  const hasLines = log !== undefined && log.length > 1 && log.printed(0).line < log.printed(1).line;
  const canGrow =
    scheme.kind !== 'aead' &&
    scheme.kind !== 'calls' &&
    options.length === undefined &&
    length <= scheme.tagBytes.most;
  const grown = isTooLong && canGrow ? outcomeOf({ ...experiment, length }) : right;
  const isRightOutput = isSame(grown.output, output.bytes);
  if (!isRightOutput && ((isTooLong && (score > 0 || hasLines)) || (hasLines && score > 0)))
    return fromCalls(engine, right, readings, strict, explanationsOf);
  const found = fromOutput(engine, grown, output, strict);
  return grown === right
    ? found
    : { ...found, notes: [`No length was given, so it was taken as ${length} bytes.`, ...found.notes] };
}

/** Tells a wrong primitive from a wrong mode, and names every known mistake that reproduces what was given. */
export async function diagnoseMode(options: DiagnoseModeOptions): Promise<ModeDiagnosis> {
  refuseStrayOptions(options, ['scheme', 'log', 'strict', ...INPUT_NAMES]);
  if (typeof options.log !== 'string' && !(options.log instanceof Uint8Array))
    throw new FieldError('log', 'Give the log as text or bytes.');
  const engine = await loadEngine();
  const scheme = options.scheme === undefined ? undefined : findScheme(engine, options.scheme);
  const text = textOf(options.log);
  const found = await diagnoseText(engine, scheme, text, options).catch((error: unknown) => {
    if (error instanceof InputError) refuseSaberText(text);
    throw error;
  });
  if (found.verdict === 'mismatch' && found.blame === null && recogniseSet(text)) refuseSaberText(text);
  return found;
}

async function diagnoseText(
  engine: Engine,
  scheme: Scheme | undefined,
  text: string,
  options: DiagnoseModeOptions,
): Promise<ModeDiagnosis> {
  if (text.trim() === '')
    throw new FieldError(
      'log',
      'There is nothing to diagnose. Give an output, a vector file or a log of calls.',
    );

  const file = vectorsIn(engine, text);
  if (file) {
    const found = fromVectors(engine, file, scheme, options.strict ?? false);
    const unused = INPUT_NAMES.filter(
      (name) => options[name] !== undefined && options[name] !== false && options[name] !== '',
    );
    if (unused.length > 0)
      found.notes.push(
        `A vector file holds its own inputs, so the ${listed(unused)} given with it went unused.`,
      );
    return found;
  }
  if (!scheme)
    throw new FieldError(
      'scheme',
      `This is no vector file of a scheme, so name one: ${listed(
        engine.schemes.map(({ id }) => id),
        'or',
      )}.`,
    );
  const experiment = makeModeExperiment(scheme, options);
  checkMessages(experiment);
  checkShown(experiment);
  if (scheme.kind === 'calls' && !experiment.calls.some(({ verb }) => verb !== 'absorb'))
    throw new FieldError(
      'call',
      `Give the calls that were made to ${scheme.name}, such as absorb:616263 and squeeze:16.`,
    );
  const found = await fromOneRun(engine, experiment, text, options);
  return { ...found, notes: [...found.notes, ...assumptions(experiment, options)] };
}
