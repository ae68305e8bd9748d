import { AES } from './aes.ts';
import type { Cipher } from './cipher.ts';
import { ORTHROS } from './orthros.ts';
import { SATURNIN } from './saturnin.ts';
import { SUBTERRANEAN } from './subterranean.ts';
import { XOODOO } from './xoodoo.ts';

export const CIPHERS: readonly Cipher[] = [XOODOO, SUBTERRANEAN, SATURNIN, ORTHROS, AES];
