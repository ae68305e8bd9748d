import { useEffect, useMemo, useState, type JSX } from 'react';
import { independenceOf, type Independence as Result } from '../../src/avalanche/independence.ts';
import type { Survey } from '../../src/avalanche/survey.ts';
import { counted } from '../../src/words.ts';
import { sidesOf } from './cells.tsx';
import { Heatmap, type Grid } from './Heatmap.tsx';
import { keyOf } from './measuring.ts';
import { pool } from './pool.ts';

function verdict({ pairs, correlatedPairs, tolerance, strongest }: Result): string {
  if (!strongest) return 'Fewer than two bits vary, so there is no pair to test.';
  if (tolerance >= 1) return 'There are too few samples to show a correlation.';
  const most = `bits ${strongest.bits.join(' and ')}, at ${strongest.correlation.toFixed(3)}`;
  const limit = `±${tolerance.toFixed(3)}`;
  if (correlatedPairs === 0)
    return `✓ None of ${counted(pairs, 'pair')} is correlated beyond ${limit}. The strongest is ${most}.`;
  return `${correlatedPairs.toLocaleString('en')} of ${counted(pairs, 'pair')} are correlated beyond ${limit}, which an ideal function stays within. The strongest is ${most}.`;
}

export function Independence({
  survey,
  row,
  point,
}: {
  survey: Survey;
  row: number;
  point: number;
}): JSX.Element {
  const key = `${keyOf(survey)} ${row} ${point}`;
  const [answer, setAnswer] = useState<{ key: string; result?: Result; error?: string }>();
  useEffect(() => {
    const controller = new AbortController();
    const show = (found: { result?: Result; error?: string }): void =>
      void (controller.signal.aborted || setAnswer({ key, ...found }));
    pool
      .then((workers) => independenceOf(survey, row, point, workers, controller.signal))
      .then(
        (result) => show({ result }),
        (error: unknown) => show({ error: String(error) }),
      );
    return () => controller.abort();
  }, [key, survey, row, point]);
  const { result, error } = answer?.key === key ? answer : {};
  const { width } = survey;
  const grid = useMemo((): Grid | undefined => {
    const line = (bit: number): Float32Array =>
      result?.correlations.subarray(bit * width, (bit + 1) * width) ?? new Float32Array();
    const { bit: order } = sidesOf(survey);
    return result && { rows: order, columns: order, line, gain: 0.5, offset: 0.5 };
  }, [result, width, survey]);
  return (
    <section className="independence">
      <div className="map-frame">
        {grid && <Heatmap grid={grid} label="The correlation of each pair of bits" />}
      </div>
      <div>
        <h2>Do the bits flip independently?</h2>
        <p className={error ? 'error' : undefined}>{error ?? (result ? verdict(result) : 'Sampling…')}</p>
        <p className="quiet">
          Each dot is a pair of bits: <b className="always">together</b>, <b className="never">opposed</b>, or
          hatched if one never varies.
          {result && ` From ${counted(result.samples, 'sample')}.`}
        </p>
      </div>
    </section>
  );
}
