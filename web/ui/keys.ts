/** What the views' keyboard handlers share. */

const DIRECTIONS: Partial<Record<string, number>> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

export const directionOf = ({ key }: KeyboardEvent): number | undefined => DIRECTIONS[key];

export function isWithin({ target }: KeyboardEvent, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/** Whether a key is the page's to act on, and not a field's or the browser's. */
export function isForPage(event: KeyboardEvent): boolean {
  const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
  return !isTaken && !isWithin(event, 'input, textarea, select, [popover]');
}
