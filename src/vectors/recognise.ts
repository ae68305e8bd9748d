/** Finds what a file tests from the records that are right, and judges every record against it. */
import { greatest, group } from 'd3-array';
import { commonStart } from '../bits.ts';
import type { Engine } from '../engine/engine.ts';
import { withJudge, type CoreName, type Failure } from './judge.ts';
import { isTest, type Test, type TestKind, type VectorFile, type VectorRecord } from './record.ts';
import { subjectsOf, type Named, type Subject } from './subject.ts';

/** The records of one kind, which are taken to test one scheme. */
export interface Recognition {
  readonly kind: TestKind;
  readonly tests: readonly Test[];
  /** What they were checked against; absent if none of them is right for anything here. */
  readonly subject?: Subject;
  /** Other schemes, each with the number of failing records that are right for it; the best first. */
  readonly rivals: readonly { subject: Subject; fitting: number }[];
  /** Where nothing fits, a scheme that at least begins some of the outputs rightly. */
  readonly nearest?: Subject;
}

export interface Verdict {
  readonly record: VectorRecord;
  readonly subject?: Subject;
  /** Absent for a pass. */
  readonly failure?: Failure;
}

export interface CheckedFile {
  readonly file: VectorFile;
  readonly named?: Named;
  readonly recognitions: readonly Recognition[];
  /** One for each record, in the file's order. */
  readonly verdicts: readonly Verdict[];
}

export interface CheckSettings {
  /** Check against this, whatever fits. Records of another kind in a mixed file are still recognised. */
  readonly named?: Named;
  readonly core?: CoreName;
  /** Called now and then in each pass over the records. */
  readonly onProgress?: (done: number, total: number) => void;
}

type Failures = readonly (Failure | undefined)[];
type JudgeAll = (subject: Subject, tests: readonly Test[]) => Failures;

const SAMPLE_SIZE = 8;
const PROGRESS_EVERY = 8192;
/** So many right bytes do not come by chance. */
const TELLING_BYTES = 8;

export const UNRECOGNISED: Failure = { problem: 'unsupported', reason: 'No scheme here fits it.' };

export const KIND_NAMES: Readonly<Record<Named['kind'], string>> = {
  aead: 'AEAD',
  hash: 'hash',
  deck: 'keyed hash',
  block: 'single-block',
  kem: 'key-encapsulation',
};

export const noTestOf = ({ name, kind }: Named): Failure => ({
  problem: 'unsupported',
  reason: `It is no test of ${name}, which takes ${KIND_NAMES[kind]} records.`,
});

function spreadSample(tests: readonly Test[]): Test[] {
  const stride = Math.ceil(tests.length / SAMPLE_SIZE);
  return tests.filter((_, index) => (tests.length - 1 - index) % stride === 0);
}

const countPasses = (failures: Failures): number => failures.filter((failure) => !failure).length;

const beginsRightly = (failure?: Failure): boolean =>
  Boolean(
    failure?.expected && failure.found && commonStart(failure.expected, failure.found) >= TELLING_BYTES,
  );

/**
 * A sample only chooses which scheme goes first. Whatever that one fails is tried on all the others, so a single right
 * record is enough. Tests that must be rejected are no evidence, since every wrong scheme rejects them too.
 */
function recogniseKind(
  tests: readonly Test[],
  candidates: readonly Subject[],
  judgeAll: JudgeAll,
  first?: Subject,
): Omit<Recognition, 'kind' | 'tests'> & { failures: Failures } {
  const sample = spreadSample(tests.filter(({ isInvalid }) => !isInvalid));
  const trials = first ? [] : candidates.map((subject) => ({ subject, failures: judgeAll(subject, sample) }));
  const subject =
    first ?? greatest(trials, ({ failures }) => countPasses(failures))?.subject ?? candidates[0];
  const failures = [...judgeAll(subject, tests)];
  const failed = tests.flatMap((test, index) => (failures[index] && !test.isInvalid ? [index] : []));
  const failedTests = failed.map((index) => tests[index]);

  const rivals = candidates
    .filter((other) => other !== subject && failed.length > 0)
    .map((other) => {
      const theirs = judgeAll(other, failedTests);
      const fitting = failed.filter((_, each) => !theirs[each]);
      for (const index of fitting) {
        const reason = `It is right for ${other.name}.`;
        failures[index] = { ...failures[index], problem: 'mismatch', reason, fits: other.id };
      }
      return { subject: other, fitting: fitting.length };
    })
    .filter(({ fitting }) => fitting > 0)
    .sort((a, b) => b.fitting - a.fitting);

  const passes = tests.filter((test, index) => !failures[index] && !test.isInvalid).length;
  if (first) return { subject, rivals, failures };
  if (rivals.length > 0 && rivals[0].fitting > passes)
    return recogniseKind(tests, candidates, judgeAll, rivals[0].subject);
  if (passes > 0) return { subject, rivals, failures };
  const nearest = trials.find((trial) => trial.failures.some(beginsRightly))?.subject;
  return { rivals, nearest, failures: tests.map(() => UNRECOGNISED) };
}

function unjudged(record: VectorRecord): Verdict {
  return { record, failure: isTest(record) ? UNRECOGNISED : { problem: record.kind, reason: record.reason } };
}

export function checkFile(engine: Engine, file: VectorFile, settings: CheckSettings = {}): CheckedFile {
  const { named, core = 'twin', onProgress } = settings;
  const subjects = subjectsOf(engine);
  const judgeAll: JudgeAll = (subject, tests) =>
    withJudge(engine, subject, core, (judge) =>
      tests.map((test, index) => {
        const done = index + 1;
        if (tests.length > PROGRESS_EVERY && (done % PROGRESS_EVERY === 0 || done === tests.length))
          onProgress?.(done, tests.length);
        return judge(test);
      }),
    );

  const byKind = group(file.records.filter(isTest), ({ kind }) => kind);
  // Every record starts as a failure, in the file's order; only a judge can make it a pass.
  const judged = new Map(file.records.map((record) => [record, unjudged(record)]));
  const recognitions = [...byKind].map(([kind, tests]): Recognition => {
    const candidates = subjects.filter((subject) => subject.kind === kind);
    const first = candidates.find(({ id }) => id === named?.id);
    const { failures, ...found } = recogniseKind(tests, candidates, judgeAll, first);
    if (!named || (named.kind !== 'kem' && byKind.has(named.kind))) {
      tests.forEach((record, index) =>
        judged.set(record, { record, subject: found.subject, failure: failures[index] }),
      );
      return { kind, tests, ...found };
    }
    for (const record of tests) judged.set(record, { record, failure: noTestOf(named) });
    const own = found.subject ? [{ subject: found.subject, fitting: countPasses(failures) }] : [];
    return { kind, tests, rivals: [...own, ...found.rivals] };
  });

  return { file, named, recognitions, verdicts: [...judged.values()] };
}
