import type { JSX } from 'react';
import type { Engine } from '../../../src/engine/engine.ts';
import type { ModeView } from '../../../src/links/mode-view.ts';
import type { ModeExperiment } from '../../../src/modes/mode-experiment.ts';

export function AvalanchePanel({
  mode,
}: {
  view: ModeView;
  mode: ModeExperiment;
  engine: Engine;
}): JSX.Element {
  return <h1>{mode.scheme.name}</h1>;
}
