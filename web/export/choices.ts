/** What can be saved, and how the user last chose to save it. */
import { create } from 'zustand';
import type { Plate } from '../../src/export/plate.ts';
import { saveChoice, savedChoice } from '../storage.ts';

export const FORMAT_NAMES = { png: 'PNG', svg: 'SVG', tikz: 'TikZ' } as const;
export type Format = keyof typeof FORMAT_NAMES;

export interface Savable {
  readonly label: string;
  /** Called on a click, so it may `import()` what it needs. An InputError that it throws is shown. */
  readonly plate: () => Plate | Promise<Plate>;
  /** TeX cannot hold one. */
  readonly hasHeatMap?: boolean;
}

const STORAGE_KEY = 'roundscope.figure-format';

const savedFormat = (): Format => savedChoice(STORAGE_KEY, ['svg', 'tikz']) ?? 'png';

export const useSaving = create(() => ({ format: savedFormat(), hasLink: true }));

export function chooseFormat(format: Format): void {
  useSaving.setState({ format });
  saveChoice(STORAGE_KEY, format);
}
