import type { MouseEvent } from 'react';
import type { View } from '../../src/links/link.ts';
import { writeLink } from '../../src/links/link.ts';
import type { VectorsView } from '../../src/links/vectors-view.ts';
import { currentView, navigate, type Move } from '../navigation.ts';

export function changeView(
  changes: Partial<VectorsView>,
  move: Move = { history: 'replace', rapid: true },
): void {
  const view = currentView();
  if (view?.view === 'vectors') navigate({ ...view, ...changes }, move);
}

/** For an anchor. With a modifier key, the browser opens the link as it likes. */
export function linkTo(view: View): { href: string; onClick: (event: MouseEvent) => void } {
  return {
    href: writeLink(view),
    onClick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      navigate(view);
    },
  };
}
