/** The parts of a finding that do not depend on what was pasted. */
import { bitsBetween, commonStart, toHex } from '../bits.ts';
import type { Primitive } from '../engine/engine.ts';
import type { Scheme } from '../engine/scheme.ts';
import { writeLink } from '../links/link.ts';
import { modeViewOf } from '../links/mode-view.ts';
import { LINK_LIMIT } from '../links/route.ts';
import { writeCall } from '../modes/calls.ts';
import { modeChoicesOf, type ModeExperiment } from '../modes/mode-experiment.ts';
import { capitalised, counted } from '../words.ts';
import { stageOfByte, stageOfParting } from './calls.ts';
import type { Blame, ModeDiagnosis, ModeDifference } from './mode-diagnosis.ts';
import { outcomeOf, type Outcome, type Suspect } from './suspect.ts';

export const NOTHING_FOUND = {
  firstDifference: null,
  causes: [],
  blame: null,
  advice: null,
  primitiveLink: null,
} satisfies Partial<ModeDiagnosis>;

export function linkTo(experiment: ModeExperiment, stage = 0): string | null {
  const link = writeLink({ ...modeViewOf(experiment.scheme, modeChoicesOf(experiment)), stage });
  return link.length <= LINK_LIMIT ? link : null;
}

/** At the first call that the likeliest cause gets wrong, or else where the first wrong byte comes out. */
export function linkToMistake({ run }: Outcome, wrongByte: number, suspect?: Suspect): string | null {
  const parting = suspect && stageOfParting(run, outcomeOf(run.experiment, suspect).run);
  return linkTo(run.experiment, parting ?? stageOfByte(run, wrongByte));
}

export function outputName({ scheme, decrypt }: ModeExperiment): string {
  if (scheme.kind === 'aead')
    return decrypt ? 'plaintext' : scheme.tagBytes.most > 0 ? 'ciphertext and tag' : 'ciphertext';
  return scheme.kind === 'hash' ? 'digest' : 'output';
}

/** Where the tag starts, if the output is one ciphertext and then its tag. */
export function tagStartOf({ run: { results } }: Outcome): number | undefined {
  return results.length === 1 && results[0].tag.length > 0 ? results[0].text.length : undefined;
}

/** Fewer right bytes than this at the start of a wrong string are not worth a mention. */
const CHANCE_BYTES = 3;

export interface WrongOutput {
  readonly byte: number;
  readonly sentence: string;
  readonly difference: ModeDifference;
}

/** `offset` is the byte of the whole output at which `found` starts. */
export function wrongOutput(right: Outcome, found: Uint8Array, offset = 0): WrongOutput {
  const { experiment } = right.run;
  const expected = right.output.subarray(offset);
  const [byte, tagStart] = [offset + commonStart(expected, found), tagStartOf(right)];
  const isInTag = tagStart !== undefined && byte >= tagStart;
  const name = tagStart === undefined ? outputName(experiment) : isInTag ? 'tag' : 'ciphertext';
  const inPart = isInTag ? byte - tagStart : byte;
  const { kind, messageBlock } = experiment.scheme;
  const block =
    kind === 'aead' && !isInTag && byte >= messageBlock
      ? `, in block ${1 + Math.floor(byte / messageBlock)}`
      : '';
  let sentence =
    inPart < CHANCE_BYTES ? `The ${name} is wrong.` : `The ${name} is wrong from byte ${inPart} on${block}.`;
  if (isInTag && tagStart > offset) sentence = `The ciphertext is right, but t${sentence.slice(1)}`;
  if (byte - offset === Math.min(expected.length, found.length))
    sentence = `The output starts rightly, but has ${counted(found.length, 'byte')}; it should have ${expected.length}.`;
  const where = `the ${name}, from its byte ${inPart}`;
  const difference = {
    round: null,
    step: null,
    bits: bitsBetween(expected, found),
    where,
    expected: toHex(expected),
    found: toHex(found),
    line: null,
  };
  return { byte, sentence, difference };
}

function blameSentence({ primitive }: Scheme, blame: Blame): string {
  const kind = primitive.keyBits > 0 ? 'block cipher' : 'permutation';
  return blame === 'primitive' ? `The ${kind} is wrong` : `The ${kind} is right and the mode is wrong`;
}

/** Who is to blame and why, to follow the sentence that says what is wrong. */
export function causeSentence(scheme: Scheme, blame: Blame | null, suspects: readonly Suspect[]): string {
  const count = suspects.length;
  // Another scheme's output says nothing of this one's primitive.
  const lead = blame && suspects.every((each) => !each.scheme) ? blameSentence(scheme, blame) : '';
  if (count === 0) return `${lead && `${lead}. `}No known mistake reproduces it.`;
  if (count > 1)
    return `${lead && `${lead}. `}${count} explanations fit, and this evidence cannot tell them apart.`;
  const texts = suspects[0].mistakes.map(({ text }) => text).join('. Also, ');
  return `${lead ? `${lead}: ${texts}` : capitalised(texts)}.`;
}

/** Advice spells out an input up to this long. */
export const MOST_REPEATED_BYTES = 128;

/** The flags that give `run` or `diagnose` this experiment. */
export function flagsOf(experiment: ModeExperiment): string {
  const { scheme, key, nonce, counter, messages, calls, length, decrypt } = experiment;
  const values = [
    ['key', key] as const,
    ['nonce', nonce] as const,
    ['counter', counter] as const,
    ...messages.flatMap(({ ad, message }) => [['ad', ad] as const, ['message', message] as const]),
  ];
  const isNeeded = (name: string, bytes: Uint8Array): boolean =>
    bytes.length > 0 || name === 'message' || (name === 'ad' && messages.length > 1);
  return [
    ...values.flatMap(([name, bytes]) => (isNeeded(name, bytes) ? `--${name} ${toHex(bytes) || "''"}` : [])),
    ...calls.map((call) => `--call ${writeCall(call)}`),
    ...(length === scheme.tagBytes.standard ? [] : [`--length ${length}`]),
    ...(decrypt ? ['--decrypt'] : []),
  ].join(' ');
}

export function printStatement({ inputBits }: Primitive, label: string, array: string): string {
  return `printf("${label} "); for (int i = 0; i < ${Math.ceil(inputBits / 8)}; i++) printf("%02x", ${array}[i]); puts("");`;
}

/** A log of calls shows which side is at fault, whatever the mistake. */
export function adviceToLog(
  experiment: ModeExperiment,
  input = flagsOf(experiment),
): NonNullable<ModeDiagnosis['advice']> {
  const { primitive } = experiment.scheme;
  const { name, keyBits } = primitive;
  const print = (label: string, array: string): string => printStatement(primitive, label, array);
  const lines = keyBits > 0 ? [print('key', 'key'), print('before', 'in')] : [print('before', 'state')];
  return {
    text: `On this input, print ${keyBits > 0 ? 'the key and the block before' : 'the state before'} and after every call of ${name}, and diagnose that log. It shows whether ${name} or the mode is at fault.`,
    input,
    code: [...lines, `/* the call of ${name} */`, print('after', keyBits > 0 ? 'out' : 'state')].join('\n'),
  };
}
