/** The debug panel's key in a link: `log`, the packed values that a finding rests on. */
import { InputError } from '../../errors.ts';
import { pack, unpack } from '../../links/packed.ts';
import { Query, type Entry } from '../../links/route.ts';

const LONGEST_LOG = 500_000;

function readLog(packed: string): string {
  const text = unpack(packed, 'log');
  if (text.length > LONGEST_LOG) throw new InputError('The log in this link is too long.');
  return text;
}

export interface DebugView {
  readonly log?: string;
}

export function readDebugView(entries: readonly Entry[]): DebugView {
  const query = new Query(entries);
  const log = query.read('log', readLog);
  query.finish();
  return { log };
}

export const debugEntries = ({ log }: DebugView): Entry[] => (log ? [['log', pack(log)]] : []);
