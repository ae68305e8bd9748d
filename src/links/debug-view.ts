/** What the debug view shows, and its link. A link holds a finding, and never the log. */
import { fromHex, toHex } from '../bits.ts';
import type { Engine, Primitive } from '../engine/engine.ts';
import { FieldError, InputError } from '../errors.ts';
import { makeExperiment, type Experiment } from '../experiment/experiment.ts';
import { normalName, readChoice, readPosition } from '../experiment/fields.ts';
import { counted } from '../words.ts';
import { givenEntries } from './given-entries.ts';
import { modeViewEntries, takeModeView, type ModeView } from './mode-view.ts';
import { experimentEntries, Query, takeParams, type Entry } from './route.ts';

/** In place of a scheme, for a vector file that is to be recognised. */
export const ANY_SCHEME = 'any';

const INFERRED = ['log', 'zero', 'inverted'] as const;
const MODE_KEYS = ['key', 'nonce', 'counter', 'ad', 'message', 'call', 'length', 'decrypt'];
const MOST_CAUSES = 24;

/** The first wrong state of a log. States are canonical bytes. */
export interface Finding {
  readonly position: number;
  readonly found: Uint8Array;
  /** A 1 for each undriven bit; absent if there is none. */
  readonly undriven?: Uint8Array;
  /** The only part of the state that the log has there. */
  readonly part?: string;
  /** The logged state from which checking began, where that was not the input. */
  readonly start?: { readonly position: number; readonly state: Uint8Array };
  /** The causes' ids. The page checks them, since it alone loads the list of mistakes. */
  readonly causes: readonly string[];
}

export interface DebugView {
  readonly view: 'debug';
  readonly experiment: Experiment;
  /** With `unknown`, the experiment's input means nothing. */
  readonly inputFrom: 'given' | 'unknown' | (typeof INFERRED)[number];
  readonly finding?: Finding;
  /** A scheme's id or ANY_SCHEME; absent for the bare primitive. */
  readonly scheme?: string;
  /** What the scheme was given, and the one output that it gave. */
  readonly given?: ModeView;
  readonly output?: Uint8Array;
}

export function openDebugView(primitive: Primitive, scheme?: string): DebugView {
  return { view: 'debug', experiment: makeExperiment(primitive), inputFrom: 'unknown', scheme };
}

function readHex(text: string): Uint8Array {
  if (!/^([\da-f]{2})+$/i.test(text)) throw new InputError('It must be hex, with two digits for each byte.');
  return fromHex(text);
}

function stateAt({ circuit }: Experiment, position: number, text: string): Uint8Array {
  const width = circuit.widthAt(position);
  const digits = 2 * Math.ceil(width / 8);
  if (text.length !== digits)
    throw new InputError(`The state takes ${counted(digits, 'hex digit')} there; this has ${text.length}.`);
  const state = readHex(text);
  if (width % 8 > 0 && state[state.length - 1] >> (width % 8))
    throw new InputError(`The state has ${width} bits; this sets more.`);
  return state;
}

function takeFinding(experiment: Experiment, hasInput: boolean, query: Query): Finding | undefined {
  const { circuit, primitive } = experiment;
  const position = query.read('at', (text) => readPosition(circuit, text));
  if (position === undefined) {
    if (query.take('found') === undefined) return undefined;
    throw new FieldError('at', 'It is missing, so the state that was found has no place.');
  }
  if (position === 0) throw new FieldError('at', 'A wrong state comes after a step.');
  const found = query.read('found', (text) => stateAt(experiment, position, text));
  if (!found) throw new FieldError('found', 'It is missing, so there is no state to show.');
  const start = query.read('start', (text) => {
    const [at, hex = ''] = text.split(/:(.*)/);
    const from = readPosition(circuit, at);
    if (from > position) throw new InputError('Checking cannot start after the wrong state.');
    return { position: from, state: stateAt(experiment, from, hex) };
  });
  if (!hasInput && !start)
    throw new FieldError('input', 'It is missing, so the expected state cannot be computed.');
  const causes = query.takeAll('cause');
  if (causes.length > MOST_CAUSES) throw new FieldError('cause', `There can be at most ${MOST_CAUSES}.`);
  const parts = circuit.widthAt(position) > primitive.inputBits ? primitive.parts : undefined;
  const partIds = parts?.map(({ id }) => id);
  return {
    ...{ position, found, start, causes },
    undriven: query.read('undriven', (text) => stateAt(experiment, position, text)),
    part: partIds && query.read('part', (text) => readChoice(text, partIds, 'a part of the state')),
  };
}

export function takeDebugView(engine: Engine, primitive: Primitive, query: Query): DebugView {
  const scheme = query.read('scheme', normalName);
  if (scheme === ANY_SCHEME) return openDebugView(primitive, scheme);
  if (scheme !== undefined) {
    const entries = MODE_KEYS.flatMap((key) => query.takeAll(key).map((value): Entry => [key, value]));
    const given = takeModeView(engine, primitive, new Query([['scheme', scheme], ...entries]));
    if (given.mode && given.mode.messages.length > 1)
      throw new FieldError('message', 'The debugger takes one message.');
    return { ...openDebugView(primitive, scheme), given, output: query.read('found', readHex) };
  }
  const params = takeParams(primitive.variantParameters, query);
  const [input, key, rounds] = ['input', 'key', 'rounds'].map((name) => query.take(name));
  const experiment = makeExperiment(primitive, { input, key, rounds, params });
  const finding = takeFinding(experiment, input !== undefined, query);
  const inputFrom =
    input === undefined
      ? 'unknown'
      : (query.read('input-from', (text) => readChoice(text, INFERRED, 'a source of the input')) ?? 'given');
  return { view: 'debug', experiment, inputFrom, finding };
}

export function debugViewEntries(view: DebugView): Entry[] {
  const { experiment, inputFrom, finding, scheme, given, output } = view;
  const { circuit } = experiment;
  if (scheme) {
    return [
      ...(given ? modeViewEntries(given) : givenEntries({ scheme })),
      ...givenEntries({ found: output && toHex(output) }),
    ];
  }
  const { start, undriven, part, causes = [] } = finding ?? {};
  return [
    // Zeros are written out, since here an input that is left out is not known.
    ...givenEntries({
      input: inputFrom !== 'unknown' && toHex(experiment.input),
      'input-from': INFERRED.find((each) => each === inputFrom),
    }),
    ...experimentEntries(experiment).filter(([key]) => key !== 'input'),
    ...givenEntries({
      start: start && `${circuit.labelAt(start.position)}:${toHex(start.state)}`,
      at: finding && circuit.labelAt(finding.position),
      found: finding && toHex(finding.found),
      undriven: undriven && toHex(undriven),
      part,
    }),
    ...causes.map((id): Entry => ['cause', id]),
  ];
}
