import type { JSX } from 'react';
import type { Primitive } from '../../src/engine/engine.ts';
import { makeExperiment } from '../../src/experiment/experiment.ts';
import { openStepView } from '../../src/links/step-view.ts';
import type { BareResult } from '../../src/vectors/published.ts';
import { counted } from '../../src/words.ts';
import { linkTo } from '../ui/link-to.ts';
import { Failed } from './Failed.tsx';
import { checkBare, useVectors } from './store.ts';
import { Value } from './Value.tsx';

function headlineOf({ name }: Primitive, results?: readonly BareResult[]): string {
  if (!results) return `Bare ${name}: checking the published vectors…`;
  const wrong = results.filter(({ isRight }) => !isRight).length;
  const vectors = counted(results.length, 'published vector');
  if (wrong > 0) return `Bare ${name}: ${wrong} of ${vectors} ${wrong === 1 ? 'fails' : 'fail'}.`;
  return `Bare ${name}: ${vectors}, right on both circuit and twin.`;
}

export function BarePanel({ primitive }: { primitive: Primitive }): JSX.Element {
  const { result, error } = useVectors(({ bare }) => bare) ?? {};
  const results = result?.filter((each) => each.primitive === primitive.id);
  return (
    <>
      <div className="vectors-head">
        <h1>{error === undefined ? headlineOf(primitive, results) : `Bare ${primitive.name}`}</h1>
        <p className="quiet">
          The circuit is what the figures are drawn from; the twin is the same design computed on machine
          words, as an implementer would. Hex is canonical bytes, first byte first.
        </p>
      </div>
      {error !== undefined && <Failed error={error} retry={checkBare} />}
      {primitive.vectors.map((vector, index) => {
        const { name, source, input, key, output } = vector;
        const found = results?.[index];
        const isPart = found && output.length < found.circuit.length;
        return (
          <section key={name} className="record-detail" aria-label={name}>
            <div className="row spread">
              <h2 className={found && !found.isRight ? 'error' : undefined}>
                {found?.isRight && '✓ '}
                {name} <span className="quiet source">{source}</span>
              </h2>
              <a className="button primary" {...linkTo(openStepView(makeExperiment(primitive, vector)))}>
                Open in the step view
              </a>
            </div>
            <dl>
              {key && <Value label="Key" hex={key} />}
              <Value label="Input" hex={input} />
              <Value label={isPart ? 'Published start' : 'Published'} hex={output} />
              {found && <Value label="Circuit" hex={found.circuit} against={output} />}
              {found && <Value label="Twin" hex={found.twin} against={output} />}
            </dl>
          </section>
        );
      })}
    </>
  );
}
