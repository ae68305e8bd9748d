import type { JSX } from 'react';
import type { PanelProps } from '../panel.ts';

export default function NoisePanel({ view }: PanelProps): JSX.Element {
  return <main className="saber-panel">{view.setup.set.name}</main>;
}
