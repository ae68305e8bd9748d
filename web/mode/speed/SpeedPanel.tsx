import type { JSX } from 'react';
import type { Engine } from '../../../src/engine/engine.ts';
import type { Scheme } from '../../../src/engine/scheme.ts';

export function SpeedPanel({ scheme }: { engine: Engine; scheme?: Scheme }): JSX.Element {
  return <h1>{scheme?.name}</h1>;
}
