/** The link is the page's store: this keeps the address and the view in step. */
import { create } from 'zustand';
import { OPENING_DESIGN } from '../src/designs/list.ts';
import type { Engine } from '../src/engine/engine.ts';
import { FieldError } from '../src/errors.ts';
import { findPrimitive } from '../src/experiment/experiment.ts';
import { readLink, standInLink, writeLink, type View } from '../src/links/link.ts';
import { LINK_LIMIT } from '../src/links/route.ts';
import { exampleView } from '../src/links/step-view.ts';

export type Page = { view: View; damage?: undefined } | { view?: undefined; damage: FieldError };

interface Navigation {
  readonly page?: Page;
  /** Whether the last change should be animated. */
  readonly animate: boolean;
  /** Counts arrivals by Back, Forward or a pasted link, which discard half-typed text. */
  readonly arrivals: number;
}

export const useNavigation = create<Navigation>(() => ({ animate: false, arrivals: 0 }));

export interface Move {
  /**
   * By default a change can be undone with Back. Changes that share a gesture are undone together. With
   * `push` there is a step to undo even where the address stays the same.
   */
  readonly history?: 'replace' | 'push' | { readonly gesture: unknown };
  /** One of a rapid series. Browsers refuse too many changes of address, so only the last is written. */
  readonly rapid?: boolean;
  readonly animate?: boolean;
}

const RAPID_DELAY_MS = 200;
let unwritten: number | undefined;
let lastGesture: unknown;

export function currentView(): View | undefined {
  return useNavigation.getState().page?.view;
}

/** A link over the limit is kept in the tab's history instead, where Back and a reload find it. */
function record(view: View, how: 'pushState' | 'replaceState', isForced = false): void {
  const link = writeLink(view);
  if (link.length > LINK_LIMIT) history[how](link, '', standInLink(view));
  else if (how === 'replaceState' || isForced || link !== location.hash) history[how](null, '', link);
}

function writeAddress(): void {
  clearTimeout(unwritten);
  unwritten = undefined;
  const view = currentView();
  if (view) record(view, 'replaceState');
}

export function navigate(view: View, { history: mode, rapid = false, animate = false }: Move = {}): void {
  const gesture = typeof mode === 'object' ? mode.gesture : undefined;
  const replaces = mode === 'replace' || (gesture !== undefined && gesture === lastGesture);
  if (!replaces && unwritten !== undefined) writeAddress();
  if (mode !== 'replace') lastGesture = gesture;
  useNavigation.setState({ page: { view }, animate });
  if (!replaces) {
    record(view, 'pushState', mode === 'push');
  } else if (rapid) {
    clearTimeout(unwritten);
    unwritten = window.setTimeout(writeAddress, RAPID_DELAY_MS);
  } else {
    writeAddress();
  }
}

export function addressOf(view: View): string {
  return new URL(writeLink(view), location.href).href;
}

export function openingView(engine: Engine): View {
  return exampleView(findPrimitive(engine, OPENING_DESIGN));
}

export function readPage(engine: Engine, link: string, limit?: number): Page {
  try {
    return { view: readLink(engine, link, limit) };
  } catch (error) {
    if (error instanceof FieldError) return { damage: error };
    throw error;
  }
}

export function followLocation(engine: Engine): void {
  const arrive = (): void => {
    clearTimeout(unwritten);
    unwritten = lastGesture = undefined;
    const isBare = /^#?\/?$/.test(location.hash);
    const kept: unknown = history.state;
    const [link, limit] = typeof kept === 'string' ? [kept, Infinity] : [location.hash];
    const page = isBare ? { view: openingView(engine) } : readPage(engine, link, limit);
    useNavigation.setState(({ arrivals }) => ({ page, animate: false, arrivals: arrivals + 1 }));
    if (isBare) writeAddress();
  };
  addEventListener('popstate', arrive);
  arrive();
}
