/** Runs a study on the page's workers, and reports as the trials arrive. */
import { useEffect, useState } from 'react';
import { writeLink } from '../../../src/links/link.ts';
import { viewOfStudy, type Study } from '../../../src/mode-avalanche/study.ts';
import { trialTallies, type TrialTally } from '../../../src/mode-avalanche/tally.ts';
import { pool } from '../../tasks/pool.ts';

export interface Progress {
  readonly status: 'running' | 'done' | 'failed';
  /** Of the first trials alone, until it is done. */
  readonly tally?: TrialTally;
  readonly error?: string;
}

const LEAST_PAUSE_MS = 200;
const RESULTS_KEPT = 100;

/** The same for all studies that have the same counts. */
export function keyOf(study: Study, trials = study.settings.trials): string {
  return writeLink(viewOfStudy({ ...study, settings: { ...study.settings, trials, scale: 'whole' } }));
}

/** Oldest first, so that Back is instant. */
const finished = new Map<string, TrialTally>();

/** The first trials of a study are a whole study of fewer. */
export function keep(study: Study, tally: TrialTally): void {
  finished.set(keyOf(study, tally.trials), tally);
  if (finished.size > RESULTS_KEPT) finished.delete([...finished.keys()][0]);
}

async function measure(study: Study, signal: AbortSignal, show: (progress: Progress) => void): Promise<void> {
  let tally: TrialTally | undefined;
  let nextReport = performance.now() + LEAST_PAUSE_MS;
  try {
    for await (tally of trialTallies(study, await pool, signal)) {
      if (tally.trials === study.settings.trials) {
        keep(study, tally);
        show({ status: 'done', tally });
      } else if (performance.now() >= nextReport) {
        show({ status: 'running', tally });
        nextReport = performance.now() + LEAST_PAUSE_MS;
      }
    }
  } catch (error) {
    if (!signal.aborted)
      show({ status: 'failed', tally, error: error instanceof Error ? error.message : String(error) });
  }
}

/** A change of study, or of `attempt`, cancels the old work. */
export function useTrials(study: Study, attempt: number): Progress {
  const key = keyOf(study);
  // A study is made anew from each link, so its key, not its identity, says whether it changed.
  const [task, setTask] = useState({ key, attempt, study });
  if (task.key !== key || task.attempt !== attempt) setTask({ key, attempt, study });
  const [latest, setLatest] = useState<{ task: typeof task; progress: Progress }>();

  useEffect(() => {
    if (finished.has(task.key)) return;
    const controller = new AbortController();
    void measure(task.study, controller.signal, (progress) => setLatest({ task, progress }));
    return () => controller.abort();
  }, [task]);

  if (latest?.task === task && task.key === key) return latest.progress;
  const tally = finished.get(key);
  return tally ? { status: 'done', tally } : { status: 'running' };
}
