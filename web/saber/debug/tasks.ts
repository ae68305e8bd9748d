import { diagnoseText, type Diagnosed } from '../../../src/saber/debug/diagnose.ts';
import { loadSaber } from '../../../src/saber/engine.ts';
import type { Setup } from '../../../src/saber/setup.ts';
import { checkFileSize, textOf } from '../../../src/vectors/file-text.ts';

export async function diagnoseSaberLog(
  source: File | string,
  setup: Setup,
  record?: number,
): Promise<Diagnosed> {
  if (source instanceof File) checkFileSize(source.size, source.name);
  const text = textOf(source instanceof File ? new Uint8Array(await source.arrayBuffer()) : source);
  return diagnoseText(await loadSaber(), {
    text,
    setup,
    record: record ?? (setup.record === 0 ? undefined : setup.record),
  });
}
