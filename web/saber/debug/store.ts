/** What has been pasted or dropped. It outlives the panel, since a link holds only an excerpt. */
import { create } from 'zustand';

export interface Question {
  readonly text: string;
  /** Read in place of the text. */
  readonly file?: File;
  /** The record of a known-answer file to look at, in place of its first wrong one. */
  readonly record?: number;
}

interface Store {
  readonly question: Question;
  /** The user's own, where an example, a link or another panel took its place. */
  readonly aside?: Question;
  readonly isOwn: boolean;
}

export const useQuestion = create<Store>(() => ({ question: { text: '' }, isOwn: false }));

/** The excerpts that this tab has put in links. Any other came from elsewhere. */
export const ownExcerpts = new Set<string>();

export const sourceOf = ({ file, text }: Question): File | string | undefined =>
  file ?? (text.trim() ? text : undefined);

export const edit = (question: Question): void => useQuestion.setState({ question, isOwn: true });

export function ask(question: Question, isOwn = false): void {
  useQuestion.setState((old) => {
    const earlier = old.aside === question ? undefined : old.aside;
    return { question, isOwn, aside: old.isOwn && sourceOf(old.question) ? old.question : earlier };
  });
}
