/** As much of Saber's links as the header needs, so that the rest loads only when Saber is opened. */
import { normalName } from '../experiment/fields.ts';
import type { Route } from './route.ts';

export const SABER_PANELS = ['step', 'noise', 'speed', 'masking', 'vectors', 'debug'] as const;
export type SaberPanel = (typeof SABER_PANELS)[number];

/** The keys that describe the exchange, which all panels share. */
export const SETUP_KEYS = 'record seed seed-a seed-s z coins pk sk ct ep et mu flip'.split(' ');

export function panelOf({ entries }: Route): string {
  return normalName(entries.find(([key]) => key === 'panel')?.[1] ?? 'step');
}

/** The same exchange in another panel, with the keys that the panel had at `earlier`. */
export function inPanel(route: Route, panel: SaberPanel, earlier?: Route): Route {
  const own = earlier?.entries.filter(([key]) => !SETUP_KEYS.includes(key));
  const shared = route.entries.filter(([key]) => SETUP_KEYS.includes(key));
  return { ...route, entries: [...(own ?? (panel === 'step' ? [] : [['panel', panel] as const])), ...shared] };
}
