import type { JSX } from 'react';
import type * as Plates from '../../src/export/debug-plates.ts';
import type { Plate } from '../../src/export/plate.ts';
import { SaveFigure } from '../export/SaveFigure.tsx';

export function SaveDebug({
  label,
  plate,
}: {
  label: string;
  plate: (plates: typeof Plates) => Plate;
}): JSX.Element {
  return (
    <SaveFigure
      figures={[{ label, plate: async () => plate(await import('../../src/export/debug-plates.ts')) }]}
    />
  );
}
