/** What the committed WebAssembly is made from, and a fingerprint of that. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLANG_VERSION, EMSCRIPTEN_VERSION } from './toolchain.ts';

export const ROOT = join(import.meta.dirname, '..');
export const WASM_FILE = join(ROOT, 'wasm', 'roundscope.wasm');
export const STAMP_FILE = join(ROOT, 'wasm', 'roundscope.stamp.json');

export const WARNINGS = ['-std=c11', '-Wall', '-Wextra', '-Wconversion', '-Werror'];
/** The hot loops are tuned for speed; the rest is kept small, since the page waits for it. */
export const FAST_SOURCES = /evaluate|trace|statistics\/|twins\//;
export const COMPILE_FLAGS = { all: [...WARNINGS, '-msimd128', '-c'], fast: '-O3', small: '-Os' };
// Linking above -O1 calls a newer Binaryen than conda-forge's Emscripten comes with.
export const LINK_FLAGS = [
  '-O1',
  '--no-entry',
  '-sSTANDALONE_WASM',
  '-sMALLOC=dlmalloc',
  '-sALLOW_MEMORY_GROWTH',
  '-sINITIAL_MEMORY=4MB',
  '-Wl,--strip-all',
];

/** Files under a folder, relative to the project's root and in a fixed order. */
export function filesIn(folder: string, pattern: RegExp): string[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .sort();
}

const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

export function currentStamp(): { recipe: string; wasm: string } {
  const sources = filesIn('wasm', /\.[ch]$/).map((file) => [file, readFileSync(join(ROOT, file), 'utf8')]);
  const tools = [EMSCRIPTEN_VERSION, CLANG_VERSION, FAST_SOURCES.source, COMPILE_FLAGS, LINK_FLAGS];
  return { recipe: sha256(JSON.stringify([tools, sources])), wasm: sha256(readFileSync(WASM_FILE)) };
}
