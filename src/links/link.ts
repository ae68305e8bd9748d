import type { Engine } from '../engine/engine.ts';
import { inField } from '../errors.ts';
import { findPrimitive } from '../experiment/experiment.ts';
import { readChoice } from '../experiment/fields.ts';
import { Query, readRoute, writeRoute } from './route.ts';
import { stepViewEntries, takeStepView, type StepView } from './step-view.ts';

/** Everything that a link holds. */
export type View = StepView;

/** Throws a FieldError that names the part that could not be read. */
export function readLink(engine: Engine, link: string): View {
  const route = readRoute(link);
  inField('view', () => readChoice(route.view, ['step'], 'a view'));
  const query = new Query(route.entries);
  const view = takeStepView(findPrimitive(engine, route.primitive), query);
  query.finish();
  return view;
}

/** The fragment, from its # on. */
export function writeLink(view: View): string {
  return writeRoute({
    view: view.view,
    primitive: view.experiment.primitive.id,
    entries: stepViewEntries(view),
  });
}
