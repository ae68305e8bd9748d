/** The link is the page's store: this keeps the address and the view in step. */
import { create } from 'zustand';
import { OPENING_DESIGN } from '../src/designs/list.ts';
import { loadEngine, type Engine } from '../src/engine/engine.ts';
import { FieldError } from '../src/errors.ts';
import { findPrimitive } from '../src/experiment/experiment.ts';
import { routeOf, standInLink, viewOfRoute, type View } from '../src/links/link.ts';
import { isOwnPage, LINK_LIMIT, readRoute, writeRoute, type Route } from '../src/links/route.ts';
import { splitSurround, withSurround, type Surround } from '../src/links/surround.ts';
import { exampleView } from '../src/links/step-view.ts';

/** Just one of these: a primitive's view, the route of a page that reads its own, or why a link did not open. */
export interface Page {
  readonly view?: View;
  readonly route?: Route;
  readonly damage?: FieldError;
}

interface Navigation {
  readonly page?: Page;
  /** It stays as it is while the page changes. */
  readonly surround: Surround;
  /** Whether the last change should be animated. */
  readonly animate: boolean;
  /** Counts arrivals by Back, Forward or a pasted link, which discard half-typed text. */
  readonly arrivals: number;
}

export const useNavigation = create<Navigation>(() => ({ surround: {}, animate: false, arrivals: 0 }));

export interface Move {
  /**
   * By default a change can be undone with Back. Changes that share a gesture are undone together. With
   * `push` there is a step to undo even where the address stays the same.
   */
  readonly history?: 'replace' | 'push' | { readonly gesture: unknown };
  /** One of a rapid series. Browsers refuse too many changes of address, so only the last is written. */
  readonly rapid?: boolean;
  readonly animate?: boolean;
  /** Changes to the surround. */
  readonly surround?: Surround;
}

const RAPID_DELAY_MS = 200;
let unwritten: number | undefined;
let lastGesture: unknown;

export function currentView(): View | undefined {
  return useNavigation.getState().page?.view;
}

function currentRoute(changes?: Surround): Route | undefined {
  const { page, surround } = useNavigation.getState();
  const route = page?.view ? routeOf(page.view) : page?.route;
  return route && withSurround(route, { ...surround, ...changes });
}

/** A link over the limit is kept in the tab's history instead, where Back and a reload find it. */
function record(how: 'pushState' | 'replaceState', isForced = false): void {
  const route = currentRoute();
  if (!route) return;
  const link = writeRoute(route);
  if (link.length > LINK_LIMIT) history[how](link, '', standInLink(route));
  else if (how === 'replaceState' || isForced || link !== location.hash) history[how](null, '', link);
}

function writeAddress(): void {
  clearTimeout(unwritten);
  unwritten = undefined;
  record('replaceState');
}

function show(
  page: Page | undefined,
  { history: mode, rapid = false, animate = false, surround }: Move,
): void {
  const gesture = typeof mode === 'object' ? mode.gesture : undefined;
  const replaces = mode === 'replace' || (gesture !== undefined && gesture === lastGesture);
  if (!replaces && unwritten !== undefined) writeAddress();
  if (mode !== 'replace') lastGesture = gesture;
  useNavigation.setState((old) => ({
    page,
    animate,
    surround: surround ? { ...old.surround, ...surround } : old.surround,
  }));
  if (!replaces) {
    record('pushState', mode === 'push');
  } else if (rapid) {
    clearTimeout(unwritten);
    unwritten = window.setTimeout(writeAddress, RAPID_DELAY_MS);
  } else {
    writeAddress();
  }
}

export function navigate(to: View | Route, move: Move = {}): void {
  show('entries' in to ? { route: to } : { view: to }, move);
}

export function changeSurround(surround: Surround, move?: Move): void {
  show(useNavigation.getState().page, { ...move, surround });
}

/** The address of what is shown now, with these changes to its surround. */
export function currentAddress(changes?: Surround): string | undefined {
  const route = currentRoute(changes);
  return route && new URL(writeRoute(route), location.href).href;
}

export function openingView(engine: Engine): View {
  return exampleView(findPrimitive(engine, OPENING_DESIGN));
}

function readPage(engine: Engine, link: string, limit?: number): Pick<Navigation, 'page' | 'surround'> {
  try {
    const [surround, route] = splitSurround(readRoute(link, limit));
    return { page: isOwnPage(route.view) ? { route } : { view: viewOfRoute(engine, route) }, surround };
  } catch (error) {
    if (error instanceof FieldError) return { page: { damage: error }, surround: {} };
    throw error;
  }
}

export function followLocation(engine: Engine): void {
  const arrive = (mayLoad: boolean): void => {
    clearTimeout(unwritten);
    unwritten = lastGesture = undefined;
    const isBare = /^#?\/?$/.test(location.hash);
    const kept: unknown = history.state;
    const [link, limit] = typeof kept === 'string' ? [kept, Infinity] : [location.hash];
    const opened = isBare
      ? { page: { view: openingView(engine) }, surround: {} }
      : readPage(engine, link, limit);
    // The link may have failed only because it names a design file.
    if (opened.page?.damage && !engine.files && mayLoad)
      return void loadEngine().finally(() => arrive(false));
    useNavigation.setState(({ arrivals }) => ({ ...opened, animate: false, arrivals: arrivals + 1 }));
    if (isBare) writeAddress();
  };
  addEventListener('popstate', () => arrive(true));
  arrive(true);
}
