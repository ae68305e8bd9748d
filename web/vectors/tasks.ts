/** The vectors view's work, which runs in a worker. */
import { loadEngine } from '../../src/engine/engine.ts';
import { checkPublished, type BareResult } from '../../src/vectors/published.ts';

export async function checkBareVectors(): Promise<BareResult[]> {
  return checkPublished(await loadEngine());
}
