import type { JSX } from 'react';
import type { Engine } from '../../src/engine/engine.ts';
import type { VectorsView } from '../../src/links/vectors-view.ts';

export default function VectorsPage({ view }: { view: VectorsView; engine: Engine }): JSX.Element {
  return (
    <main>
      <h1>Test vectors of {view.experiment.primitive.name}</h1>
    </main>
  );
}
