/** The figures that each view's link gives, by name. The first is the one that the link shows most of. */
import { comparable, comparedDesigns } from '../avalanche/comparison.ts';
import { independenceOf } from '../avalanche/independence.ts';
import { chosenPoint, chosenRow } from '../avalanche/maps.ts';
import { Pool, readThreads } from '../avalanche/pool.ts';
import type { Survey } from '../avalanche/survey.ts';
import { loadEngine, type Engine } from '../engine/engine.ts';
import { FieldError, InputError } from '../errors.ts';
import { alterations } from '../experiment/experiment.ts';
import * as avalanche from '../export/avalanche-plates.ts';
import { findingPlate } from '../export/debug-plates.ts';
import { constructionPlate, modeAvalanchePlate, stagePlate } from '../export/mode-plates.ts';
import type { Plate } from '../export/plate.ts';
import { roundPlate, stepPlate, stepsPlate, timelinePlate } from '../export/step-plates.ts';
import { openFinding } from '../finding/finding.ts';
import { openAvalancheView, type AvalancheView } from '../links/avalanche-view.ts';
import { viewOfRoute, writeLink, type View } from '../links/link.ts';
import type { OpenView } from '../links/mode-view.ts';
import { readRace } from '../links/race.ts';
import { isOwnPage, type OwnPage, type Route } from '../links/route.ts';
import { originalSurvey } from '../links/switching.ts';
import { racePlate } from '../race/plate.ts';
import { saberFigures } from '../saber/plates.ts';
import { measureAvalanche } from './avalanche.ts';
import { measureMode } from './mode-avalanche.ts';

export type Figures = Record<string, () => Plate | Promise<Plate>>;

/** For the figures that are measured. */
export interface Work {
  /** All cores by default. The figure does not depend on it. */
  readonly threads?: number | string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

const ledBy = (first: string, figures: Figures): Figures => ({ [first]: figures[first], ...figures });

function avalancheFigures(view: AvalancheView, work: Work): Figures {
  const { survey } = view;
  const measure = (each: Survey): Promise<avalanche.Measured> =>
    measureAvalanche({ ...work, link: writeLink(openAvalancheView(each)) });
  const published = alterations(view.experiment).length > 0 ? originalSurvey(survey) : undefined;
  const original = async (): Promise<avalanche.Measured | undefined> => published && measure(published);
  return ledBy({ rounds: 'maps', map: 'map', compare: 'comparison' }[view.panel], {
    maps: async () => avalanche.mapsPlate(view, await measure(survey), await original()),
    curve: async () =>
      avalanche.curvePlate(view, (await measure(survey)).findings, (await original())?.findings),
    histogram: async () => avalanche.histogramPlate(view, (await measure(survey)).findings),
    map: async () => avalanche.mapPlate(view, await measure(survey)),
    atlas: async () => avalanche.atlasPlate(view, await measure(survey)),
    async independence() {
      const { findings } = await measure(survey);
      const [point, row] = [chosenPoint(view, findings), chosenRow(view, findings)];
      const pool = new Pool((await loadEngine()).module, readThreads(1));
      const result = await independenceOf(survey, row, point, pool, work.signal).finally(() => pool.close());
      return avalanche.independencePlate(view, point, row, result);
    },
    async comparison() {
      const all = [];
      for (const [series, design] of comparedDesigns(survey, view.compare).entries()) {
        const each = comparable(design, survey, series === 0);
        all.push(each instanceof InputError ? undefined : (await measure(each)).findings);
      }
      return avalanche.comparisonPlate(view, all);
    },
  });
}

function modeFigures(view: OpenView, work: Work): Figures {
  return ledBy(view.panel === 'avalanche' ? 'avalanche' : 'construction', {
    construction: () => constructionPlate(view),
    stage: () => stagePlate(view),
    avalanche: async () =>
      modeAvalanchePlate((await measureMode({ ...work, link: writeLink(view) })).findings),
  });
}

/** The pages that read their own routes. */
const PAGE_FIGURES: Partial<Record<OwnPage, (engine: Engine, route: Route) => Figures | Promise<Figures>>> = {
  race: (engine, route) => ({ race: () => racePlate(readRace(engine, route)) }),
  saber: (_, route) => saberFigures(route),
};

export async function figuresAt(engine: Engine, route: Route, work: Work): Promise<Figures> {
  if (!isOwnPage(route.view)) return figuresOf(viewOfRoute(engine, route), work);
  const figures = await PAGE_FIGURES[route.view]?.(engine, route);
  if (!figures) throw new FieldError('link', `The ${route.view} page has no figure of its own.`);
  return figures;
}

function figuresOf(view: View, work: Work): Figures {
  switch (view.view) {
    case 'step':
      return {
        step: () => stepPlate(view),
        round: () => roundPlate(view),
        steps: () => stepsPlate(view),
        timeline: () => timelinePlate(view),
      };
    case 'avalanche':
      return avalancheFigures(view, work);
    case 'mode':
      if (!view.mode) throw new FieldError('link', `${view.experiment.primitive.name} has no mode to draw.`);
      if (view.panel === 'speed')
        throw new FieldError('link', 'Speeds belong to one machine, so a link holds no figure of them.');
      return modeFigures({ ...view, mode: view.mode }, work);
    case 'debug': {
      const { finding } = view;
      if (!finding) throw new FieldError('link', 'This link holds no wrong state to draw.');
      return { finding: () => findingPlate(openFinding(view, finding)) };
    }
    case 'vectors':
      throw new FieldError('link', 'A link holds no checked records. Save their map from the page.');
  }
}
