/** Rebuilds wasm/roundscope.wasm. With --check, compares a fresh build with it instead. */
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pinnedTool } from './toolchain.ts';
import * as recipe from './wasm-recipe.ts';

const emcc = pinnedTool('emcc');
const folder = join(recipe.ROOT, 'build', 'wasm');
const built = join(folder, 'roundscope.wasm');
const sources = recipe.filesIn('wasm', /\.c$/);
rmSync(folder, { recursive: true, force: true });

// Objects land in the working folder under their source's name, and names repeat between folders.
for (const subfolder of new Set(sources.map(dirname))) {
  mkdirSync(join(folder, subfolder), { recursive: true });
  for (const fast of [true, false]) {
    const files = sources.filter(
      (file) => dirname(file) === subfolder && recipe.FAST_SOURCES.test(file) === fast,
    );
    if (files.length === 0) continue;
    const flags = [...recipe.COMPILE_FLAGS.all, recipe.COMPILE_FLAGS[fast ? 'fast' : 'small']];
    emcc([...flags, ...files.map((file) => join(recipe.ROOT, file))], join(folder, subfolder));
  }
}
emcc([...recipe.LINK_FLAGS, ...sources.map((file) => file.replace(/\.c$/, '.o')), '-o', built], folder);

if (!process.argv.includes('--check')) {
  copyFileSync(built, recipe.WASM_FILE);
  writeFileSync(recipe.STAMP_FILE, `${JSON.stringify(recipe.currentStamp(), null, 2)}\n`);
  console.log(`Built wasm/roundscope.wasm: ${readFileSync(built).length} bytes.`);
} else if (readFileSync(built).equals(readFileSync(recipe.WASM_FILE))) {
  console.log('wasm/roundscope.wasm matches a fresh build, byte for byte.');
} else {
  console.error('wasm/roundscope.wasm differs from a fresh build. Run: npm run build:wasm');
  process.exit(1);
}
