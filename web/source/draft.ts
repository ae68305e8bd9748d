/** A file that is being written. It survives a reload, and what another text takes the place of is kept. */
import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { persist } from 'zustand/middleware';

const MOST_EARLIER = 10;

export interface Draft {
  readonly text: string;
  /** Whether the user has typed in it. */
  readonly isOwn: boolean;
  /** Newest first. */
  readonly earlier: readonly string[];
  /** The id of what the text made when it could last be read. */
  readonly lastGood?: string;
}

export type DraftStore = UseBoundStore<StoreApi<Draft>>;

export function draftStore(name: string, text: string): DraftStore {
  return create<Draft>()(
    persist((): Draft => ({ text, isOwn: false, earlier: [] }), { name: `roundscope.${name}` }),
  );
}

export function replaceDraft(store: DraftStore, given: string, isOwn = false): void {
  const text = given.replace(/\r\n?/g, '\n');
  store.setState((old) => {
    const earlier = [...new Set([...(old.isOwn ? [old.text] : []), ...old.earlier])];
    return { text, isOwn, earlier: earlier.filter((each) => each !== text).slice(0, MOST_EARLIER) };
  });
}
