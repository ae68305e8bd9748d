/** Diagnosing a vector file. */
import { range, sort, sum } from 'd3-array';
import { commonStart, isSame } from '../bits.ts';
import type { Engine } from '../engine/engine.ts';
import type { Scheme } from '../engine/scheme.ts';
import { FieldError } from '../errors.ts';
import { MOST_SHOWN_BYTES } from '../modes/lengths.ts';
import { makeModeExperiment, type ModeExperiment } from '../modes/mode-experiment.ts';
import { tagBytesFor } from '../vectors/judge.ts';
import { checkFile, type CheckedFile } from '../vectors/recognise.ts';
import { isTest, type Test, type VectorFile } from '../vectors/record.ts';
import { FORMAT_NAMES, summaryOf } from '../vectors/report.ts';
import { findSubject } from '../vectors/subject.ts';
import { counted, listed } from '../words.ts';
import { callsOf } from './calls.ts';
import type { ModeDiagnosis } from './mode-diagnosis.ts';
import {
  adviceToLog,
  causeSentence,
  linkTo,
  linkToMistake,
  MOST_REPEATED_BYTES,
  NOTHING_FOUND,
  wrongOutput,
} from './report.ts';
import { blameOf, causesOf, searchAll, type Evidence, type Found } from './search.ts';
import { takes } from './string-suspects.ts';
import { NO_MISTAKE, outcomeOf, withSuspect, type Runner } from './suspect.ts';

/** A circuit is some thousand times slower than a twin, so it is tried on this many records. */
const SAMPLE_SIZE = 64;
/** A faulty primitive would not get so many ciphertexts right and then their tags wrong. */
const TELLING_RECORDS = 20;

const EMPTY = new Uint8Array();

interface Case {
  readonly test: Test;
  readonly experiment: ModeExperiment;
}

interface Suspicion extends Evidence {
  /** The shortest first. */
  readonly wrong: readonly Case[];
  readonly sampleSize: number;
}

const sizeOf = ({ test: { ad, message } }: Case): number => (ad?.length ?? 0) + (message?.length ?? 0);

/** libQ's files hold a hash in place of the tag, so there only the ciphertext can be compared. */
function agrees(runner: Runner, { test, experiment }: Case): boolean {
  const { output } = runner(experiment);
  return test.tagHash ? commonStart(output, test.output) === test.output.length : isSame(output, test.output);
}

function spread(cases: readonly Case[], count: number): Case[] {
  if (cases.length <= count) return [...cases];
  return range(count).map((index) => cases[Math.round((index * (cases.length - 1)) / (count - 1))]);
}

/** Nothing if the scheme takes none of the records, or gets them all right. */
function suspicionOf(scheme: Scheme, tests: readonly Test[]): Suspicion | undefined {
  const standard = makeModeExperiment(scheme);
  const all = tests.flatMap((test): Case[] => {
    const { key = EMPTY, nonce = EMPTY, ad = EMPTY, message = EMPTY } = test;
    const experiment = {
      ...standard,
      key,
      nonce,
      messages: [{ ad, message }],
      length: tagBytesFor(scheme, test),
    };
    return test.kind === scheme.kind && !test.isInvalid && takes(experiment) ? [{ test, experiment }] : [];
  });
  const cases = sort(all, sizeOf);
  const areRight =
    withSuspect(scheme, NO_MISTAKE, false, (runner) => cases.map((each) => agrees(runner, each))) ?? [];
  const [wrong, right] = [false, true].map((wanted) =>
    cases.filter((_, index) => areRight[index] === wanted),
  );
  if (wrong.length === 0 || sizeOf(wrong[0]) > MOST_SHOWN_BYTES) return undefined;
  const someRight = spread(right, Math.max(SAMPLE_SIZE / 2, SAMPLE_SIZE - wrong.length));
  const sample = [...spread(wrong, SAMPLE_SIZE - someRight.length), ...someRight];
  const inTurn = [...sample, ...cases];
  const callCount = callsOf(outcomeOf(wrong[0].experiment).run).length;
  const tellingBytes = sum(wrong.slice(0, 8), ({ test, experiment }) =>
    sizeOf({ test, experiment }) > MOST_SHOWN_BYTES
      ? 0
      : test.output.length - commonStart(outcomeOf(experiment).output, test.output),
  );
  return {
    ...{ scheme, wrong, callCount, tellingBytes },
    experiments: cases.map(({ experiment }) => experiment),
    sampleSize: sample.length,
    needsEvents: false,
    circuitCallCount: callCount,
    isReproducedBy: (runner, { recipes }) =>
      (recipes ? sample : inTurn).every((each) => agrees(runner, each)),
  };
}

/** Whether every mismatch that `check` finds is among those that a cause was held against. */
function coversMismatches({ verdicts }: CheckedFile, { wrong, scheme }: Suspicion): boolean {
  const covered = new Set<unknown>(wrong.map(({ test }) => test));
  return verdicts.every(
    ({ record, failure }) =>
      failure?.problem !== 'mismatch' || record.kind !== scheme.kind || covered.has(record),
  );
}

function explained(
  checked: CheckedFile,
  suspicion: Suspicion,
  found: Found,
): Omit<ModeDiagnosis, 'reading' | 'form'> {
  const { scheme, wrong, experiments, sampleSize } = suspicion;
  const { patterns, notes } = summaryOf(checked);
  const [{ test, experiment }] = wrong;
  const right = outcomeOf(experiment);
  const { byte, sentence, difference } = wrongOutput(right, test.output);
  const causes = causesOf(found.suspects);
  const withText = checked.verdicts.filter(
    ({ record, failure }) => failure?.problem === 'mismatch' && isTest(record) && record.message?.length,
  );
  const isTagOnly = withText.length >= TELLING_RECORDS && withText.every(({ failure }) => failure?.isTagOnly);
  const blame = causes.length > 0 ? blameOf(causes) : isTagOnly ? 'mode' : null;
  const total = counted(experiments.length, 'record');
  const isSampled = sampleSize < experiments.length && found.suspects.some(({ recipes }) => recipes);
  const scope = isSampled
    ? `a sample of ${sampleSize} of the ${total}, spread over their lengths`
    : `all ${total}`;
  const lengths = [
    `message of ${counted(test.message?.length ?? 0, 'byte')}`,
    ...(test.ad ? [`AD of ${test.ad.length}`] : []),
  ];
  return {
    verdict: 'mismatch',
    scheme: scheme.id,
    summary: `${scheme.name}: ${wrong.length.toLocaleString('en')} of ${total} ${wrong.length === 1 ? 'is' : 'are'} wrong. ${causeSentence(scheme, blame, found.suspects)}`,
    firstDifference: { ...difference, line: test.line, record: test.count },
    causes,
    blame,
    notes: [
      `The shortest failing record is ${test.count} (${lengths.join(', ')}). ${sentence}`,
      ...(causes.length > 0 && experiments.length > 1 ? [`Each cause was checked on ${scope}.`] : []),
      ...(coversMismatches(checked, suspicion)
        ? []
        : ['Other records fail in ways that encrypting cannot show; check lists them.']),
      ...patterns,
      ...notes,
      ...found.notes,
    ],
    advice:
      causes.length > 0
        ? null
        : adviceToLog(
            experiment,
            sizeOf(wrong[0]) > MOST_REPEATED_BYTES ? `that of record ${test.count}` : undefined,
          ),
    link: linkToMistake(right, byte, found.suspects.at(0)),
    primitiveLink: null,
  };
}

/** Where there is no wrong output to explain, what `check` says is all there is to say. */
function unexplained(checked: CheckedFile, isStrict: boolean): Omit<ModeDiagnosis, 'reading' | 'form'> {
  const { summary, patterns, notes, passed } = summaryOf(checked);
  const scheme = checked.recognitions.find(({ subject }) => subject?.scheme)?.subject?.scheme;
  const failures = checked.verdicts.flatMap(({ failure }) => failure ?? []);
  const isRight = passed > 0 && failures.every(({ problem }) => problem === 'unsupported' && !isStrict);
  const reasons = checked.verdicts.flatMap(({ record, failure }) =>
    failure && failure.problem !== 'unsupported'
      ? `Record ${record.count}, line ${record.line}: ${failure.reason}`
      : [],
  );
  return {
    ...NOTHING_FOUND,
    verdict: isRight ? 'match' : 'mismatch',
    scheme: scheme?.id ?? null,
    summary,
    notes: [
      ...reasons.slice(0, 3),
      ...patterns,
      ...notes,
      ...((scheme ?? checked.named)
        ? []
        : ['No known mistake in any scheme reproduces them. Name the scheme that was meant.']),
    ],
    link: scheme ? linkTo(makeModeExperiment(scheme)) : null,
  };
}

export function fromVectors(
  engine: Engine,
  file: VectorFile,
  named: Scheme | undefined,
  isStrict: boolean,
): ModeDiagnosis {
  const checkAs = (scheme?: Scheme): CheckedFile =>
    checkFile(engine, file, { named: scheme && findSubject(engine, scheme.id) });
  const checked = checkAs(named);
  const described = {
    form: 'vectors',
    reading: `${counted(file.records.length, 'record')} in the format of ${FORMAT_NAMES[file.format]}.`,
  } as const;
  // A file may mix hashes and AEAD. The named scheme's records come first, then the first kind that fails.
  for (const { kind, tests, subject } of sort(checked.recognitions, (each) => each.kind !== named?.kind)) {
    if (named && !subject) continue;
    const schemes = subject
      ? [subject.scheme ?? []].flat()
      : engine.schemes.filter((scheme) => scheme.kind === kind);
    const suspicions = schemes.flatMap((scheme) => suspicionOf(scheme, tests) ?? []);
    const founds = searchAll(engine, suspicions);
    const fits = range(suspicions.length).filter((index) => subject ?? founds[index].suspects.length > 0);
    if (fits.length > 1) {
      const ids = fits.map((index) => suspicions[index].scheme.id);
      throw new FieldError(
        'scheme',
        `A mistake in more than one scheme would give this file. Name ${listed(ids, 'or')}.`,
      );
    }
    if (fits.length === 0) continue;
    const [suspicion, found] = [suspicions[fits[0]], founds[fits[0]]];
    const finding = explained(subject ? checked : checkAs(suspicion.scheme), suspicion, found);
    if (!subject)
      finding.notes.unshift(
        `No record is right for any scheme. Only a mistake in ${suspicion.scheme.name} gives this file.`,
      );
    return { ...finding, ...described };
  }
  return { ...unexplained(checked, isStrict), ...described };
}
