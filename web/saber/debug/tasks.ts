import { diagnoseText, type Diagnosed } from '../../../src/saber/debug/diagnose.ts';
import { OtherSetError } from '../../../src/saber/debug/recognise.ts';
import { loadSaber } from '../../../src/saber/engine.ts';
import type { SaberSet } from '../../../src/saber/sets.ts';
import type { Setup } from '../../../src/saber/setup.ts';
import { readSource, type Source } from '../../debug/source.ts';

/** A refusal with a way out. */
interface Misfit {
  readonly refusal: string;
  readonly fits: SaberSet;
}

export async function diagnoseSaberLog(
  source: Source,
  setup: Setup,
  record?: number,
): Promise<Diagnosed | Misfit> {
  const [text, saber] = await Promise.all([readSource(source), loadSaber()]);
  try {
    return diagnoseText(saber, {
      text,
      setup,
      record,
    });
  } catch (error) {
    if (error instanceof OtherSetError) return { refusal: error.message, fits: error.set };
    throw error;
  }
}
