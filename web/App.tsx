import { lazy, Suspense, useEffect, type JSX } from 'react';
import type { Engine } from '../src/engine/engine.ts';
import { FaultBoundary } from './FaultBoundary.tsx';
import { Header } from './Header.tsx';
import { useNavigation } from './navigation.ts';
import { DamagedLink } from './Notices.tsx';
import { StepPage } from './step/StepPage.tsx';

// Loaded when first opened, to keep the first figure's download small.
const AvalanchePage = lazy(() => import('./avalanche/AvalanchePage.tsx'));

export function App({ engine }: { engine: Engine }): JSX.Element {
  const page = useNavigation((state) => state.page);
  const primitive = page?.view?.experiment.primitive;
  useEffect(() => {
    document.title = primitive ? `${primitive.name} · Roundscope` : 'Roundscope';
  }, [primitive]);
  return (
    <>
      <Header engine={engine} primitive={primitive} viewName={page?.view?.view} />
      <FaultBoundary shows={page}>
        {page?.view?.view === 'step' && <StepPage key={primitive?.id} view={page.view} />}
        {page?.view?.view === 'avalanche' && (
          <Suspense>
            <AvalanchePage key={primitive?.id} view={page.view} primitives={engine.primitives} />
          </Suspense>
        )}
      </FaultBoundary>
      {page?.damage && <DamagedLink engine={engine} damage={page.damage} />}
    </>
  );
}
