/** The speed panel's work that runs in a worker. */
import { loadSaber } from '../../../src/saber/engine.ts';
import { runExchange } from '../../../src/saber/exchange.ts';
import type { Setup } from '../../../src/saber/setup.ts';
import { batchOf } from '../../../src/saber/speed/batch.ts';
import { loadMultiplier } from '../../../src/saber/speed/multiplier.ts';
import { timeMethods, type Effort, type Timings } from '../../../src/saber/speed/timing.ts';

export async function timeSaberMethods(setup: Setup, effort: Effort): Promise<Timings> {
  const [saber, multiplier] = await Promise.all([loadSaber(), loadMultiplier()]);
  return timeMethods(multiplier, batchOf(saber, runExchange(saber, setup)), effort);
}
