import { useMemo, useState, type JSX, type ReactNode } from 'react';
import { isSettled, MOST_EFFORT, type Branching } from '../../../src/components/branch-number.ts';
import { matrixPicture, standardBlock, type MatrixPicture } from '../../../src/components/linear-figure.ts';
import { linearStepsOf, noLinearStepIn, type LinearLayer } from '../../../src/components/linear-layer.ts';
import {
  fieldName,
  fieldRows,
  layerFacts,
  layerFinding,
  ONLY_BOUNDS,
  rowFinding,
} from '../../../src/components/linear-words.ts';
import type { Engine } from '../../../src/engine/engine.ts';
import {
  layerOfSource,
  linearRoute,
  readLinearView,
  type LinearSource,
  type LinearView,
} from '../../../src/links/linear.ts';
import { SaveFigure } from '../../export/SaveFigure.tsx';
import { navigate, type Move } from '../../navigation.ts';
import { routedPage } from '../../routed-page.tsx';
import { useTask } from '../../tasks/tasks.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { Counted, Typeset } from '../../ui/Typeset.tsx';
import { DesignMenu } from '../DesignMenu.tsx';
import '../components.css';
import { Facts } from '../Facts.tsx';
import { GridFigure } from '../GridFigure.tsx';
import { BranchNumbers } from './BranchNumbers.tsx';
import { Cost } from './Cost.tsx';
import './linear.css';
import { PasteMatrix } from './PasteMatrix.tsx';

/** TeX runs out of memory on much more. */
const MOST_TIKZ_BITS = 64;

const change = (view: LinearView, changes: Partial<LinearView>, move?: Move): void =>
  navigate(linearRoute({ ...view, ...changes }), move);

const open = (source: LinearSource, move?: Move): void =>
  navigate(linearRoute({ ...source, show: 'matrix', effort: 1 }), move);

function SourceTools({ view, engine }: { view: LinearView; engine: Engine }): JSX.Element {
  const { design, step } = view;
  return (
    <>
      <DesignMenu {...{ engine, design }} onChange={(other) => open({ design: other })} />
      {design && step && (
        <select
          className="lab-menu"
          aria-label="Step"
          value={step}
          onChange={({ target }) => open({ design, step: target.value })}
        >
          {linearStepsOf(design).map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      )}
      <PasteMatrix source={view} onPaste={(source) => open(source, { history: { gesture: 'paste' } })} />
    </>
  );
}

interface Shown {
  view: LinearView;
  layer: LinearLayer;
  block: number | 'all';
  picture: MatrixPicture;
  branching?: Branching;
}

function PictureTools({ view, layer, block, picture, branching }: Shown): JSX.Element {
  const { blocks, inverse } = layer;
  return (
    <>
      <Segmented
        label="Direction"
        value={inverse ? view.show : 'matrix'}
        choices={[
          { value: 'matrix', label: 'Matrix' },
          { value: 'inverse', label: 'Inverse', disabled: !inverse },
        ]}
        onChange={(show) => change(view, { show, select: undefined })}
      />
      {blocks.length > 1 && (
        <select
          className="lab-menu"
          aria-label="Part"
          value={block}
          onChange={({ target: { value } }) =>
            change(view, { block: value === 'all' ? value : Number(value), select: undefined })
          }
        >
          <option value="all">All blocks</option>
          {blocks.map(
            ({ inputs, outputs }, index) =>
              inputs.length * outputs.length > 0 && (
                <option key={index} value={index}>
                  Block {index}
                </option>
              ),
          )}
        </select>
      )}
      <SaveFigure
        figures={[
          {
            label: 'Matrix',
            hasHeatMap: picture.inputs.length > MOST_TIKZ_BITS,
            plate: async () =>
              (await import('../../../src/components/plates.ts')).linearPlate(
                view,
                layer,
                picture,
                branching,
              ),
          },
        ]}
      />
    </>
  );
}

function Search({ view, isRunning }: { view: LinearView; isRunning: boolean }): JSX.Element {
  const { effort } = view;
  const offer = isRunning
    ? effort > 1 && { label: 'Stop', effort: effort - 1 }
    : effort < MOST_EFFORT && { label: 'Search longer', effort: effort + 1 };
  return (
    <div className="row">
      <p className="quiet">
        {ONLY_BOUNDS} {isRunning && 'Searching…'}
      </p>
      {offer && (
        <button
          className="button"
          onClick={() => change(view, { effort: offer.effort }, { history: 'replace' })}
        >
          {offer.label}
        </button>
      )}
    </div>
  );
}

/** A longer search shows the shorter one's bounds meanwhile, but never those of another matrix. */
function useBranching(
  layer: LinearLayer | undefined,
  effort: number,
): { branching?: Branching; isRunning: boolean; error?: Error } {
  const { status, result, error } = useTask(
    'searchBranchNumbers',
    layer && [layer.matrix, layer.cells, effort],
  );
  const [last, setLast] = useState<{ layer?: LinearLayer; result: Branching }>();
  if (result && result !== last?.result) setLast({ layer, result });
  return {
    branching: result ?? (last?.layer === layer ? last?.result : undefined),
    isRunning: status === 'running',
    error,
  };
}

function Analysis({
  view,
  layer,
  picture,
  branching,
  children,
}: Shown & { children: ReactNode }): JSX.Element {
  const { inputs, outputs, matrix, field, grid } = picture;
  const [row, column] = view.select ?? [outputs[0], matrix.rows[outputs[0]][0]];
  const selected = [Math.max(0, outputs.indexOf(row)), Math.max(0, inputs.indexOf(column))] as const;
  const reading = rowFinding(matrix, outputs[selected[0]], inputs[selected[1]]);
  return (
    <div className="component-parts">
      <GridFigure
        {...{ grid, selected, label: 'Matrix', reading: reading.replaceAll('*', '') }}
        onSelect={([y, x]) =>
          change(view, { select: [outputs[y], inputs[x]] }, { history: 'replace', rapid: true })
        }
      >
        <>
          <p className="cell-reading" role="status">
            <Counted text={reading} />
          </p>
          {field && (
            <div className="field-form">
              <p className="quiet">
                <Typeset line={fieldName(field).replace(/\^(\d)/g, '^{$1}')} />:
              </p>
              <pre role="group" aria-label="Entries" tabIndex={0}>
                {fieldRows(field).join('\n')}
              </pre>
            </div>
          )}
          <BranchNumbers {...{ layer, branching }} />
          {children}
        </>
      </GridFigure>
      <section aria-label="Properties">
        <Facts facts={layerFacts(layer, branching)} />
        <p className="quiet">
          {view.pasted
            ? 'Bits count from 0, entry by entry, and the least significant of each comes first.'
            : view.design?.primitive.file?.isFeistel
              ? 'Bits count from 0, within the half that F works on.'
              : 'Bits have the design’s own numbers.'}{' '}
          The input is x and the output y. Row by row, each output is summed by itself; a circuit may share
          sums.
        </p>
      </section>
    </div>
  );
}

function LinearTool({ view, engine }: { view: LinearView; engine: Engine }): JSX.Element {
  const { design, show, effort } = view;
  const layer = layerOfSource(view);
  const block = view.block ?? (layer ? standardBlock(layer) : 'all');
  const picture = useMemo(
    () => layer && matrixPicture(layer, block, show === 'inverse'),
    [layer, block, show],
  );
  const { branching, isRunning, error } = useBranching(layer, effort);
  const shown = layer && picture && { view, layer, block, picture, branching };
  const waiting = error ? `The search failed. ${error.message}` : 'Searching for the lightest difference…';
  return (
    <main className="component-page">
      <div className="row">
        <SourceTools {...{ view, engine }} />
        {shown && <PictureTools {...shown} />}
      </div>
      <h1 aria-live="polite" aria-busy={isRunning}>
        {layer ? (
          <Counted text={branching ? layerFinding(layer, branching) : waiting} />
        ) : (
          design && noLinearStepIn(design)
        )}
      </h1>
      {shown && (
        <Analysis {...shown}>
          {branching && !isSettled(branching) && <Search {...{ view, isRunning }} />}
        </Analysis>
      )}
      {design && <Cost design={design} />}
    </main>
  );
}

export default routedPage(readLinearView, LinearTool);
