import './speed.css';
import { use, useMemo, type JSX } from 'react';
import { FieldError, orRefusal } from '../../../src/errors.ts';
import { saberRoute } from '../../../src/links/saber.ts';
import { writeRoute } from '../../../src/links/route.ts';
import { COEFFICIENTS } from '../../../src/saber/sets.ts';
import { alteredSetNotice } from '../../../src/saber/setup.ts';
import { METHOD_NAMES, METHODS } from '../../../src/saber/speed/methods.ts';
import { loadMultiplier } from '../../../src/saber/speed/multiplier.ts';
import { PICTURES } from '../../../src/saber/speed/pictures/index.ts';
import { SIZE, type Picture } from '../../../src/saber/speed/pictures/parts.ts';
import { speedFigures } from '../../../src/saber/speed/plates.ts';
import { subjectOf } from '../../../src/saber/speed/subject.ts';
import { readSpeedView, speedEntries, type SpeedView } from '../../../src/saber/speed/view.ts';
import { COUNTING, headline, productName, PUBLISHED, WARNING } from '../../../src/saber/speed/words.ts';
import { capitalised } from '../../../src/words.ts';
import { SaveFigure } from '../../export/SaveFigure.tsx';
import type { Move } from '../../navigation.ts';
import { DamagedLink } from '../../Notices.tsx';
import { Marks } from '../../ui/Marks.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { showSaber, useExchange, type PanelProps } from '../panel.ts';
import { SaberSentence } from '../SaberSentence.tsx';
import { MethodTable } from './MethodTable.tsx';
import { OtherCounts } from './OtherCounts.tsx';

const CHOICES = METHODS.map((value) => ({ value, label: METHOD_NAMES[value] }));
const SLIDING: Move = { history: 'replace', rapid: true };

function MethodFigure({ title, note, drawing }: Picture): JSX.Element {
  const words = drawing.marks.flatMap((mark) => (mark.kind === 'text' ? mark.spans : []));
  const label = words.map((span) => (typeof span === 'string' ? span : span.text)).join(', ');
  return (
    <figure>
      <h2>{title}</h2>
      <svg viewBox={`0 0 ${SIZE.width} ${SIZE.height}`} role="img" aria-label={`${title}: ${label}`}>
        <Marks marks={drawing.marks} />
      </svg>
      <figcaption className="quiet">{note}</figcaption>
    </figure>
  );
}

function Methods({ own, ...props }: PanelProps & { own: SpeedView }): JSX.Element {
  const { view, saber } = props;
  const { method, select } = own;
  const multiplier = use(loadMultiplier());
  const exchange = useExchange(props);
  const subject = useMemo(() => subjectOf(saber, multiplier, exchange), [saber, multiplier, exchange]);
  const pictures = useMemo(() => PICTURES[method](subject, select), [subject, method, select]);
  const change = (changes: Partial<SpeedView>, move?: Move): void =>
    showSaber({ ...view, entries: speedEntries({ ...own, ...changes }) }, move);
  const notice = alteredSetNotice(view.setup);
  const plates = speedFigures(saber, view);
  const stage = saberRoute({
    ...view,
    panel: 'step',
    entries: [['at', `${subject.batch.operation}.matrix-product`]],
  });
  return (
    <main className="saber-panel saber-speed">
      <SaberSentence setup={view.setup} onChange={(setup, move) => showSaber({ ...view, setup }, move)} />
      <div className="row">
        <h1 aria-live="polite">{headline(subject, method)}</h1>
        {notice && <span className="altered">{notice}</span>}
      </div>
      <div className="method-columns">
        <section className="method-pictures" aria-label="How it works">
          <div className="row method-tools">
            <Segmented
              label="Method"
              value={method}
              choices={CHOICES}
              onChange={(method) => change({ method })}
            />
            <label className="quiet" hidden={method === 'lazy'}>
              Coefficient
              <input
                type="range"
                max={COEFFICIENTS - 1}
                value={select}
                onChange={({ target }) => change({ select: target.valueAsNumber }, SLIDING)}
              />
            </label>
            <SaveFigure figures={[{ label: METHOD_NAMES[method], plate: plates[method] }]} />
          </div>
          {pictures.map((picture, index) => (
            <MethodFigure key={index} {...picture} />
          ))}
        </section>
        <section className="method-results">
          <div className="row spread">
            <h2>
              <a href={writeRoute(stage)}>{capitalised(productName(subject))}</a>
            </h2>
            <SaveFigure figures={[{ label: 'The counts', plate: plates.counts }]} />
          </div>
          <MethodTable subject={subject} current={method} />
        </section>
      </div>
      <p className="method-warning">{WARNING}</p>
      <div className="method-notes">
        <section>
          <h2>The rest of the work</h2>
          <OtherCounts results={subject.results} />
          <p className="quiet">{COUNTING}</p>
        </section>
        <section>
          <h2>Published, on other machines</h2>
          <p className="quiet">{PUBLISHED}</p>
        </section>
      </div>
    </main>
  );
}

export default function SpeedPanel(props: PanelProps): JSX.Element {
  const own = orRefusal(() => readSpeedView(props.view.entries)) as SpeedView | FieldError;
  if (own instanceof FieldError) return <DamagedLink engine={props.engine} damage={own} />;
  return <Methods {...props} own={own} />;
}
