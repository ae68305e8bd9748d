/** The noise panel's own keys in a link. */
import { readInteger } from '../../experiment/fields.ts';
import { Query, type Entry } from '../../links/route.ts';
import { COEFFICIENTS } from '../sets.ts';

export interface NoiseView {
  /** By default the coefficient with the most noise is explained. */
  readonly select?: number;
}

export function readNoiseView(entries: readonly Entry[]): NoiseView {
  const query = new Query(entries);
  const select = query.read('select', (text) => readInteger(text, 0, COEFFICIENTS - 1, 'The coefficient'));
  query.finish();
  return { select };
}

export const noiseEntries = ({ select }: NoiseView): Entry[] =>
  select === undefined ? [] : [['select', String(select)]];
