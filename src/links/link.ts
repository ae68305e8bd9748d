import type { Engine } from '../engine/engine.ts';
import { inField } from '../errors.ts';
import { findPrimitive } from '../experiment/experiment.ts';
import { readChoice } from '../experiment/fields.ts';
import { avalancheViewEntries, takeAvalancheView, type AvalancheView } from './avalanche-view.ts';
import { Query, readRoute, writeRoute } from './route.ts';
import { stepViewEntries, takeStepView, type StepView } from './step-view.ts';

export const VIEWS = ['step', 'avalanche'] as const;

/** Everything that a link holds. */
export type View = StepView | AvalancheView;

/** Throws a FieldError that names the part that could not be read. */
export function readLink(engine: Engine, link: string): View {
  const route = readRoute(link);
  const name = inField('view', () => readChoice(route.view, VIEWS, 'a view'));
  const primitive = findPrimitive(engine, route.primitive);
  const query = new Query(route.entries);
  const view = name === 'step' ? takeStepView(primitive, query) : takeAvalancheView(engine, primitive, query);
  query.finish();
  return view;
}

/** The fragment, from its # on. */
export function writeLink(view: View): string {
  const entries = view.view === 'step' ? stepViewEntries(view) : avalancheViewEntries(view);
  return writeRoute({ view: view.view, primitive: view.experiment.primitive.id, entries });
}
