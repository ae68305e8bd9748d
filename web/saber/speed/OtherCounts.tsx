import type { JSX } from 'react';
import { METHOD_NAMES, METHODS } from '../../../src/saber/speed/methods.ts';
import type { Subject } from '../../../src/saber/speed/subject.ts';
import { otherCounts } from '../../../src/saber/speed/words.ts';

export function OtherCounts({ results }: Pick<Subject, 'results'>): JSX.Element {
  return (
    <dl className="method-counts">
      {METHODS.map((method) => (
        <div key={method}>
          <dt>{METHOD_NAMES[method]}</dt>
          <dd>{otherCounts(results[method])}</dd>
        </div>
      ))}
    </dl>
  );
}
