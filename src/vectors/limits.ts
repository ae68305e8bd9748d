import { InputError } from '../errors.ts';

/** More than 64 MiB can hold of any real record, so that only a flood of broken ones meets it. */
const MOST_RECORDS = 1_000_000;

export function checkRecordCount(count: number): void {
  if (count > MOST_RECORDS) throw new InputError('A file can hold at most 1,000,000 records.');
}
