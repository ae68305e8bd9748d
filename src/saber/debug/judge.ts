/** Says of each value what it is, and whether it is right. A value is blamed only where its meaning is clear. */
import { least, max, range, sort } from 'd3-array';
import { OPERATIONS, type Operation } from '../engine.ts';
import { MEANINGS, type Meaning } from './meanings.ts';
import {
  evidenceOf,
  isPartial,
  missesOf,
  placingsOf,
  sightingsOf,
  sizeOf,
  strideOf,
  type Placing,
  type Sighting,
} from './placing.ts';
import type { Premise } from './premise.ts';
import { isRandom, rankOf, widthOf, withSources, type Quantity } from './quantities.ts';
import { spanOf } from './readings.ts';
import type { Run } from './run.ts';
import type { Value } from './scan.ts';

export type Excuse = 'unknown' | 'assumed' | 'repeated' | 'vouched';

export interface Judgement {
  readonly value: Value;
  readonly standing: 'right' | 'wrong' | 'unchecked';
  readonly placing?: Placing;
  readonly sightings: readonly Sighting[];
  /** It is right, but as something that its label does not say. */
  readonly isOtherwise?: boolean;
  /** It is wrong, and only its length and its turn say what it is. */
  readonly isGuessed?: boolean;
  readonly excuse?: Excuse;
}

/** With no label to go by, fewer bits could agree by chance somewhere in an exchange. */
const LEAST_UNLABELLED_BITS = 24;

const isNamed = ({ label }: Value): boolean => label.trust === 'firm' || label.trust === 'loose';
const operationOf = ({ parts }: Meaning): Operation => parts[0].operation;
const lastRank = ({ parts }: Meaning): number => max(parts, rankOf) ?? 0;

/** The value's own operation first, then those from `current` on. */
function inTurn(meanings: readonly Meaning[], value: Value, current: number): Meaning[] {
  return sort(
    meanings,
    (meaning) => Number(operationOf(meaning) !== value.operation),
    (meaning) => Number(OPERATIONS.indexOf(operationOf(meaning)) < current),
    lastRank,
  );
}

/** Where a value could be right: first as its label says, and then as anything else. */
export interface Options {
  readonly asLabelled: readonly Placing[];
  readonly otherwise: () => readonly Placing[];
}

export function optionsOf(value: Value, { params }: Run, current = 0): Options {
  const placings = (meanings: readonly Meaning[], isAnywhere: boolean): Placing[] =>
    inTurn(meanings, value, current).flatMap((meaning) => placingsOf(value, meaning, params, isAnywhere));
  const isEnough = (placing: Placing): boolean => evidenceOf(placing, params) >= LEAST_UNLABELLED_BITS;
  const { trust, meanings } = value.label;
  const isKin = ({ parts }: Meaning): boolean =>
    meanings.some((own) => own.parts.length === 1 && own.parts[0] === parts[0]);
  let others: Placing[] | undefined;
  const otherwise = (): Placing[] =>
    (others ??= placings(
      trust === 'firm' ? MEANINGS.filter((each) => each.parts.length === 1 && isKin(each)) : MEANINGS,
      true,
    ).filter((placing) => isKin(placing.meaning) || isEnough(placing)));
  return {
    asLabelled: sort(placings(meanings, false), (each) => Number(isPartial(each, params))),
    otherwise,
  };
}

export function fitIn(
  run: Run,
  { asLabelled, otherwise }: Options,
): { placing: Placing; isOtherwise: boolean } | undefined {
  const fits = (placing: Placing): boolean => missesOf(placing, run, 1) === 0;
  const labelled = asLabelled.find(fits);
  const placing = labelled ?? otherwise().find(fits);
  return placing && { placing, isOtherwise: !labelled };
}

export const rightQuantities = (judgements: readonly Judgement[]): Quantity[] =>
  judgements.flatMap(({ sightings }) =>
    sightings.filter(({ wrong }) => wrong.length === 0).map(({ quantity }) => quantity),
  );

/** What must have been right, for these to be. */
export const vouchedBy = (right: readonly Quantity[], { inputs }: Premise): Set<Quantity> =>
  withSources(right, (each) => each.isForgiving === true || inputs.includes(each));

/** The placing at which far more numbers agree than chance would have it. Of equals, one that is not yet taken. */
function nearMiss(
  placings: readonly Placing[],
  run: Run,
  isTaken?: (each: Placing) => boolean,
): Placing | undefined {
  const scored = placings.flatMap((placing) => {
    const { length } = placing.reading.numbers;
    const evidence = evidenceOf(placing, run.params);
    const isSecret = evidence < length * 3 && placing.meaning.parts[0].shape === 'q-vector';
    // The bytes of any two secrets are much alike.
    const allowed = Math.floor(length * (isSecret && placing.reading.unit === 'byte' ? 0.2 : 0.6));
    const misses = missesOf(placing, run, allowed + 1);
    const surprise = evidence * (1 - misses / length) - length;
    return misses <= allowed && surprise >= LEAST_UNLABELLED_BITS ? [{ placing, misses }] : [];
  });
  return sort(
    scored,
    ({ misses, placing }) => misses / placing.reading.numbers.length,
    ({ placing }) => Number(isTaken?.(placing) ?? false),
  ).at(0)?.placing;
}

/** Numbers may be unreduced, but those far below a stage's modulus are another's. */
function misfitOf({ meaning, reading }: Placing, { params }: Run): number {
  if (reading.unit === 'byte') return 0;
  const bits = Math.ceil(Math.log2(1 + (max(Array.from(reading.numbers), Math.abs) ?? 0)));
  const width = meaning.parts[0].shape === 'message' ? 1 : widthOf(meaning.parts[0], params);
  return meaning.parts[0].shape === 'q-vector' && meaning.parts[0].symbol.startsWith('s')
    ? Number(bits > 4 && bits < 13)
    : Number(bits < width - 2);
}

class Judge {
  readonly #run: Run;
  readonly #premise: Premise;
  /** The polynomials and strings that earlier values have been taken for. */
  readonly #taken = new Set<string>();
  #hasRepeated = false;

  constructor(run: Run, premise: Premise) {
    [this.#run, this.#premise] = [run, premise];
  }

  #slotsOf(placing: Placing): string[] {
    const stride = strideOf(placing, this.#run.params);
    const ids = placing.meaning.parts.map(({ id }) => id).join();
    return range(placing.start, placing.start + spanOf(placing.reading), stride).map(
      (at) => `${ids}@${at / stride}`,
    );
  }

  all(values: readonly Value[]): Judgement[] {
    const run = this.#run;
    let current = 0;
    const options: Options[] = [];
    const judgements = values.map((value): Judgement => {
      options.push(optionsOf(value, run, current));
      const fit = fitIn(run, options[options.length - 1]);
      if (!fit) return { value, standing: 'unchecked', sightings: [], excuse: 'unknown' };
      current = Math.max(current, OPERATIONS.indexOf(operationOf(fit.placing.meaning)));
      return {
        value,
        standing: 'right',
        ...fit,
        isOtherwise: fit.isOtherwise && isNamed(value),
        sightings: sightingsOf(fit.placing, run),
      };
    });
    judgements.forEach((judgement, at) => {
      if (judgement.standing !== 'right') judgements[at] = this.#unfitting(judgements, at, options[at]);
      const { placing } = judgements[at];
      for (const slot of placing ? this.#slotsOf(placing) : []) this.#taken.add(slot);
    });
    return this.#excusingAssumed(judgements);
  }

  #unfitting(judgements: readonly Judgement[], at: number, options: Options): Judgement {
    const [run, { value }] = [this.#run, judgements[at]];
    const excused = (excuse: Excuse): Judgement => ({ value, standing: 'unchecked', sightings: [], excuse });
    const blamed = (placing: Placing, isGuessed = false): Judgement => ({
      value,
      standing: 'wrong',
      placing,
      isGuessed,
      sightings: sightingsOf(placing, run),
    });
    const canBlame = ({ meaning }: Placing): boolean => !meaning.oddity && run.bytesOf(meaning) !== undefined;
    const own = (value.label.meanings.length > 0 ? options.asLabelled : options.otherwise()).filter(canBlame);
    const isTaken = (placing: Placing): boolean =>
      this.#slotsOf(placing).some((slot) => this.#taken.has(slot));
    const near = nearMiss(own, run, isTaken);
    if (near) return blamed(near);
    if (this.#hasRepeated) return excused('repeated');

    const likely = own.filter(({ reading, meaning }) => !reading.isUnlikely && !meaning.plus);
    const free = likely.filter((placing) => !isTaken(placing));
    if (!isNamed(value)) {
      const guess = this.#byTurn(judgements, at, free);
      return guess ? blamed(guess, true) : excused('unknown');
    }
    const before = vouchedBy(rightQuantities(judgements.slice(0, at)), this.#premise);
    const isIn = (vouched: Set<Quantity>, { meaning }: Placing): boolean =>
      meaning.parts.every((part) => vouched.has(part));
    const placing = sort(
      free,
      (each) => Number(isPartial(each, run.params)),
      (each) => Number(isIn(before, each)),
      (each) => misfitOf(each, run),
    ).at(0);
    if (!placing) {
      this.#hasRepeated =
        likely.length > 0 && judgements.slice(0, at).every(({ standing }) => standing !== 'wrong');
      return excused(likely.length > 0 ? 'repeated' : 'unknown');
    }
    const isVouched = isIn(vouchedBy(rightQuantities(judgements), this.#premise), placing);
    return isVouched && value.label.trust === 'loose' ? excused('vouched') : blamed(placing);
  }

  /** The next stage of its length, where a log with no clear names stops being right. */
  #byTurn(judgements: readonly Judgement[], at: number, free: readonly Placing[]): Placing | undefined {
    const { params } = this.#run;
    const later = judgements.slice(at + 1);
    if (judgements[at].value.label.trust === 'unknown') return undefined;
    const reached = max(judgements.slice(0, at), ({ placing }) => placing && lastRank(placing.meaning)) ?? -1;
    const vouched = vouchedBy(rightQuantities(judgements), this.#premise);
    const next = least(
      free.filter((placing) => {
        const [span, stride] = [spanOf(placing.reading), strideOf(placing, params)];
        const isWhole = (span === stride || span === sizeOf(placing, params)) && placing.start % stride === 0;
        const isOpen =
          placing.meaning.parts.some((part) => !vouched.has(part) && !isRandom(part) && !part.isCopy) ||
          placing.meaning.parts.length > 1;
        return (
          isWhole && isOpen && lastRank(placing.meaning) >= reached && misfitOf(placing, this.#run) === 0
        );
      }),
      ({ meaning }) => lastRank(meaning),
    );
    if (!next || next.meaning.parts.every((part) => vouched.has(part))) return undefined;
    // One stray hash at the end of a right log could be anything.
    const isAlone =
      next.reading.numbers.length <= 64 &&
      !later.some(({ standing }) => standing !== 'right') &&
      judgements.every(({ standing }) => standing !== 'wrong');
    return isAlone ? undefined : next;
  }

  /** A value cannot be blamed for coming from a random string that was only assumed, unless something bears that out. */
  #excusingAssumed(judgements: readonly Judgement[]): Judgement[] {
    const { assumed, inputs, isOneSeed } = this.#premise;
    const sourcesOf = (quantities: readonly Quantity[]): Set<Quantity> =>
      withSources(quantities, (each) => inputs.includes(each));
    const sure = judgements.filter(({ placing }) => placing && evidenceOf(placing, this.#run.params) >= 16);
    const borneOut = sourcesOf(rightQuantities(sure));
    const doubtful = assumed.filter((each) => !borneOut.has(each));
    if (doubtful.length === 0 || (isOneSeed && doubtful.length < assumed.length)) return [...judgements];
    return judgements.map((judgement) => {
      const { value, standing, sightings, placing } = judgement;
      if (standing !== 'wrong' || (placing && nearMiss([placing], this.#run))) return judgement;
      const sources = sourcesOf(sightings.map(({ quantity }) => quantity));
      return doubtful.some((each) => sources.has(each))
        ? { value, standing: 'unchecked', sightings: [], excuse: 'assumed' }
        : judgement;
    });
  }
}

export const judge = (values: readonly Value[], premise: Premise, run: Run): Judgement[] =>
  new Judge(run, premise).all(values);
