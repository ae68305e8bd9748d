import './masking.css';
import { use, useEffect, useEffectEvent, useMemo, type JSX } from 'react';
import { FieldError, orRefusal } from '../../../src/errors.ts';
import {
  LAST_MASKS,
  loadDecrypter,
  NOTHING_TO_DECRYPT,
  type MaskedDecryption,
} from '../../../src/saber/masking/decrypt.ts';
import { SCENE_FIGURES } from '../../../src/saber/masking/scenes.ts';
import {
  focusOf,
  maskingEntries,
  readMaskingView,
  SCENES,
  type MaskingView,
  type Scene,
} from '../../../src/saber/masking/view.ts';
import { explanation, headline, WARNING, WARNING_REASON } from '../../../src/saber/masking/words.ts';
import { alteredSetNotice, changeSetup } from '../../../src/saber/setup.ts';
import { dropDrafts, useHasInvalidDraft } from '../../editors/drafts.ts';
import { SaveFigure } from '../../export/SaveFigure.tsx';
import type { Move } from '../../navigation.ts';
import { DamagedLink } from '../../Notices.tsx';
import { directionOf, isForPage } from '../../ui/keys.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { showSaber, useExchange, type PanelProps } from '../panel.ts';
import { SaberSentence } from '../SaberSentence.tsx';
import { Checks, Costs } from './Numbers.tsx';
import { SceneFigure } from './SceneFigure.tsx';

type Change = (changes: Partial<MaskingView>, move?: Move) => void;

interface ShownProps extends PanelProps {
  own: MaskingView;
  change: Change;
}

function useSceneKeys(scene: Scene, change: Change): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const direction = directionOf(event);
    const index = SCENES.indexOf(scene) + (direction ?? 0);
    if (!direction || !isForPage(event) || !(index in SCENES)) return;
    event.preventDefault();
    change({ scene: SCENES[index] }, { history: 'replace' });
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}

function Tools({ own, change, saber, view }: ShownProps): JSX.Element {
  const figures = [...new Set([own.scene, ...SCENES])].map((scene) => ({
    label: SCENE_FIGURES[scene].name,
    plate: async () =>
      (await import('../../../src/saber/masking/plates.ts')).maskingFigures(saber, view)[scene](),
  }));
  return (
    <div className="row">
      <Segmented
        label="Scene"
        value={own.scene}
        choices={SCENES.map((value) => ({ value, label: SCENE_FIGURES[value].name }))}
        onChange={(scene) => change({ scene })}
      />
      <button className="button small" onClick={() => change({ masks: (own.masks % LAST_MASKS) + 1 })}>
        New masks
      </button>
      <SaveFigure figures={figures} />
    </div>
  );
}

function Shown({ masked, own, change, view }: ShownProps & { masked: MaskedDecryption }): JSX.Element {
  const { scene } = own;
  const focus = focusOf(own, masked);
  const notice = alteredSetNotice(view.setup);
  useSceneKeys(scene, change);
  return (
    <>
      <div className="row spread">
        <h1 aria-live="polite">{headline(scene, masked)}</h1>
        {notice && <p className="altered">{notice}</p>}
      </div>
      <div className="masking-scene">
        <SceneFigure
          {...{ masked, scene, focus }}
          onSelect={(select, rapid) => change({ select }, { history: 'replace', rapid })}
        />
        {scene === 'cost' && <Costs masked={masked} />}
      </div>
      <p className="quiet">{explanation(scene, masked)}</p>
      <div className="masking-foot">
        <p>
          <strong>{WARNING}</strong> {WARNING_REASON}
        </p>
        <Checks {...{ masked, focus }} />
      </div>
    </>
  );
}

function NoSecret({ view }: PanelProps): JSX.Element {
  const generate = (): void => {
    dropDrafts('pk');
    showSaber({ ...view, setup: changeSetup(view.setup, { pk: undefined }) });
  };
  return (
    <div className="notice">
      <h1>{NOTHING_TO_DECRYPT}</h1>
      <p>Give its secret key too, in the sentence above, or let the receiver make a pair.</p>
      <div className="row">
        <button className="button primary" onClick={generate}>
          Generate the keys instead
        </button>
      </div>
    </div>
  );
}

function Panel(props: ShownProps): JSX.Element {
  const { view, own } = props;
  const decrypt = use(loadDecrypter());
  const exchange = useExchange(props);
  const masked = useMemo(() => exchange.sk && decrypt(exchange, own.masks), [decrypt, exchange, own.masks]);
  const isStale = useHasInvalidDraft();
  return (
    <main className="saber-panel masking" data-stale={isStale || undefined}>
      <div className="top-line">
        <SaberSentence setup={view.setup} onChange={(setup, move) => showSaber({ ...view, setup }, move)} />
        {masked && <Tools {...props} />}
      </div>
      {masked ? <Shown {...props} masked={masked} /> : <NoSecret {...props} />}
    </main>
  );
}

export default function MaskingPanel(props: PanelProps): JSX.Element {
  const { view, engine } = props;
  const own = orRefusal(() => readMaskingView(view.entries));
  if (own instanceof FieldError) return <DamagedLink engine={engine} damage={own} />;
  if (own instanceof Error) throw own;
  const change: Change = (changes, move) =>
    showSaber({ ...view, entries: maskingEntries({ ...own, ...changes }) }, move);
  return <Panel {...props} {...{ own, change }} />;
}
