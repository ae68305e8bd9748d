import type { JSX } from 'react';
import type { Engine } from '../../src/engine/engine.ts';
import type { ModeView } from '../../src/links/mode-view.ts';
import { AvalanchePanel } from './avalanche/AvalanchePanel.tsx';
import { SpeedPanel } from './speed/SpeedPanel.tsx';

export default function ModePage({ view, engine }: { view: ModeView; engine: Engine }): JSX.Element {
  return (
    <main className="mode-page" style={{ padding: '1rem var(--gutter)' }}>
      {view.mode && view.panel === 'avalanche' && (
        <AvalanchePanel view={view} mode={view.mode} engine={engine} />
      )}
      {view.panel === 'speed' && <SpeedPanel engine={engine} scheme={view.mode?.scheme} />}
    </main>
  );
}
