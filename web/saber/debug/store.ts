/** What has been pasted or dropped. It outlives the panel, since a link cannot hold a log. */
import { create } from 'zustand';

export interface Question {
  readonly text: string;
  /** Read in place of the text. */
  readonly file?: File;
  /** The record of a known-answer file to look at, in place of its first wrong one. */
  readonly record?: number;
}

export const useQuestion = create<{ question: Question }>(() => ({ question: { text: '' } }));

export const ask = (question: Question): void => useQuestion.setState({ question });
