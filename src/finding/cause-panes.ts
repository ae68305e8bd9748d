/** A mistake as a picture. It is measured by running the faulty step, so every kind of mistake can have one. */
import { shake128 } from '@noble/hashes/sha3.js';
import { range, sort } from 'd3-array';
import { packBits, placeInByte } from '../bits.ts';
import type { Lab } from '../diagnosis/lab.ts';
import { mistakesOf } from '../diagnosis/mistakes/catalogue.ts';
import type { Mistake } from '../diagnosis/mistakes/mistake.ts';
import { STATE_BYTES } from '../engine/wasm.ts';
import { counted } from '../words.ts';
import type { OpenFinding } from './finding.ts';
import { cellsOf } from './hex-grid.ts';
import type { Pane, PaneSet } from './panes.ts';

/** Enough for one wrong entry of a byte's table to show in every byte. */
const SAMPLES = 2048;
/** An AND gate hides its input from one state in two. */
const FLIPPED_SAMPLES = 24;
const MAX_PLACES = 12;
const MAX_WIRES = 32;

export interface CausePicture {
  readonly caption: string;
  readonly set: PaneSet;
}

type Run = (states: readonly Uint8Array[]) => Uint8Array[];

/** The step before a position, alone. Position 0 stands for loading the input. */
function runOf(lab: Lab, position: number, mistake: Mistake, isMade: boolean): Run {
  if (position === 0) return (states) => states.map((state) => (isMade && mistake.input?.(state)) || state);
  const from = mistake.readsOpening ? (lab.roundEnds.findLast((end) => end < position) ?? 0) : position - 1;
  return (states) => {
    const all = lab.runMany(isMade ? [mistake] : [], from, states, [position]);
    return range(0, all.length, STATE_BYTES).map((at) => all.subarray(at, at + lab.byteLengthAt(position)));
  };
}

/** The same each time, so that a link draws the same picture. */
function samplesAt(lab: Lab, position: number): Uint8Array[] {
  const [length, width] = [lab.byteLengthAt(position), lab.experiment.circuit.widthAt(position)];
  const bytes = shake128(new Uint8Array(), { dkLen: SAMPLES * length });
  const mask = packBits(new Uint8Array(width).fill(1), lab.primitive.bitOrder);
  return range(SAMPLES).map((sample) => mask.map((used, at) => used & bytes[sample * length + at]));
}

function addDifference(into: Uint8Array, one: Uint8Array, other: Uint8Array): void {
  for (let at = 0; at < into.length; at++) into[at] |= one[at] ^ other[at];
}

/** For each bit before the step, a mask of those after it that depend on it. */
function reachOf(lab: Lab, run: Run, samples: readonly Uint8Array[], width: number): Uint8Array[] {
  const masks = range(width).map(() => new Uint8Array(samples[0].length));
  const flipped = (state: Uint8Array, bit: number): Uint8Array =>
    state.with(bit >> 3, state[bit >> 3] ^ (1 << placeInByte(bit, lab.primitive.bitOrder)));
  for (const sample of samples) {
    const [base, ...others] = run([sample, ...range(width).map((bit) => flipped(sample, bit))]);
    others.forEach((other, bit) => addDifference(masks[bit], base, other));
  }
  return masks;
}

/** For the first spoilt bit, or cell of a grid, that reads other ones than it should. */
function wirePanes(lab: Lab, reaches: readonly Uint8Array[][], spoilt: readonly number[]): Pane[] {
  const { primitive } = lab;
  const width = reaches[0].length;
  const isGrid = cellsOf(primitive) !== undefined;
  const unitOf = (bit: number): { name: string; bits: readonly number[] } =>
    (isGrid && primitive.cellOf?.(bit, width)) || { name: primitive.nameBit(bit, width), bits: [bit] };
  const firsts = (bits: readonly number[]): number[] => [...new Set(bits.map((bit) => unitOf(bit).bits[0]))];
  for (const target of firsts(spoilt)) {
    const { name, bits } = unitOf(target);
    const [right, faulty] = reaches.map((masks) =>
      firsts(range(width).filter((source) => bits.some((bit) => lab.bitOf(masks[source], bit)))),
    );
    const common = right.filter((bit) => faulty.includes(bit));
    const most = Math.max(right.length, faulty.length);
    if (most === common.length || most > MAX_WIRES) continue;
    const pane = (title: string, sources: readonly number[], tone: 'focus' | 'error'): Pane => {
      const own = sources.filter((bit) => !common.includes(bit));
      const note =
        sources.length === 1 ? unitOf(sources[0]).name : counted(sources.length, isGrid ? 'cell' : 'bit');
      return { title, note, wires: { target, name, common, own, tone } };
    };
    return [pane('Should read', right, 'focus'), pane('Reads', faulty, 'error')];
  }
  return [];
}

function pictureAt(lab: Lab, mistake: Mistake, position: number): CausePicture | undefined {
  const { primitive, circuit } = lab.experiment;
  const width = circuit.widthAt(position);
  const samples = samplesAt(lab, position);
  const runs = [false, true].map((isMade) => runOf(lab, position, mistake, isMade));
  const [rights, faulties] = runs.map((run) => run(samples));
  const mask = new Uint8Array(lab.byteLengthAt(position));
  faulties.forEach((faulty, at) => addDifference(mask, faulty, rights[at]));
  const spoilt = range(width).filter((bit) => lab.bitOf(mask, bit));
  if (spoilt.length === 0) return undefined;
  // Such a step reads two states, which one figure cannot show.
  const reaches = mistake.readsOpening
    ? undefined
    : runs.map((run) => reachOf(lab, run, samples.slice(0, FLIPPED_SAMPLES), width));
  const wires = reaches ? wirePanes(lab, reaches, spoilt) : [];
  const [step, target] = [lab.steps[position - 1], wires.at(0)?.wires?.name];
  const place = position === 0 ? 'Loading the input' : `In round ${step.round}, ${step.id}`;
  const panes = [...wires, { title: 'Can be wrong', note: `${spoilt.length} of ${width} bits` }];
  return {
    caption: `${place} ${target ? `makes ${target} (ringed) from other values than it should` : 'gets these bits wrong on some inputs'}.`,
    set: {
      primitive,
      width,
      panes,
      differing: spoilt,
      tone: 'error',
      at: `${circuit.labelAt(position)}-cause`,
    },
  };
}

/** One for each mistake of the cause, unless it spoils the whole state and changes no wire. */
export function causePictures({ lab, start, difference }: OpenFinding, id: string): CausePicture[] {
  const { circuit } = lab.experiment;
  const keepsWidth = (place: number): boolean =>
    place <= lab.last &&
    lab.isLoggable(place) &&
    circuit.widthAt(place) === circuit.widthAt(Math.max(0, place - 1));
  // A wrong round key is its own picture.
  return (difference.of ? [] : mistakesOf(lab, id)).flatMap((mistake) => {
    const isSeen = (place: number): boolean => place > start.position || start.position === 0;
    const places = sort(mistake.places.filter(keepsWidth), (place) => !isSeen(place));
    for (const place of places.slice(0, MAX_PLACES)) {
      const picture = pictureAt(lab, mistake, place);
      if (!picture) continue;
      const { panes, differing, width } = picture.set;
      return panes.length > 1 || differing.length < width ? picture : [];
    }
    return [];
  });
}
