import type { MouseEvent } from 'react';
import { writeLink, type View } from '../../src/links/link.ts';
import { writeRoute, type Route } from '../../src/links/route.ts';
import { navigate } from '../navigation.ts';

interface AnchorProps {
  readonly href: string;
  readonly onClick: (event: MouseEvent) => void;
}

/** For an anchor. A plain click goes there in place; with a modifier, the browser opens the link as it likes. */
export function linkTo(target: View | Route): AnchorProps;
export function linkTo(href: string, go: () => void): AnchorProps;
export function linkTo(target: View | Route | string, go?: () => void): AnchorProps {
  return {
    href: typeof target === 'string' ? target : 'entries' in target ? writeRoute(target) : writeLink(target),
    onClick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (typeof target === 'string') go?.();
      else navigate(target);
    },
  };
}
