/** What a wrong step adds to its right result: for each wrong word, a sum of other words and of their products. */
import { range } from 'd3-array';
import type { Layer } from '../../engine/circuit.ts';
import { InputError } from '../../errors.ts';
import { PATCH } from '../edits.ts';
import type { Lab } from '../lab.ts';
import { numberIn } from '../mistakes/mistake.ts';
import { digitOf, type Words } from './words.ts';

/** Bits that a step has at hand: its old state, its constant or key, its right result, and its named values. */
export interface Source {
  readonly letter: string;
  /** In a patch. */
  readonly places: readonly number[];
}

export interface Factor {
  readonly source: Source;
  /** The one that the word's first bit reads. */
  readonly bit: number;
  /** `wrapped` keeps only the bits that a rotation brings round the end; `doubled` is in the field of bytes. */
  readonly form?: 'wrapped' | 'doubled';
}

/** A product. With no factor it is all ones. */
export type Term = readonly Factor[];

export interface WordError {
  readonly first: number;
  readonly terms: readonly Term[];
}

export function sourcesOf({ inWidth, sideWidth, outWidth, values }: Layer): Source[] {
  const wires = (letter: string, some: readonly number[]): Source => ({
    letter,
    places: some.map((wire) => PATCH.wires + wire),
  });
  return [
    wires('i', range(inWidth)),
    wires('s', range(inWidth, inWidth + sideWidth)),
    { letter: 'o', places: range(outWidth).map((bit) => PATCH.unpatched + bit) },
    ...values.slice(0, 3).map((value, at) => wires('uvt'[at], value.wires)),
  ].filter(({ places }) => places.length > 0 && places.length <= outWidth);
}

/** A source narrower than a word is filled with zeros. */
export const spanOf = (words: Words, { places }: Source): number =>
  Math.max(places.length, words.axes[0].size);

/** The bits of the source whose sum a factor is, at one offset in the word. */
export function bitsAt(lab: Lab, words: Words, { source, bit, form }: Factor, offset: number): number[] {
  const [axis] = words.axes;
  const own = words.moved(bit, offset) % spanOf(words, source);
  const place = digitOf(own, axis);
  if (
    own >= source.places.length ||
    (form === 'wrapped' && digitOf(bit, axis) + digitOf(offset, axis) < axis.size)
  )
    return [];
  if (form !== 'doubled') return [own];
  const isReduced = (((lab.habits.reduction ?? 0) >> place) & 1) === 1;
  return [...(place > 0 ? [own - 1] : []), ...(isReduced ? [own - place + axis.size - 1] : [])];
}

export function patchOf(lab: Lab, words: Words, errors: readonly WordError[]): number[] {
  return errors.flatMap(({ first, terms }) =>
    words.offsets.flatMap((offset) =>
      terms.flatMap((term) => {
        const [a = [PATCH.one], b = [PATCH.one]] = term.map((factor) =>
          bitsAt(lab, words, factor, offset).map((bit) => factor.source.places[bit]),
        );
        return a.flatMap((left) => b.flatMap((right) => [PATCH.result + first + offset, left, right]));
      }),
    ),
  );
}

const FORMS = { w: 'wrapped', d: 'doubled' } as const;

export const writeTerm = (term: Term): string =>
  term.map(({ source, bit, form }) => `${source.letter}${bit}${form?.[0] ?? ''}`).join('x') || '1';

/** "32-i5.i64xi96_64-1" is two words: the first bit of each, and then its terms. */
export const writeErrors = (errors: readonly WordError[]): string =>
  errors.map(({ first, terms }) => `${first}-${terms.map(writeTerm).join('.')}`).join('_');

export function readErrors(words: Words, sources: readonly Source[], text: string): WordError[] {
  const refuse = (): never => {
    throw new InputError('An equation in a cause cannot be read.');
  };
  const readFactor = (written: string): Factor => {
    const [, letter, bit, form] = /^([a-z])(\d+)([wd]?)$/.exec(written) ?? refuse();
    const source = sources.find((each) => each.letter === letter) ?? refuse();
    return {
      source,
      bit: numberIn(bit, spanOf(words, source)),
      form: form === 'w' || form === 'd' ? FORMS[form] : undefined,
    };
  };
  return text.split('_').map((row) => {
    const [first, terms = ''] = row.split('-');
    return {
      first: words.firsts.find((each) => String(each) === first) ?? refuse(),
      terms: terms.split('.').map((term) => (term === '1' ? [] : term.split('x', 2).map(readFactor))),
    };
  });
}

/** The words that the right equation of a word reads: old bits, the side input, and named values on the way. */
export function operandsOf(lab: Lab, position: number, sources: readonly Source[], first: number): Factor[] {
  const { circuit } = lab.experiment;
  const { layer } = lab.steps[position - 1];
  const factorOf = (wire: number): Factor[] =>
    sources.flatMap((source) => {
      const bit = source.places.indexOf(PATCH.wires + wire);
      return bit < 0 ? [] : { source, bit };
    });
  const wiring = circuit.wiring(position);
  const leaves = [...wiring.sources[first], ...wiring.sideSources[first].map((bit) => layer.inWidth + bit)];
  const named = (wire: number): number[] =>
    circuit
      .terms(position, wire)
      .flatMap((term) =>
        term.kind === 'wire' && term.wire !== wire && term.wire >= layer.inWidth + layer.sideWidth
          ? [term.wire, ...named(term.wire)]
          : [],
      );
  return [...(layer.values.length > 0 ? named(layer.out[first]) : []), ...leaves].flatMap(factorOf);
}
