/** The speed panel's work that runs in a worker. */
import { loadEngine } from '../../../src/engine/engine.ts';
import { Wasm } from '../../../src/engine/wasm.ts';
import { bestRate, repeat, type Workload } from '../../../src/modes/throughput.ts';

// Firefox and Safari round their clocks to a millisecond.
const TIMING = { leastMs: 20, tries: 2 };

let started: Promise<Wasm> | undefined;

/** Repeats a second. */
export async function timeWorkload(workload: Workload): Promise<number> {
  const { module } = await loadEngine();
  const wasm = await (started ??= Wasm.instantiate(module));
  return bestRate((count) => repeat(wasm, workload, count), TIMING);
}
