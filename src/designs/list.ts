import { aes } from './aes/index.ts';
import type { Design } from './design.ts';
import { orthros } from './orthros/index.ts';
import { saturnin } from './saturnin/index.ts';
import { subterranean } from './subterranean/index.ts';
import { xoodoo } from './xoodoo/index.ts';

export const DESIGNS: readonly Design[] = [saturnin, subterranean, xoodoo, orthros, aes];

/** What the page shows when it is opened without a link. */
export const OPENING_DESIGN = xoodoo.id;
