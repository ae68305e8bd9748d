/** Why decryption works, and what it takes to make it fail. */
import './noise.css';
import { useMemo, type JSX } from 'react';
import { FieldError, orRefusal } from '../../../src/errors.ts';
import { unset } from '../../../src/figures/powers.ts';
import { drawHistogram, drawTail } from '../../../src/saber/noise/charts.ts';
import { noiseFigures } from '../../../src/saber/noise/plates.ts';
import { readNoise, type Reading } from '../../../src/saber/noise/reading.ts';
import { noiseEntries, readNoiseView, type NoiseView } from '../../../src/saber/noise/view.ts';
import {
  boundText,
  findingOf,
  MODEL_NOTE,
  remarksOf,
  ruleOf,
  spreadText,
  TITLES,
} from '../../../src/saber/noise/words.ts';
import { changeSetup } from '../../../src/saber/setup.ts';
import { SaveFigure } from '../../export/SaveFigure.tsx';
import { DamagedLink } from '../../Notices.tsx';
import { Chart } from '../../ui/Chart.tsx';
import { Typeset } from '../../ui/Typeset.tsx';
import { showSaber, useExchange, type PanelProps } from '../panel.ts';
import { SaberSentence } from '../SaberSentence.tsx';
import type { SetupProps } from '../setup-editing.ts';
import { NoiseDial } from './NoiseDial.tsx';
import { NoiseSliders } from './NoiseSliders.tsx';
import { NoiseSum } from './NoiseSum.tsx';
import { usePrediction } from './predicting.ts';

function Noise(props: PanelProps & NoiseView & SetupProps & { reading: Reading }): JSX.Element {
  const { saber, view, reading, setup, onChange, select: focus = reading.farthest } = props;
  const { current, latest, error } = usePrediction(setup.params);
  const figures = noiseFigures(saber, view);
  const [spread, bound] = [spreadText(reading, current), current ? boundText(current) : 'Computing…'];
  return (
    <>
      <h1 aria-live="polite">
        <span className={reading.wrong.length > 0 ? 'error' : undefined}>
          <Typeset line={findingOf(reading, current)} />
        </span>
      </h1>
      <p className="quiet">
        {ruleOf(reading)} <strong>{remarksOf(reading).join(' ')}</strong>
      </p>
      <div className="noise-grid" aria-busy={!current && !error}>
        <figure className="noise-dial">
          <SaveFigure figures={[{ label: 'The dial', plate: figures.dial }]} />
          <NoiseDial
            {...{ reading, focus }}
            prediction={latest}
            onSelect={(select, move) => showSaber({ ...view, entries: noiseEntries({ select }) }, move)}
          />
        </figure>
        <NoiseSliders {...{ saber, setup, onChange }} />
        <NoiseSum {...{ reading, focus }} />
        <section className="noise-charts">
          <div className="row spread">
            <h2>{TITLES.histogram}</h2>
            <SaveFigure figures={[{ label: 'The distribution', plate: figures.distribution }]} />
          </div>
          <p className="quiet">{spread}</p>
          <Chart label={spread} draw={(size) => drawHistogram(reading, latest, focus, size)} />
          <h2>{TITLES.tail}</h2>
          <p className={error ? 'error' : 'quiet'}>{error?.message ?? <Typeset line={bound} />}</p>
          <Chart label={unset(bound)} draw={(size) => latest && drawTail(reading, latest, size)} />
        </section>
        <p className="quiet noise-model">{MODEL_NOTE}</p>
      </div>
    </>
  );
}

export default function NoisePanel(props: PanelProps): JSX.Element {
  const { saber, view, engine } = props;
  const exchange = useExchange(props);
  const reading = useMemo(() => readNoise(saber, exchange), [saber, exchange]);
  const own = orRefusal(() => readNoiseView(view.entries));
  if (own instanceof FieldError) return <DamagedLink engine={engine} damage={own} />;
  if (own instanceof Error) throw own;
  const editing: SetupProps = {
    setup: view.setup,
    onChange: (setup, move) => showSaber({ ...view, setup }, move),
  };
  return (
    <main className="saber-panel noise-panel">
      <SaberSentence {...editing} />
      {reading ? (
        <Noise {...props} {...own} {...editing} reading={reading} />
      ) : (
        <>
          <h1>With only a public key, nothing is decrypted</h1>
          <p>
            The noise shows when the receiver decrypts. Add your secret key above, or let Roundscope make both
            keys.
          </p>
          <p>
            <button
              className="button primary"
              onClick={() => editing.onChange(changeSetup(view.setup, { pk: undefined }))}
            >
              Generate the keys instead
            </button>
          </p>
        </>
      )}
    </main>
  );
}
