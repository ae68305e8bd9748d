import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { currentStamp, STAMP_FILE } from '../../scripts/wasm-recipe.ts';

test('the committed WebAssembly was built from these sources with these flags', () => {
  expect(JSON.parse(readFileSync(STAMP_FILE, 'utf8')), 'Run: npm run build:wasm').toEqual(currentStamp());
});
