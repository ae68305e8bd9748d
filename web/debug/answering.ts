/** Keeps a sheet's answer, and the address, in step with its question. */
import { useEffect, useMemo } from 'react';
import type { Engine } from '../../src/engine/engine.ts';
import { planOf, type Plan } from '../../src/finding/entries.ts';
import { viewOfDiagnosis } from '../../src/finding/finding.ts';
import type { DebugView } from '../../src/links/debug-view.ts';
import { useTask } from '../tasks/tasks.ts';
import { useIsSettled } from '../ui/pacing.ts';
import { change, follow, sourceOf, type Sheet } from './store.ts';
import type { Diagnosed } from './tasks.ts';

/** Cancelling ends a worker, so typing waits for a pause. */
const TYPING_PAUSE_MS = 200;

export interface Progress {
  readonly plan: Plan;
  readonly status: 'empty' | 'running' | 'stopped' | 'refused' | 'done';
  /** Why the log was refused; a field's own refusal is in the plan. */
  readonly refusal?: string;
}

function viewOf(asked: DebugView, diagnosed: Diagnosed): DebugView {
  return diagnosed.kind === 'bare'
    ? viewOfDiagnosis(asked.experiment, diagnosed.diagnosis)
    : { ...asked, output: diagnosed.output };
}

export function useAnswering(
  engine: Engine,
  { primitive, question, answer, shared, stopped, link }: Sheet,
): Progress {
  const plan = useMemo(
    () => planOf(engine, primitive, question.entries),
    [engine, primitive, question.entries],
  );
  const source = sourceOf(question);
  const isSettled = useIsSettled(question, answer ? TYPING_PAUSE_MS : 0);
  const isOpen = answer?.question !== question && stopped !== question;
  const { request, view: asked } = plan;
  const task = useTask(
    'diagnoseLog',
    source && request && isOpen && isSettled ? [source, request] : undefined,
  );

  const diagnosed = task.result;
  useEffect(() => {
    if (diagnosed && asked) change({ answer: { question, diagnosed, view: viewOf(asked, diagnosed) } });
  }, [diagnosed, asked, question]);

  // Before its first answer, a sheet keeps the link that it came by.
  const isFirst = source !== undefined && !answer && !task.error;
  const shown = shared ?? answer?.view ?? (isFirst ? undefined : asked);
  useEffect(() => void (shown && follow(shown)), [shown, link]);

  if (!source) return { plan, status: 'empty' };
  if (!request || task.error) return { plan, status: 'refused', refusal: task.error?.message };
  return { plan, status: isOpen ? 'running' : stopped === question ? 'stopped' : 'done' };
}
