import { spawnSync } from 'node:child_process';

/** Runs the built command, with `input` on its standard input. */
export const command = (args, input) =>
  spawnSync(process.execPath, ['lib/cli/main.js', ...args], { encoding: 'utf8', input });
