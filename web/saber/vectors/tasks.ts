import { loadSaber } from '../../../src/saber/engine.ts';
import type { SaberSet } from '../../../src/saber/sets.ts';
import type { SaberAnswers } from '../../../src/saber/vectors/known-answers.ts';

export async function computeSaberAnswers(set: SaberSet): Promise<SaberAnswers> {
  const { saberAnswers } = await import('../../../src/saber/vectors/known-answers.ts');
  return saberAnswers(await loadSaber(), set);
}
