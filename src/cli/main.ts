#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { WorkerCrash } from '../avalanche/pool.ts';
import { loadEngine } from '../engine/engine.ts';
import { FieldError, InputError } from '../errors.ts';
import { addAvalanche } from './avalanche.ts';
import { addCheck } from './check.ts';
import { addDiagnose } from './diagnose.ts';
import { addExpected } from './expected.ts';
import { addFigure } from './figure.ts';
import { addInspect } from './inspect.ts';
import { addKat } from './kat.ts';
import { addLink } from './link.ts';
import { addModeAvalanche } from './mode-avalanche.ts';
import { addRun } from './run.ts';
import { addLinear } from './linear.ts';
import { addSaber } from './saber.ts';
import { addSbox } from './sbox.ts';
import { addStructures } from './structures.ts';
import { addSuperSbox } from './super-sbox.ts';
import { addToys } from './toys.ts';
import { addTrails } from './trails.ts';
import { addServe } from './serve.ts';
import { addTrace } from './trace.ts';

const BAD_USAGE = 2;
const CRASHED = 3;

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
const engine = await loadEngine();
const program = new Command('roundscope')
  .description('Watch modern ciphers work, bit by bit. For study, not for protecting data.')
  .version(version)
  .exitOverride()
  .addHelpText(
    'after',
    '\nWith no command, it serves the site.\nExit status: 0 done, 1 a check found a mismatch, 2 bad input.',
  );
for (const add of [
  addServe,
  addTrace,
  addInspect,
  addLink,
  addFigure,
  addAvalanche,
  addModeAvalanche,
  addRun,
  addDiagnose,
  addExpected,
  addKat,
  addCheck,
  addSaber,
  addSbox,
  addLinear,
  addTrails,
  addSuperSbox,
  addToys,
  addStructures,
])
  add(program, engine);

// A reader such as `head` may close the pipe early; that is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

// Not commander's default command, which would take a misspelt command for an argument of serve.
const args = process.argv.slice(2);
const meansServe = args.length === 0 || /^--(port|open|json)\b/.test(args[0]);
try {
  await program.parseAsync(meansServe ? ['serve', ...args] : args, { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  } else if (error instanceof InputError) {
    console.error(`roundscope: ${error instanceof FieldError ? `${error.field}: ` : ''}${error.message}`);
    process.exitCode = BAD_USAGE;
  } else if (error instanceof WorkerCrash) {
    console.error(`roundscope: ${error.message}. Nothing was measured.`);
    process.exitCode = CRASHED;
  } else {
    throw error;
  }
}
