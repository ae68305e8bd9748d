/** Readers for the small values in flags, links and forms. Case and spacing make no difference. */
import type { Circuit } from '../engine/circuit.ts';
import type { Parameter } from '../engine/engine.ts';
import { InputError } from '../errors.ts';
import { counted, listed, quoted } from '../words.ts';

/** "Rho West" and "rho_west" are both "rho-west". */
export function normalName(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
}

export function readChoice<Choice extends string>(
  text: string,
  choices: readonly Choice[],
  what: string,
): Choice {
  const choice = choices.find((each) => each === normalName(text));
  if (choice === undefined)
    throw new InputError(`${quoted(text)} is not ${what}. Use ${listed(choices, 'or')}.`);
  return choice;
}

export function readInteger(given: string | number, least: number, most: number, what: string): number {
  const text = String(given).trim();
  const value = /^([+-]?\d+|0x[\da-f]+)$/i.test(text) ? Number(text) : NaN;
  if (!(value >= least && value <= most)) {
    throw new InputError(`${what} must be a whole number from ${least} to ${most}; this is ${quoted(text)}.`);
  }
  return value + 0; // not -0
}

export type ParameterInput = string | number | readonly number[];

export function readParameter(parameter: Parameter, given: ParameterInput): readonly number[] {
  const { name, least, most, standard } = parameter;
  const entries = String(given)
    .replace(/^\s*[[({]|[\])}]\s*$/g, '')
    .split(/[\s,]+/)
    .filter(Boolean);
  if (standard.length === 1) return [readInteger(entries.join(' '), least, most, name)];
  if (entries.length !== standard.length) {
    throw new InputError(`${name} takes ${counted(standard.length, 'number')}; this has ${entries.length}.`);
  }
  const values = entries.map((entry, index) => {
    if (/^[\da-f]*[a-f][\da-f]*$/i.test(entry)) {
      throw new InputError(`Entry ${index} of ${name} is ${quoted(entry)}. Write decimal, or hex with 0x.`);
    }
    return readInteger(entry, least, most, `Entry ${index} of ${name}`);
  });
  const repeat = values.findIndex((value, index) => values.indexOf(value) < index);
  if (parameter.distinct && repeat >= 0) {
    const first = values.indexOf(values[repeat]);
    throw new InputError(
      `Entries ${first} and ${repeat} of ${name} are both ${values[repeat]}; no value may appear twice.`,
    );
  }
  return values;
}

/** Reads "3.chi" or "input". */
export function readPosition(circuit: Circuit, text: string): number {
  const label = normalName(text.replace(/\s*\.\s*/, '.'));
  const position = circuit.positionOf(label);
  if (position !== undefined) return position;
  const round = /^\d+(?=\.)/.exec(label)?.[0];
  const { steps } = circuit;
  if (round === undefined) {
    const example = circuit.labelAt(Math.min(1, steps.length));
    throw new InputError(
      `${quoted(text)} is not a position. Write ROUND.STEP, such as ${example}, or input.`,
    );
  }
  const ids = steps.filter((step) => step.round === Number(round)).map((step) => step.id);
  const known =
    ids.length > 0
      ? `The steps of round ${round} are ${listed(ids)}.`
      : `This run goes from ${circuit.labelAt(0)} to ${circuit.labelAt(steps.length)}.`;
  throw new InputError(`There is no step ${quoted(text)}. ${known}`);
}

/** One bit of one state. */
export interface Place {
  readonly position: number;
  readonly bit: number;
}

/** Reads "3.chi:17". */
export function readPlace(circuit: Circuit, text: string): Place {
  const parts = text.split(':');
  if (parts.length !== 2) throw new InputError(`${quoted(text)} is not of the form ROUND.STEP:BIT.`);
  const position = readPosition(circuit, parts[0]);
  return { position, bit: readInteger(parts[1], 0, circuit.widthAt(position) - 1, 'The bit') };
}

export function writePlace(circuit: Circuit, { position, bit }: Place): string {
  return `${circuit.labelAt(position)}:${bit}`;
}
