import { useEffect, type JSX } from 'react';
import type { Engine } from '../src/engine/engine.ts';
import { Header } from './Header.tsx';
import { useNavigation } from './navigation.ts';
import { DamagedLink } from './Notices.tsx';
import { StepPage } from './step/StepPage.tsx';

export function App({ engine }: { engine: Engine }): JSX.Element {
  const page = useNavigation((state) => state.page);
  const primitive = page?.view?.experiment.primitive;
  useEffect(() => {
    document.title = primitive ? `${primitive.name} · Roundscope` : 'Roundscope';
  }, [primitive]);
  return (
    <>
      <Header engine={engine} primitive={primitive} />
      {page?.view?.view === 'step' && <StepPage key={primitive?.id} view={page.view} />}
      {page?.damage && <DamagedLink engine={engine} damage={page.damage} />}
    </>
  );
}
