/** A worker with the whole engine, for work that would hold up the page. Each view lists its own tasks. */
import { expose } from 'comlink';
import { FieldError, InputError } from '../../src/errors.ts';
import * as debugTasks from '../debug/tasks.ts';
import * as componentTasks from '../lab/linear/tasks.ts';
import * as structureTasks from '../lab/structures/tasks.ts';
import * as superSboxTasks from '../lab/super-sbox/tasks.ts';
import * as toyTasks from '../lab/toys/tasks.ts';
import * as trailTasks from '../lab/trails/tasks.ts';
import * as speedTasks from '../mode/speed/tasks.ts';
import * as modeTasks from '../mode/tasks.ts';
import * as saberDebugTasks from '../saber/debug/tasks.ts';
import * as saberNoiseTasks from '../saber/noise/tasks.ts';
import * as saberSpeedTasks from '../saber/speed/tasks.ts';
import * as saberVectorsTasks from '../saber/vectors/tasks.ts';
import * as vectorTasks from '../vectors/tasks.ts';

const LAB_TASKS = { ...componentTasks, ...structureTasks, ...superSboxTasks, ...toyTasks, ...trailTasks };
const SABER_TASKS = { ...saberDebugTasks, ...saberNoiseTasks, ...saberSpeedTasks, ...saberVectorsTasks };
const TASKS = { ...LAB_TASKS, ...SABER_TASKS, ...debugTasks, ...modeTasks, ...speedTasks, ...vectorTasks };

export type Tasks = typeof TASKS;

/** An error loses its class on the way to the page, so a refusal travels as data. */
export type Outcome = { result: unknown } | { refusal: string; field?: string };

export async function perform(name: keyof Tasks, args: readonly unknown[]): Promise<Outcome> {
  try {
    return { result: await (TASKS[name] as (...args: readonly unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: error.message, field: error instanceof FieldError ? error.field : undefined };
  }
}

expose(perform);
