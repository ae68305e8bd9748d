/** `run`'s --file and --out, which may be of any size. */
import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { labelsOf } from '../api/run.ts';
import { toHex } from '../bits.ts';
import { FieldError } from '../errors.ts';
import { MOST_SHOWN_BYTES } from '../modes/lengths.ts';
import type { ModeExperiment } from '../modes/mode-experiment.ts';
import type { Source } from '../modes/stream.ts';
import { fileError, readFileArgument } from './read-file.ts';

interface FileFlags {
  file?: string;
  out?: string;
  trace?: boolean;
  json?: boolean;
}

/** A plain file can be read again from its start. Anything else is read once, and held. */
export async function sourceOf(file: string): Promise<Source> {
  const isPlain = file !== '-' && (await stat(file).catch(() => undefined))?.isFile();
  if (!isPlain) {
    const bytes = await readFileArgument(file);
    return () => [bytes];
  }
  return async function* () {
    try {
      yield* createReadStream(file, { highWaterMark: 2 ** 20 });
    } catch (error) {
      throw fileError(file, error);
    }
  };
}

async function* asText(
  parts: AsyncIterable<Uint8Array>,
  before: string,
  after: string,
): AsyncGenerator<string> {
  yield before;
  for await (const part of parts) yield toHex(part);
  yield after;
}

/** Nothing is opened or printed until there is output, so a wrong tag leaves no trace. */
export async function deliver(
  output: AsyncGenerator<Uint8Array> | IterableIterator<Uint8Array>,
  experiment: ModeExperiment,
  flags: FileFlags,
): Promise<void> {
  const first = await output.next();
  async function* parts(): AsyncGenerator<Uint8Array> {
    if (!first.done) yield first.value;
    yield* output;
  }
  const { out, json } = flags;
  if (out === undefined) {
    const [before, after] = json
      ? JSON.stringify({ output: '*', ...labelsOf(experiment) }).split('*', 2)
      : ['', ''];
    return pipeline(asText(parts(), before, `${after}\n`), process.stdout, { end: false });
  }
  await pipeline(parts(), out === '-' ? process.stdout : createWriteStream(out), { end: out !== '-' }).catch(
    (error: unknown) => {
      throw fileError(out, error, 'written');
    },
  );
}

export async function checkOut({ file, out, json, trace }: FileFlags): Promise<void> {
  if (out === undefined) return;
  if (json || trace)
    throw new FieldError(
      'out',
      `--out writes bare bytes, so --${json ? 'json' : 'trace'} cannot be given too.`,
    );
  const [from, to] = await Promise.all([file, out].map((path) => stat(path ?? '').catch(() => undefined)));
  if (from && to && from.ino === to.ino && from.dev === to.dev)
    throw new FieldError('out', 'That would overwrite the file being read.');
}

export async function withShownFile(experiment: ModeExperiment, source: Source): Promise<ModeExperiment> {
  let message: Uint8Array = new Uint8Array();
  for await (const chunk of source()) {
    message = Buffer.concat([message, chunk]);
    if (message.length > MOST_SHOWN_BYTES + experiment.length)
      throw new FieldError('file', 'At most 64 KiB can be shown call by call.');
  }
  return { ...experiment, messages: [{ ad: experiment.messages[0].ad, message }] };
}
