/** The measurement's progress. It outlives the panel, so that a look at another tab loses nothing. */
import { create } from 'zustand';
import type { Scheme } from '../../../src/engine/scheme.ts';
import { workloadsOf, type Workload } from '../../../src/modes/throughput.ts';
import { runTask } from '../../tasks/tasks.ts';

/** Going round several times spreads a busy moment, or a device warming up, over all the schemes. */
export const PASSES = 3;
export const PROCRASTINATED: Workload = { procrastinates: true };
export const PLAIN: Workload = { procrastinates: false };

interface Speeds {
  readonly status: 'idle' | 'running' | 'stopped' | 'done' | 'failed';
  /** The best repeats a second so far, by workload. */
  readonly rates: Readonly<Partial<Record<string, number>>>;
  /** From 0 to 1. */
  readonly progress: number;
  readonly error?: string;
}

export const useSpeeds = create<Speeds>(() => ({ status: 'idle', rates: {}, progress: 0 }));

export function rateOf({ rates }: Speeds, workload: Workload | undefined): number | undefined {
  return workload && rates[JSON.stringify(workload)];
}

let running: AbortController | undefined;

export function stopMeasuring(): void {
  if (useSpeeds.getState().status !== 'running') return;
  running?.abort();
  useSpeeds.setState({ status: 'stopped' });
}

export async function measure(schemes: readonly Scheme[]): Promise<void> {
  stopMeasuring();
  running = new AbortController();
  const { signal } = running;
  const sealing = schemes.map(workloadsOf).flatMap(({ long, short }) => (long ? [long, short] : [short]));
  const queue = Array.from({ length: PASSES }, () => [...sealing, PROCRASTINATED, PLAIN]).flat();
  useSpeeds.setState({ status: 'running', rates: {}, progress: 0, error: undefined });
  try {
    for (const [index, workload] of queue.entries()) {
      const rate = await runTask('timeWorkload', [workload], signal);
      const key = JSON.stringify(workload);
      useSpeeds.setState(({ rates }) => ({
        rates: { ...rates, [key]: Math.max(rate, rates[key] ?? 0) },
        progress: (index + 1) / queue.length,
      }));
    }
    useSpeeds.setState({ status: 'done' });
  } catch (error) {
    if (!signal.aborted) useSpeeds.setState({ status: 'failed', error: (error as Error).message });
  }
}
