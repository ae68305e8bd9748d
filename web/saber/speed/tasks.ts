/** The speed panel's work that runs in a worker. */
import { clamp } from '../../../src/figures/geometry.ts';
import { loadSaber } from '../../../src/saber/engine.ts';
import { runExchange } from '../../../src/saber/exchange.ts';
import type { Setup } from '../../../src/saber/setup.ts';
import { batchOf } from '../../../src/saber/speed/batch.ts';
import { loadMultiplier } from '../../../src/saber/speed/multiplier.ts';
import { timeMethods, type Effort, type Timings } from '../../../src/saber/speed/timing.ts';

/** For each method, about. */
const TOTAL_MS = 120;

/** Short tries are seldom interrupted, but some browsers' clocks tick in whole milliseconds. */
function effortHere(): Effort {
  const start = performance.now();
  let tick = 0;
  while (tick === 0) tick = performance.now() - start;
  const leastMs = clamp(20 * tick, 2, 20);
  return { passes: Math.ceil(TOTAL_MS / leastMs), leastMs };
}

export async function timeSaberMethods(setup: Setup): Promise<Timings> {
  const [saber, multiplier] = await Promise.all([loadSaber(), loadMultiplier()]);
  return timeMethods(multiplier, batchOf(saber, runExchange(saber, setup)), effortHere());
}
