/** The library, for Node and for bundlers. `serve` needs Node, and is in "roundscope/server". */
export { avalanche, type Avalanche, type AvalancheOptions } from './api/avalanche.ts';
export { check, type CheckOptions } from './api/check.ts';
export { inspect, type Inspection, type InspectOptions } from './api/inspect.ts';
export { kat, type Kat, type KatOptions } from './api/kat.ts';
export { link, type LinkOptions } from './api/link.ts';
export type { ExperimentOptions } from './api/options.ts';
export { run, runStream, type ModeOptions, type RunOptions, type RunResult } from './api/run.ts';
export { trace, type Trace, type TraceOptions, type TraceStep } from './api/trace.ts';
export { formatReport, type ReportFormat } from './avalanche/formats.ts';
export { WorkerCrash } from './avalanche/pool.ts';
export type { AvalancheReport, RoundReport } from './avalanche/report.ts';
export { FieldError, InputError } from './errors.ts';
export type { Choices } from './experiment/experiment.ts';
export type { ReadingId } from './text/read-state.ts';
export type { ModeTraceEvent } from './modes/describe-events.ts';
export type { ModeChoices } from './modes/mode-experiment.ts';
export { WrongTag } from './modes/stream.ts';
export type { CheckReport, FailedRecord } from './vectors/report.ts';
