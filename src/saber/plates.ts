/** The figures that a link to Saber gives, by name. */
import { FieldError } from '../errors.ts';
import type { Plate } from '../export/plate.ts';
import type { Route } from '../links/route.ts';
import { readSaberView } from '../links/saber.ts';
import { loadSaber } from './engine.ts';
import { maskingFigures } from './masking/plates.ts';
import { noiseFigures } from './noise/plates.ts';
import { speedFigures } from './speed/plates.ts';
import { stepFigures } from './stages/plates.ts';

const FIGURES = { step: stepFigures, noise: noiseFigures, speed: speedFigures, masking: maskingFigures };

export async function saberFigures(route: Route): Promise<Record<string, () => Plate | Promise<Plate>>> {
  const view = readSaberView(route);
  if (view.panel === 'vectors' || view.panel === 'debug')
    throw new FieldError('link', `A link to Saber's ${view.panel} panel holds no figure.`);
  return FIGURES[view.panel](await loadSaber(), view);
}
