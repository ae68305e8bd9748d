import type { Engine } from '../../../src/engine/engine.ts';
import type { ModeTrials } from '../../../src/links/mode-trials.ts';
import { exampleModeView, type ModeView } from '../../../src/links/mode-view.ts';
import { REVIEW } from '../../../src/mode-avalanche/review.ts';
import { findScheme } from '../../../src/modes/mode-experiment.ts';
import { isPublished } from '../../../src/modes/mode.ts';
import { dropDrafts } from '../../editors/drafts.ts';
import { currentView, navigate, type Move } from '../../navigation.ts';

export const DRAFTS = {
  trials: 'trials',
  seed: 'seed',
  messageBytes: 'message-bytes',
  adBytes: 'ad-bytes',
} as const;

export function setTrials(changes: Partial<ModeTrials>, move?: Move): void {
  const view = currentView();
  if (view?.view === 'mode') navigate({ ...view, trials: { ...view.trials, ...changes } }, move);
}

/** For a button, whose choice takes the place of anything half typed in the same fields. */
export function chooseTrials(changes: Partial<ModeTrials>): void {
  dropDrafts(...Object.entries(DRAFTS).flatMap(([name, draft]) => (name in changes ? draft : [])));
  setTrials(changes);
}

/** Opens a published scheme. If that is the one showing, what was typed into it stays. */
export function openScheme(
  engine: Engine,
  view: ModeView,
  id: string,
  changes: Partial<ModeTrials> = {},
): void {
  if (view.mode?.scheme.id === id && isPublished(view.mode.design)) return chooseTrials(changes);
  navigate({
    ...exampleModeView(findScheme(engine, id)),
    panel: 'avalanche',
    trials: { ...view.trials, ...changes },
  });
}

export function repeatReview(engine: Engine, view: ModeView, trials: number): void {
  openScheme(engine, view, REVIEW.scheme, { ...REVIEW.settings, trials });
}
