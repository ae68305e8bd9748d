/** What the user can do in the step view, and the little state that stays out of the link. */
import { create } from 'zustand';
import { toggleFlip, type Experiment, type Space } from '../../src/experiment/experiment.ts';
import { hasFault, toggleFault } from '../../src/experiment/faults.ts';
import type { Place } from '../../src/experiment/fields.ts';
import { roundPositions } from '../../src/explain/step-words.ts';
import { clamp } from '../../src/figures/geometry.ts';
import { withExperiment, type StepView } from '../../src/links/step-view.ts';
import { currentView, navigate, useNavigation, type Move } from '../navigation.ts';

export const SPEEDS = [1, 2, 4, 0.5];
/** How long a step's animation takes at speed 1; most have two or three phases. */
export const STEP_MS = 900;

interface Transient {
  /** The direction of play, or 0. */
  readonly playing: -1 | 0 | 1;
  readonly speed: number;
  /** Bits under the pointer, in the figure or the hex. */
  readonly hovered: readonly number[];
  /** What a click on an input bit does. */
  readonly inputClick: 'flip' | 'select';
}

const NONE: readonly number[] = [];

export const useTransient = create<Transient>(() => ({
  playing: 0,
  speed: 1,
  hovered: NONE,
  inputClick: 'flip',
}));

export const pause = (): void => useTransient.setState({ playing: 0 });

useNavigation.subscribe((now, before) => {
  const [view, earlier] = [now.page?.view, before.page?.view];
  const hasLeft =
    view?.view !== earlier?.view || view?.experiment.primitive !== earlier?.experiment.primitive;
  if (hasLeft || now.arrivals !== before.arrivals) {
    useTransient.setState({ playing: 0, hovered: NONE });
  }
});

export function hover(bits: readonly number[] = NONE): void {
  if (bits.join() !== useTransient.getState().hovered.join()) useTransient.setState({ hovered: bits });
}

export function changeView(change: (view: StepView) => Partial<StepView>, move?: Move): void {
  const view = currentView();
  if (view?.view === 'step') navigate({ ...view, ...change(view) }, move);
}

let typing: { gesture: unknown; from: StepView } | undefined;

/** The place is matched from where typing began, so that the "1" on the way to "10" rounds does not lose it. */
export function setExperiment(experiment: Experiment, move?: Move): void {
  const gesture = typeof move?.history === 'object' ? move.history.gesture : undefined;
  changeView((view) => {
    if (gesture === undefined || !typing || typing.gesture !== gesture) typing = { gesture, from: view };
    return withExperiment(typing.from, experiment);
  }, move);
}

export function flipBit(space: Space, bit: number): void {
  changeView((view) => withExperiment(view, toggleFlip(view.experiment, space, bit)));
}

/** `place` is in the circuit of `from`, which the inspector may still show just after the view has left it. */
export function flipInMidRun(from: Experiment, place: Place): void {
  if (currentView()?.experiment !== from) return;
  pause();
  const { experiment, position } = toggleFault(from, place);
  const isAdded = !hasFault(from, place);
  changeView(
    (view) => ({
      experiment,
      position,
      // The bit must stay in the inspector, so that the same button takes the fault back. A lone fault does anyway.
      selection: view.selection || experiment.fault.length > 1 ? { position, bit: place.bit } : undefined,
      show: isAdded && view.show === 'values' ? 'both' : view.show,
    }),
    { animate: isAdded },
  );
}

export function select(selection: Place | undefined, move?: Move): void {
  changeView(() => ({ selection }), move);
}

export function setOptions(options: StepView['options'], move?: Move): void {
  changeView((view) => ({ options: { ...view.options, ...options } }), move);
}

/** Moving along the timeline never adds to the history. */
export function moveTo(target: (view: StepView) => number, move?: Omit<Move, 'history'>): void {
  changeView((view) => ({ position: clamp(target(view), 0, view.experiment.circuit.steps.length) }), {
    ...move,
    history: 'replace',
  });
}

export function stepBy(direction: number, rapid = false): void {
  pause();
  moveTo(({ position }) => position + direction, { animate: !rapid, rapid });
}

/** To the end of this round or the next, or back to the end of the one before. */
export function roundBy(direction: number, rapid = false): void {
  pause();
  moveTo(
    ({ experiment, position }) =>
      direction < 0
        ? roundPositions(experiment, position)[0] - 1
        : (roundPositions(experiment, position + 1).at(-1) ?? position),
    { rapid },
  );
}

export function jumpTo(position: number, rapid = false): void {
  pause();
  moveTo(() => position, { rapid });
}

export function play(direction: -1 | 1): void {
  moveTo(
    ({ position, experiment }) =>
      direction > 0 && position === experiment.circuit.steps.length ? 0 : position + direction,
    { animate: true },
  );
  useTransient.setState({ playing: direction });
}

export function togglePlay(): void {
  if (useTransient.getState().playing) pause();
  else play(1);
}
