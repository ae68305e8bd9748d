/** `native` runs the C tests under the sanitisers; `lint` checks the C; `format` formats it. */
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { pinnedTool } from './toolchain.ts';
import { filesIn, WARNINGS } from './wasm-recipe.ts';

const SANITISERS = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-g', '-O1'];

const files = [...filesIn('wasm', /\.[ch]$/), ...filesIn('tests/native', /\.[ch]$/)];
const sources = files.filter((file) => file.endsWith('.c'));

const TASKS: Partial<Record<string, () => void>> = {
  native() {
    mkdirSync('build', { recursive: true });
    execFileSync(
      process.env.CC ?? 'gcc',
      [...WARNINGS, ...SANITISERS, ...sources, '-o', 'build/native-tests'],
      { stdio: 'inherit' },
    );
    execFileSync('build/native-tests', { stdio: 'inherit' });
  },
  lint() {
    pinnedTool('clang-format')(['--dry-run', '--Werror', ...files]);
    pinnedTool('clang-tidy')(['--quiet', ...sources, '--', ...WARNINGS]);
  },
  format: () => pinnedTool('clang-format')(['-i', ...files]),
};

const task = TASKS[process.argv[2]];
if (!task) throw new Error(`Choose one of: ${Object.keys(TASKS).join(', ')}`);
task();
