/** A known-answer file or a log, as passages of values. */
import { toHex } from '../../bits.ts';
import { FieldError, ifValid, InputError, orRefusal } from '../../errors.ts';
import { LineError } from '../../text/line-error.ts';
import { counted, listed } from '../../words.ts';
import {
  GENERATOR_SEED_BYTES,
  packedLength,
  Q_BITS,
  SABER_SETS,
  SIZED,
  sizesOf,
  type Parameters,
  type Sized,
} from '../sets.ts';
import { checkLength, type Setup } from '../setup.ts';
import { KEM_FIELDS, KEM_OUTPUTS, readKemFile, type KemRecord } from '../vectors/read.ts';
import { readLabel } from './labels.ts';
import { bytesIn } from './readings.ts';
import { OtherSetError } from './recognise.ts';
import { scanLog, type Passage, type Value } from './scan.ts';

export interface Input {
  readonly form: 'records' | 'log';
  readonly passages: readonly Passage[];
  /** What could not be read, or was past a limit. */
  readonly gaps: readonly string[];
}

const [MOST_RECORDS, MOST_EXCHANGES, MOST_VALUES] = [1000, 100, 1000];
/** A value with no known name is looked for everywhere, and takes as long as this many others. */
const UNNAMED_COST = 4;
/** A test prints the right answer beside its own. */
const EXPECTED = /(?<![a-z])(?:expected|want(?:ed)?)(?![a-z])/i;
/** No more than this is plainly the start of a key, and not a key of the wrong length. */
const LONGEST_GLIMPSE = 128;

const FIELD_LINE = /^[\s\ufeff]*(?:count|seed|pk|sk|ct|ss)\s*=\s*\w*\s*$/i;

/** None if anything but a record's fields and comments follows the first of them. */
function recordsIn(text: string): readonly KemRecord[] {
  const lines = text.split(/[\r\n]+/);
  const first = lines.findIndex((line) => FIELD_LINE.test(line));
  const isPlain = (line: string, at: number): boolean =>
    FIELD_LINE.test(line) ||
    /^\s*(?:#[^=]*)?$/.test(line) ||
    (at < first && line.length < 100 && !/[=[]|\w{16}|(?:\d\W+){4}/.test(line));
  const records = (first >= 0 && lines.every(isPlain) && ifValid(() => readKemFile(text).records)) || [];
  return records.some(({ seed, pk }) => seed && pk) ? records : [];
}

/** `where` starts the message, and `hint` ends it. */
function refuseLength(setup: Setup, part: Sized, bytes: Uint8Array, where: string, hint = ''): void {
  const refusal = orRefusal(() => checkLength(setup, part, bytes));
  if (!(refusal instanceof InputError)) return;
  const message = `${where}: ${refusal.message}`;
  const fits = (params: Parameters): boolean => sizesOf(params)[part] === bytes.length;
  const set = SABER_SETS.find((each) => each.id !== setup.set.id && fits(each.params));
  if (set) throw new OtherSetError(set, message);
  const other = SABER_SETS.find(({ params: { et } }) => fits({ ...setup.params, et }));
  throw new InputError(
    message +
      (other ? ` It would have that length with et = ${other.params.et}, as in ${other.name}.` : hint),
  );
}

const isSized = (name: string): name is Sized => Object.hasOwn(SIZED, name);

function passageOf(record: KemRecord, setup: Setup, isLast: boolean): Passage {
  const { count, line } = record;
  const where = `Record ${count ?? 0}, from line ${line}`;
  const values = KEM_FIELDS.flatMap((field): Value[] => {
    const bytes = record[field];
    if (!bytes) return [];
    const wanted = field === 'seed' ? GENERATOR_SEED_BYTES : 32;
    if (isSized(field))
      refuseLength(setup, field, bytes, where, isLast ? ' The file may have been cut off.' : '');
    else if (bytes.length !== wanted)
      throw new InputError(
        `${where}: its ${field} has ${counted(bytes.length, 'byte')}, and should have ${wanted}.`,
      );
    return [
      {
        line,
        words: field,
        label: readLabel(field),
        start: 0,
        rows: [{ numerals: [toHex(bytes)], isCut: false }],
      },
    ];
  });
  return { count, values };
}

function checkLoggedLength(value: Value, setup: Setup): void {
  const [{ name }, { l, ep }] = [value.label, setup.params];
  const bytes = isSized(name) && !value.rows.some(({ isCut }) => isCut) && bytesIn(value);
  // The encryption underneath has the packed secret alone as its key.
  const firstPart = packedLength(l, name === 'sk' ? Q_BITS : ep);
  if (bytes && bytes.length > LONGEST_GLIMPSE && bytes.length !== firstPart)
    refuseLength(setup, name, bytes, `Line ${value.line}`);
}

export const linesIn = (lines: readonly number[]): string => {
  const distinct = [...new Set(lines)];
  const shown = distinct.length > 6 ? [...distinct.slice(0, 5), `${distinct.length - 5} more`] : distinct;
  return `${distinct.length === 1 ? 'line' : 'lines'} ${listed(shown)}`;
};

function chosen<Each extends { count?: number }>(
  all: readonly Each[],
  record: number | undefined,
): readonly Each[] {
  const found = all.filter(({ count }) => count === record);
  if (record === undefined || found.length > 0) return record === undefined ? all : found;
  if (all.every(({ count }) => count === undefined)) return all;
  throw new FieldError('record', `This text has no record ${record}.`);
}

function readRecords(all: readonly KemRecord[], setup: Setup, record?: number): Input {
  const records = chosen(all, record);
  const sound = records
    .slice(0, MOST_RECORDS)
    .filter((each) => !each.fault && KEM_OUTPUTS.some((field) => each[field]));
  const faulty = records.find(({ fault }) => fault);
  if (faulty?.fault && sound.length === 0) throw new LineError(faulty.line, faulty.fault);
  const left = records.length - sound.length;
  const why = faulty
    ? `line ${faulty.line}: ${faulty.fault}`
    : records.length > MOST_RECORDS
      ? `the limit is ${counted(MOST_RECORDS, 'record')}.`
      : 'nothing follows the seed.';
  const gaps = left > 0 ? [`${counted(left, 'record')} went unchecked: ${why}`] : [];
  return {
    form: 'records',
    passages: sound.map((each) => passageOf(each, setup, all.length > 1 && each === all.at(-1))),
    gaps,
  };
}

export const seedIn = (value: Value): Uint8Array | undefined => {
  const bytes = value.label.name === 'seed' || value.label.trust === 'bare' ? bytesIn(value) : undefined;
  return bytes?.length === GENERATOR_SEED_BYTES && value.rows.length <= 3 && !value.rows[0].isCut
    ? bytes
    : undefined;
};

/** A second seed starts another exchange. */
function bySeed({ count, values }: Passage): Passage[] {
  const starts = values
    .flatMap((value, at) => (value.label.name === 'seed' && seedIn(value) ? at : []))
    .slice(1);
  return [0, ...starts].map((start, at) => ({
    count: at === 0 ? count : undefined,
    values: values.slice(start, starts.at(at)),
  }));
}

function readLog(text: string, setup: Setup, record?: number): Input {
  const { passages: all, damagedLines } = scanLog(text);
  const whole = chosen(all, record).flatMap(bySeed);
  const values = whole.slice(0, MOST_EXCHANGES).flatMap((each) => each.values);
  const expected = values.filter(({ words }) => EXPECTED.test(words));
  let room = MOST_VALUES;
  const kept = new Set(
    values.filter(
      ({ words, label }) => !EXPECTED.test(words) && (room -= label.name ? 1 : UNNAMED_COST) >= 0,
    ),
  );
  const passages = whole
    .map((passage) => ({ ...passage, values: passage.values.filter((each) => kept.has(each)) }))
    .filter((passage) => passage.values.length > 0);
  for (const value of kept) checkLoggedLength(value, setup);
  const gaps = [
    damagedLines.length > 0 && `What is on ${linesIn(damagedLines)} is not all hex, and went unchecked.`,
    expected.length > 0 &&
      `What is on ${linesIn(expected.map(({ line }) => line))} is labelled as expected, and was set aside.`,
    room < 0
      ? `Only the first ${counted(kept.size, 'value')} were read, up to line ${[...kept].at(-1)?.line}.`
      : whole.length > MOST_EXCHANGES && `Only the first ${counted(MOST_EXCHANGES, 'exchange')} were read.`,
  ];
  return { form: 'log', passages, gaps: gaps.filter((gap) => gap !== false) };
}

export function readInput(text: string, setup: Setup, record?: number): Input {
  const records = recordsIn(text);
  return records.length > 0 ? readRecords(records, setup, record) : readLog(text, setup, record);
}
