/** The speed panel's own keys in a link. */
import { readChoice, readInteger } from '../../experiment/fields.ts';
import { Query, type Entry } from '../../links/route.ts';
import { COEFFICIENTS } from '../sets.ts';
import { METHODS, type Method } from './methods.ts';

export interface SpeedView {
  readonly method: Method;
  /** The coefficient whose numbers the pictures show. */
  readonly select: number;
}

/** This coefficient has plenty of terms of either sign. */
const DEFAULTS: SpeedView = { method: 'schoolbook', select: 80 };

export function readSpeedView(entries: readonly Entry[]): SpeedView {
  const query = new Query(entries);
  const method = query.read('method', (text) => readChoice(text, METHODS, 'a way to multiply'));
  const select = query.read('select', (text) => readInteger(text, 0, COEFFICIENTS - 1, 'The coefficient'));
  query.finish();
  return { method: method ?? DEFAULTS.method, select: select ?? DEFAULTS.select };
}

/** Defaults are left out. */
export const speedEntries = (view: SpeedView): Entry[] =>
  (['method', 'select'] as const).flatMap((key): Entry[] =>
    view[key] === DEFAULTS[key] ? [] : [[key, String(view[key])]],
  );
