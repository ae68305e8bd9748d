/** The formats made of `Name = value` lines: NIST lightweight, CAVP, post-quantum and hardware. */
import { counted, quoted } from '../words.ts';
import { hexDigits, isHex, isPostQuantum, plainName, recordsOf, roleOf } from './draft.ts';
import type { Draft, Role, Value } from './draft.ts';
import { checkRecordCount } from './limits.ts';
import type { Format, VectorFile } from './record.ts';

const HARDWARE_HEADING = /^#{2,}\s*msg(?:\s*(\d{1,9}))?$/i;
const FIELD = /^([a-z][\w -]{0,30}?)\s*[=:]/i;
const HEADING = /^\[([^\]]{1,200})\]$/;

/** The lengths that a CAVP heading announces. */
const ANNOUNCED: Readonly<Record<string, Role | undefined>> = {
  keylen: 'key',
  ivlen: 'iv',
  ptlen: 'message',
  aadlen: 'ad',
  taglen: 'tag',
};

export function withoutComment(line: string): string {
  const start = line.search(/#|\/\/|\/\*|--|[;%]/);
  return (start < 0 ? line : line.slice(0, start)).trim();
}

type Section = Pick<Draft, 'section' | 'announced' | 'decrypt'>;

function sectionOf(headings: readonly string[]): Section {
  const announced = headings.flatMap((heading) => {
    const [name, bits] = plainName(heading).split('=');
    const role = Object.hasOwn(ANNOUNCED, name) ? ANNOUNCED[name] : undefined;
    return role && /^\d+$/.test(bits) ? [[role, Number(bits)] as const] : [];
  });
  return {
    section: headings.join(', '),
    announced: Object.fromEntries(announced),
    decrypt: headings.some((heading) => plainName(heading) === 'decrypt'),
  };
}

/** Blank lines may be missing or doubled, so a record starts at its count, or else where its names start again. */
class FieldReader {
  readonly drafts: Draft[] = [];
  readonly ignored: number[] = [];
  format: Format = 'nist';
  #section: Section = {};
  #headings: string[] = [];
  #open?: { draft: Draft; isNumbered: boolean; isSingleSpaced: boolean };
  /** The value on the line just above, which a line of bare hex continues. */
  #above?: Value;
  readonly #firstCount: number;

  constructor(firstCount: number) {
    this.#firstCount = firstCount;
  }

  take(raw: string, line: number): void {
    const above = this.#above;
    this.#above = undefined;
    const trimmed = raw.trim();
    if (trimmed === '') return;
    const hardware = HARDWARE_HEADING.exec(trimmed);
    if (hardware) {
      this.format = 'hardware';
      return this.#takeCount(hardware.at(1) ?? '', line);
    }
    const text = withoutComment(trimmed);
    if (text === '') {
      this.#above = above;
      return;
    }
    const field = FIELD.exec(text);
    const role = field && roleOf(field[1]);
    const rest = field ? text.slice(field[0].length).trim() : '';
    if (role) this.#takeValue(role, { name: field[1], line, text: rest }, above !== undefined);
    else if (field && plainName(field[1]) === 'count') this.#takeCount(rest, line);
    else if (HEADING.test(text)) this.#takeHeading(text.slice(1, -1).trim());
    else if (this.#open && /^fail$/i.test(text)) this.#open.draft.isInvalid = true;
    else if (above && isHex(hexDigits(text))) (this.#above = above).text += ` ${text}`;
    else if (this.drafts.length > 0) this.ignored.push(line);
  }

  /** `text` is the last line, which has no line end. */
  takeUnfinished(text: string, line: number): void {
    const start = text.trim().toLowerCase();
    const opener = this.format === 'hardware' ? '#### ms' : 'count';
    const wouldContinue = this.#above && isHex(start);
    if (start === '' || !opener.startsWith(start) || wouldContinue || this.drafts.length === 0)
      return this.take(text, line);
    this.#start(line).fault = { line, reason: 'The file ends in its first line.' };
  }

  close(): void {
    const open = this.#open;
    this.#open = undefined;
    if (!open || open.isNumbered) return;
    // A lone line such as "Key: 128 bits" is a title.
    const values = Object.values(open.draft.values);
    if (values.length !== 1 || /^[\da-f]{16,}$/i.test(hexDigits(values[0].text))) return;
    this.drafts.pop();
    if (this.drafts.length > 0) this.ignored.push(open.draft.line);
  }

  #nextCount(): number {
    const last = this.drafts.at(-1);
    return last ? last.count + 1 : this.#firstCount;
  }

  #start(line: number, count?: number): Draft {
    this.close();
    const draft: Draft = { count: count ?? this.#nextCount(), line, ...this.#section, values: {} };
    checkRecordCount(this.drafts.push(draft));
    this.#open = { draft, isNumbered: count !== undefined, isSingleSpaced: false };
    this.#headings = [];
    return draft;
  }

  #takeCount(text: string, line: number): void {
    if (/^\d{1,9}$/.test(text)) return void this.#start(line, Number(text));
    this.close();
    const draft = this.#start(line, this.#nextCount());
    const reason = text ? `Its count should be a whole number, not ${quoted(text)}.` : 'Its count is blank.';
    draft.fault = { line, reason };
  }

  #takeHeading(heading: string): void {
    this.close();
    if (this.format === 'nist') this.format = 'cavp';
    this.#headings = [...this.#headings.slice(-7), heading];
    this.#section = sectionOf(this.#headings);
  }

  #continues(role: Role, isAdjacent: boolean): Draft | undefined {
    if (!this.#open) return undefined;
    const { draft, isNumbered, isSingleSpaced } = this.#open;
    if (!isAdjacent && isSingleSpaced && !isNumbered) return undefined;
    if (!(role in draft.values)) return draft;
    const roles = Object.keys(draft.values);
    const startsAgain = roles[0] === role && roles.length > 1;
    return startsAgain || !isAdjacent ? undefined : draft;
  }

  #takeValue(role: Role, value: Value, isAdjacent: boolean): void {
    const earlier = this.#continues(role, isAdjacent);
    const draft = earlier ?? this.#start(value.line);
    if (this.#open && earlier && isAdjacent) this.#open.isSingleSpaced = true;
    if (role in draft.values) draft.fault ??= { line: value.line, reason: `${value.name} is given twice.` };
    this.#above = draft.values[role] = value;
  }
}

export function ignoredNote(lines: readonly number[]): string[] {
  if (lines.length === 0) return [];
  return [
    lines.length === 1
      ? `Line ${lines[0]} is no part of a record, and was passed over.`
      : `${counted(lines.length, 'line')} are no part of a record, and were passed over; the first is line ${lines[0]}.`,
  ];
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** `firstCount` is the number of a first record that gives none. */
export function readDrafts(
  lines: readonly string[],
  firstCount = 1,
): Omit<VectorFile, 'records'> & { drafts: readonly Draft[] } {
  const reader = new FieldReader(firstCount);
  for (let index = 0; index < lines.length - 1; index++) reader.take(lines[index], index + 1);
  reader.takeUnfinished(lines[lines.length - 1], lines.length);
  reader.close();
  const format = reader.drafts.some(isPostQuantum) ? 'post-quantum' : reader.format;
  return { format, drafts: reader.drafts, notes: ignoredNote(reader.ignored) };
}

export function readFields(lines: readonly string[]): VectorFile {
  const { format, drafts, notes } = readDrafts(lines);
  return { format, records: recordsOf(drafts), notes };
}
