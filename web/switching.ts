/** Going to another primitive or view. What each last showed is remembered, so a look elsewhere loses nothing. */
import type { Primitive } from '../src/engine/engine.ts';
import { makeExperiment, type Experiment } from '../src/experiment/experiment.ts';
import { designOf, writeDesign, type AvalancheView } from '../src/links/avalanche-view.ts';
import type { View } from '../src/links/link.ts';
import { exampleView, type StepView } from '../src/links/step-view.ts';
import { avalancheViewOf, stepViewOf } from '../src/links/switching.ts';
import { currentView, navigate } from './navigation.ts';

const stepViews = new Map<Primitive, StepView>();
const avalancheViews = new Map<Primitive, AvalancheView>();

const isSameDesign = (a: Experiment, b: Experiment): boolean =>
  writeDesign(designOf(a)) === writeDesign(designOf(b));

export function switchTo(primitive: Primitive, name: View['view']): void {
  const leaving = currentView();
  if (leaving?.view === 'step') stepViews.set(leaving.experiment.primitive, leaving);
  if (leaving?.view === 'avalanche') avalancheViews.set(leaving.experiment.primitive, leaving);
  const [step, avalanche] = [stepViews.get(primitive), avalancheViews.get(primitive)];
  // The other view of the same primitive takes over its variant and alterations.
  const design = leaving?.experiment.primitive === primitive ? leaving.experiment : undefined;
  if (name === 'avalanche') {
    navigate(avalancheViewOf(design ?? avalanche?.experiment ?? makeExperiment(primitive), avalanche));
  } else if (step && (!design || isSameDesign(design, avalancheViewOf(step.experiment).experiment))) {
    // Whatever had to be cut to fit a measurement comes back.
    navigate(step);
  } else {
    navigate(design ? stepViewOf(design, step) : exampleView(primitive));
  }
}
