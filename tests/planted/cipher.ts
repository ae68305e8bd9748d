/**
 * What the plain implementations share. They are written from the specifications, apart from the engine, so that
 * their mistakes are an independent check on the debugger.
 */
import type { Random } from './random.ts';

export const KINDS = ['order', 'constants', 'moves', 'typo', 'wire', 'work'] as const;
export type Kind = (typeof KINDS)[number];

export type Params = Readonly<Record<string, number>>;
export type Change = (bytes: Uint8Array) => Uint8Array;

export interface Operation {
  readonly round: number;
  readonly step: string;
  readonly apply: Change;
}

/** Canonical bytes, as the program holds them after a step. */
export interface Logged {
  readonly round: number;
  readonly step: string;
  readonly state: Uint8Array;
}

/** How a program is written. Each design adds its own tables and amounts, and a mistake edits them. */
export interface Build {
  loadInput?: Change;
  loadKey?: Change;
  rewrites: ((operations: Operation[]) => Operation[])[];
}

export interface Mistake<Own extends Build = Build> {
  readonly what: string;
  /** Where it is made. A cause must give one of these as its step; null stands for several steps, or none. */
  readonly steps: readonly (string | null)[];
  /** A cause's text must match them all. */
  readonly words: readonly RegExp[];
  plant(build: Own): void;
}

export interface Family<Own extends Build = Build> {
  readonly kind: Kind;
  readonly name: string;
  draw(random: Random, params: Params): Mistake<Own>;
}

export interface Cipher<Own extends Build = Build> {
  readonly id: string;
  readonly inputBits: number;
  readonly keyBytes: number;
  readonly families: readonly Family<Own>[];
  drawParams(random: Random): Params;
  rightBuild(params: Params): Own;
  operations(build: Own, key: Uint8Array): Operation[];
}

export interface Given {
  readonly input: Uint8Array;
  readonly key: Uint8Array;
  readonly params: Params;
}

export const atOf = ({ round, step }: { round: number; step: string }): string => `${round}.${step}`;

export function execute(cipher: Cipher, given: Given, mistakes: readonly Mistake[] = []): Logged[] {
  const build = cipher.rightBuild(given.params);
  for (const mistake of mistakes) mistake.plant(build);
  const written = cipher.operations(build, build.loadKey?.(given.key) ?? given.key);
  let state = build.loadInput?.(given.input) ?? given.input;
  return build.rewrites
    .reduce((operations, rewrite) => rewrite(operations), written)
    .map(({ round, step, apply }) => ({ round, step, state: (state = apply(state)) }));
}

export function isNamedBy(mistake: Mistake, cause: { step: string | null; text: string }): boolean {
  return mistake.steps.includes(cause.step) && mistake.words.every((word) => word.test(cause.text));
}

export function drawGiven(cipher: Cipher, random: Random): Given {
  const input = Uint8Array.from(random.bytes(Math.ceil(cipher.inputBits / 8)));
  if (cipher.inputBits % 8 !== 0) input[input.length - 1] &= 2 ** (cipher.inputBits % 8) - 1;
  return { input, key: Uint8Array.from(random.bytes(cipher.keyBytes)), params: cipher.drawParams(random) };
}

export function family<Own extends Build>(kind: Kind, name: string, draw: Family<Own>['draw']): Family<Own> {
  return { kind, name, draw };
}

/** A family with one member. */
export function only<Own extends Build>(
  kind: Kind,
  what: string,
  steps: Mistake['steps'],
  words: Mistake['words'],
  plant: (build: Own) => void,
): Family<Own> {
  return { kind, name: what, draw: () => ({ what, steps, words, plant }) };
}

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const modulo = (value: number, size: number): number => ((value % size) + size) % size;

export const xor = (a: Uint8Array, b: ArrayLike<number>): Uint8Array => a.map((byte, i) => byte ^ b[i]);

export const inverted = (table: readonly number[]): number[] => table.map((_, value) => table.indexOf(value));
