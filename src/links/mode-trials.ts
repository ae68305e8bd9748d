/** The settings of a mode's avalanche, and their keys in the mode view's link. */
import { readInteger } from '../experiment/fields.ts';
import type { Entry, Query } from './route.ts';

export interface ModeTrials {
  readonly seed: number;
}

export const STANDARD_TRIALS: ModeTrials = { seed: 1 };

export function takeModeTrials(query: Query): ModeTrials {
  return {
    seed: query.read('seed', (text) => readInteger(text, 0, 2 ** 32 - 1, 'The seed')) ?? STANDARD_TRIALS.seed,
  };
}

export function modeTrialsEntries({ seed }: ModeTrials): Entry[] {
  return seed === STANDARD_TRIALS.seed ? [] : [['seed', String(seed)]];
}
