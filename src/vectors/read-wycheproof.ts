/** Wycheproof's JSON. It is read as a stream, so that a damaged file still gives its other tests, with their lines. */
import { visit } from 'jsonc-parser';
import { InputError } from '../errors.ts';
import { counted, quoted } from '../words.ts';
import { plainName, recordsOf, roleOf, type Draft } from './draft.ts';
import { checkRecordCount } from './limits.ts';
import type { VectorFile } from './record.ts';

const MOST_DEPTH = 64;

type OpenTest = Omit<Draft, 'count'> & { count: number };

export function holdsWycheproof(text: string): boolean {
  return /"tests"\s*:\s*\[/i.test(text);
}

function takeValue(test: OpenTest, name: string, value: unknown, line: number): void {
  const role = roleOf(name);
  const refuse = (reason: string): void => void (test.fault ??= { line, reason });
  if (role) {
    if (role in test.values) refuse(`${name} is given twice.`);
    if (typeof value === 'string') test.values[role] = { name, line, text: value.trim() };
    else refuse(`${name} should be a string of hex digits.`);
  } else if (plainName(name) === 'tcid') {
    if (/^\d{1,9}$/.test(String(value))) test.count = Number(value);
    else refuse(`${name} should be a whole number, not ${quoted(String(value))}.`);
  } else if (plainName(name) === 'result') {
    const result = plainName(String(value));
    test.isInvalid = result === 'invalid';
    if (!['valid', 'invalid', 'acceptable'].includes(result))
      refuse(`${name} should be valid, invalid or acceptable, not ${quoted(String(value))}.`);
  }
}

export function readWycheproof(whole: string): VectorFile {
  // A title may stand above the JSON. Its lines are kept, blank, so that the rest keep their numbers.
  const start = Math.max(0, whole.search(/^[^\S\r\n]*(\[\s*)?\{/m));
  const text = whole.slice(0, start).replace(/[^\r\n]/g, '') + whole.slice(start).trimEnd();
  const drafts: Draft[] = [];
  const strayFaults: number[] = [];
  /** For each object or array that is open, the name that it has in its parent. */
  const path: string[] = [];
  let name = '';
  let open: { test: OpenTest; depth: number } | undefined;
  let group: { tagsize?: number } = {};
  let announcedTests: number | undefined;
  let endsEarlyAt: number | undefined;
  let isFinished = false;

  const nextCount = (): number => (drafts.at(-1)?.count ?? 0) + 1;
  const enter = (): void => {
    if (path.push(plainName(name)) > MOST_DEPTH)
      throw new InputError(`JSON can be nested at most ${MOST_DEPTH} deep.`);
    name = '';
  };
  visit(
    text,
    {
      onObjectProperty: (property) => void (name = property),
      onArrayBegin: enter,
      onArrayEnd: () => void path.pop(),
      onObjectBegin(_offset, _length, line) {
        if (path.at(-1) === 'testgroups') group = {};
        if (path.at(-1) === 'tests' && !open) {
          // Only the tag's size is taken on trust: an invalid test may well have other lengths than its group.
          const announced = { tag: group.tagsize };
          const test = { count: nextCount(), line: line + 1, values: {}, announced };
          checkRecordCount(drafts.push(test));
          open = { test, depth: path.length };
        }
        enter();
      },
      onObjectEnd(offset) {
        path.pop();
        if (open?.depth === path.length && offset < text.length) open = undefined;
        if (path.length === 0 && offset < text.length) isFinished = true;
      },
      onLiteralValue(value: unknown, _offset, _length, line) {
        if (open?.depth === path.length - 1) takeValue(open.test, name, value, line + 1);
        else if (plainName(name) === 'tagsize' && typeof value === 'number') group.tagsize = value;
        else if (plainName(name) === 'numberoftests' && typeof value === 'number') announcedTests = value;
        name = '';
      },
      onError(_code, offset, length, line) {
        const isAtEnd = offset + length >= text.length && !isFinished;
        const reason = isAtEnd ? 'The file ends in the middle of it.' : 'Its JSON is broken.';
        if (open) open.test.fault ??= { line: line + 1, reason };
        else if (isAtEnd) endsEarlyAt ??= line + 1;
        else strayFaults.push(line + 1);
      },
    },
    { allowTrailingComma: true },
  );

  // A fault between tests may have swallowed some, so it must not pass for a whole file.
  const line = endsEarlyAt ?? strayFaults.at(0);
  if (line !== undefined && drafts.length > 0 && !open) {
    const reason = endsEarlyAt ? 'The file ends before its JSON does.' : 'The JSON is broken between tests.';
    drafts.push({ count: nextCount(), line, values: {}, fault: { line, reason } });
  }
  const held = drafts.filter(({ values }) => Object.keys(values).length > 0).length;
  const notes =
    announcedTests === undefined || announcedTests === held
      ? []
      : [`The file announces ${counted(announcedTests, 'test')}, and holds ${held}.`];
  return { format: 'wycheproof', records: recordsOf(drafts), notes };
}
