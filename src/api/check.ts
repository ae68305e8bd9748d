import { loadEngine } from '../engine/engine.ts';
import { inField, InputError } from '../errors.ts';
import { readChoice } from '../experiment/fields.ts';
import { checkContents } from '../vectors/check-contents.ts';
import type { CoreName } from '../vectors/judge.ts';
import { reportOf, type CheckResult } from '../vectors/report.ts';
import { refuseStrayOptions } from './options.ts';

export interface CheckOptions {
  /** The file's contents, not its path. */
  readonly text: string | Uint8Array;
  /** A scheme, bare primitive or set of Saber to check against, in place of the one that fits. */
  readonly scheme?: string;
  /** What computes the primitive; by default its twin. */
  readonly core?: CoreName;
  /** Called now and then, in each pass over the records of a long file. */
  readonly onProgress?: (done: number, total: number) => void;
}

export function coreOf(name = 'twin'): CoreName {
  return inField('core', () => readChoice(name, ['twin', 'circuit'], 'a core'));
}

/** Recognises a vector file's scheme and checks every record. A file with no records is an InputError. */
export async function check(options: CheckOptions): Promise<CheckResult> {
  refuseStrayOptions(options, ['text', 'scheme', 'core', 'onProgress']);
  const { text, scheme, core, onProgress } = options;
  if (typeof text !== 'string' && !(text instanceof Uint8Array))
    throw new InputError('Give the file’s contents as text: a string or a Uint8Array.');
  const checked = await checkContents(await loadEngine(), text, { scheme, core: coreOf(core), onProgress });
  return 'report' in checked ? checked.report : reportOf(checked);
}
