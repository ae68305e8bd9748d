/** The vectors view's work, which runs in a worker. */
import { loadEngine } from '../../src/engine/engine.ts';
import { findScheme } from '../../src/modes/mode-experiment.ts';
import { damagedExample, knownAnswers, type KnownAnswers } from '../../src/vectors/known-answers.ts';
import { checkFileSize } from '../../src/vectors/file-text.ts';
import { checkPublished, type BareResult } from '../../src/vectors/published.ts';
import { readVectors } from '../../src/vectors/read.ts';
import { checkFile } from '../../src/vectors/recognise.ts';
import { summaryOf, type CheckSummary } from '../../src/vectors/report.ts';
import { findSubject } from '../../src/vectors/subject.ts';
import { tableOf, type Table } from '../../src/vectors/table.ts';

export type ComputedSet = Omit<KnownAnswers, 'tests'> & { readonly table: Table };
export type CheckedVectors = CheckSummary & { readonly table: Table };

export async function checkBareVectors(): Promise<BareResult[]> {
  return checkPublished(await loadEngine());
}

export async function computeKnownAnswers(id: string): Promise<ComputedSet> {
  const engine = await loadEngine();
  const subject = findSubject(engine, id);
  const { tests, ...rest } = knownAnswers(findScheme(engine, id));
  // A fingerprint that differs does not say which records do.
  const failure = rest.isPublished
    ? undefined
    : ({
        problem: 'unsupported',
        reason: 'The file’s fingerprint differs, so no record is confirmed.',
      } as const);
  return { ...rest, table: tableOf(tests.map((record) => ({ record, subject, failure }))) };
}

export async function checkVectorFile(source: File | string, scheme: string): Promise<CheckedVectors> {
  if (typeof source !== 'string') checkFileSize(source.size, source.name);
  const engine = await loadEngine();
  const contents = typeof source === 'string' ? source : new Uint8Array(await source.arrayBuffer());
  const named = scheme ? findSubject(engine, scheme) : undefined;
  const checked = checkFile(engine, readVectors(engine, contents), { named });
  return { ...summaryOf(checked), table: tableOf(checked.verdicts) };
}

export async function makeDamagedExample(): Promise<string> {
  return damagedExample(findScheme(await loadEngine(), 'xoodyak-aead'));
}
