import type { JSX } from 'react';
import { SaveFigure } from '../export/SaveFigure.tsx';
import { openView } from './actions.ts';

const FIGURES = [
  ['The construction', 'constructionPlate'],
  ['This stage’s states', 'stagePlate'],
] as const;

export function SaveConstruction(): JSX.Element {
  const figures = FIGURES.map(([label, name]) => ({
    label,
    plate: async () => (await import('../../src/export/mode-plates.ts'))[name](openView()),
  }));
  return <SaveFigure figures={figures} />;
}
