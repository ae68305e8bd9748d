/** Finds what each passage was computed from, and judges it. */
import { greatest } from 'd3-array';
import { bitsBetween, isSame } from '../../bits.ts';
import type { Saber } from '../engine.ts';
import { recordSeeds } from '../exchange.ts';
import { RECORDS, SABER_SETS, SET_IDS, sizesOf, type SaberSet } from '../sets.ts';
import { makeSetup, type Setup } from '../setup.ts';
import { pairedCauses, runOf, singleCauses, SURE_BITS, wrongIn, type Trial } from './causes.ts';
import { seedIn } from './input.ts';
import { fitIn, judge, optionsOf, rightQuantities, type Options } from './judge.ts';
import { meaningsOf } from './meanings.ts';
import { evidenceOf } from './placing.ts';
import { ownPremises, seeded, type Premise } from './premise.ts';
import { isRandom, withSources } from './quantities.ts';
import { bytesIn } from './readings.ts';
import type { Run } from './run.ts';
import type { Passage, Value } from './scan.ts';

/** A ciphertext printed again with no more bits changed is a test of rejection. */
const MOST_FLIPS = 8;
/** So many of the first values are looked for in every record, and in every set. */
const [PROBES, SET_PROBES] = [3, 40];

/** The receiver's key must not pass as the sender's, which it equals unless it is rejected. */
function withKeysTold(values: readonly Value[]): Value[] {
  const keys = values.filter(
    ({ label, operation }) => operation === 'decapsulate' && ['ss', 'derivekey'].includes(label.name),
  );
  const meanings = meaningsOf('decapsulate.derive-key');
  const isReceivers = (value: Value): boolean =>
    keys.includes(value) &&
    (keys.length === 1 || value.label.name === 'derivekey' || value.label.operation !== undefined);
  return values.map((value) =>
    isReceivers(value) ? { ...value, label: { ...value.label, meanings } } : value,
  );
}

/** The judgements that are about something computed, not about an input. */
export const checkedIn = ({ judgements, premise }: Trial): Trial['judgements'] =>
  judgements.filter(({ sightings }) => sightings.some(({ quantity }) => !premise.inputs.includes(quantity)));

export class Trials {
  readonly #saber: Saber;
  readonly #asked: Setup;
  readonly #isStated: boolean;
  /** One program printed every passage, so a search for causes that bears a seed out, or fails to, is not repeated. */
  readonly #searched = new Map<typeof singleCauses, boolean>();
  readonly seeds: readonly Uint8Array[];

  /** `isStated` tells a record that was named from the default. */
  constructor(saber: Saber, asked: Setup, isStated: boolean) {
    [this.#saber, this.#asked, this.#isStated] = [saber, asked, isStated];
    this.seeds = recordSeeds(saber, RECORDS);
  }

  #isExplained(trial: Trial, search: typeof singleCauses): boolean {
    const isExplained = this.#searched.get(search) ?? search(this.#saber, [trial]).length > 0;
    this.#searched.set(search, isExplained);
    return isExplained;
  }

  #ofRecord(record: number, note: string, isAssumed = false): Premise {
    const given = { ...this.#asked.given, seed: undefined };
    return seeded({ ...this.#asked, record, given }, this.seeds[record], note, isAssumed);
  }

  #ofSeed(seed: Uint8Array, note: string): Premise {
    const record = this.seeds.findIndex((each) => isSame(each, seed));
    if (record >= 0) return this.#ofRecord(record, `${note} It is record ${record}’s.`);
    return seeded({ ...this.#asked, record: undefined, given: { ...this.#asked.given, seed } }, seed, note);
  }

  #judged(passage: Passage, premise: Premise): Trial {
    const run = runOf(this.#saber, premise);
    const seed = passage.values.find((value) => isSame(seedIn(value), premise.seed));
    const values = withKeysTold(passage.values.filter((value) => value !== seed));
    const trial = { passage, premise, run, judgements: judge(values, premise, run) };
    return premise.setup.flips.length > 0 ? trial : (this.#flipped(trial) ?? trial);
  }

  /** A changed ciphertext is meant, if the right one came first or the key that rejects it follows. */
  #flipped(trial: Trial): Trial | undefined {
    const { passage, premise, run, judgements } = trial;
    const isWhole = (value: Value): boolean =>
      ['ct', 'c'].includes(value.label.name) && bytesIn(value)?.length === sizesOf(run.params).ct;
    const at = judgements.findIndex(({ value, standing }) => standing !== 'right' && isWhole(value));
    const [theirs, sent] = at < 0 ? [] : [bytesIn(judgements[at].value), run.bytesOf(meaningsOf('ct')[0])];
    const flips = theirs && sent ? bitsBetween(theirs, sent) : [];
    if (flips.length === 0 || flips.length > 32 * MOST_FLIPS) return undefined;
    const note = `${premise.note} The ciphertext on line ${judgements[at].value.line} was taken as changed on purpose, to test rejection.`;
    const flipped = this.#judged(passage, { ...premise, setup: { ...premise.setup, flips }, note });
    const isAgain = flips.length <= MOST_FLIPS && judgements.slice(0, at).some(({ value }) => isWhole(value));
    const isRejected = rightQuantities(flipped.judgements).some(({ id }) => id === 'decapsulate.derive-key');
    return isAgain || isRejected ? flipped : undefined;
  }

  #shows(run: Run, options: Options): boolean {
    const fit = fitIn(run, options);
    return fit !== undefined && evidenceOf(fit.placing, run.params) >= SURE_BITS;
  }

  #runOfRecord(record: number): Run {
    return runOf(this.#saber, this.#ofRecord(record, ''));
  }

  #likelyRecord({ values }: Passage): number {
    const first = this.#runOfRecord(0);
    const probes = values.slice(0, PROBES).map((value) => optionsOf(value, first));
    const fits = (_: unknown, record: number): boolean => {
      const run = this.#runOfRecord(record);
      return probes.some((probe) => this.#shows(run, probe));
    };
    return Math.max(0, this.seeds.findIndex(fits));
  }

  /** A log of the program that writes the known-answer file goes on to the next record, perhaps without a word. */
  #byRecord({ count, values }: Passage, record: number): Passage[] {
    if (record + 1 >= RECORDS) return [{ count, values }];
    const [run, next] = [record, record + 1].map((each) => this.#runOfRecord(each));
    const at = values.findIndex((value) => {
      const options = optionsOf(value, run);
      return !fitIn(run, options) && this.#shows(next, options);
    });
    if (at <= 0) return [{ count, values }];
    return [
      { count, values: values.slice(0, at) },
      ...this.#byRecord({ count: record + 1, values: values.slice(at) }, record + 1),
    ];
  }

  #own(passage: Passage): Trial | undefined {
    const trials = ownPremises(passage.values, this.#asked, this.seeds[0]).map((premise) =>
      this.#judged(passage, premise),
    );
    const best = greatest(
      trials,
      (trial) => checkedIn(trial).filter(({ standing }) => standing === 'right').length,
    );
    return best && checkedIn(best).length > 0 ? best : undefined;
  }

  /** With a seed that is only likely, a random string of the log's own is no mistake unless one explains it. */
  #unlessOwn(trial: Trial): Trial {
    const isOwn = wrongIn(trial).some(({ sightings }) =>
      sightings.some(({ quantity }) => isRandom(quantity)),
    );
    return (isOwn && !this.#isExplained(trial, singleCauses) && this.#own(trial.passage)) || trial;
  }

  #unseeded(passage: Passage, record: number): Trial {
    const note = `No seed was given, so that of record ${record} was assumed`;
    const likely = this.#judged(passage, this.#ofRecord(record, `${note}.`, true));
    const { assumed, inputs } = likely.premise;
    const sources = withSources(rightQuantities(likely.judgements), (each) => inputs.includes(each));
    if (assumed.some((each) => sources.has(each))) return this.#unlessOwn(likely);
    const firm = this.#judged(passage, this.#ofRecord(record, `${note}, and the cause bears that out.`));
    if (this.#isExplained(firm, singleCauses)) return firm;
    const isClaimed = wrongIn(firm).some(({ isGuessed }) => !isGuessed);
    return this.#own(passage) ?? (isClaimed && this.#isExplained(firm, pairedCauses) ? firm : likely);
  }

  /** Another set, in which more of a trial's values are right and no more are strange. */
  betterSet({ passage, premise: { seed } }: Trial): SaberSet | undefined {
    const counts = SABER_SETS.map((set) => {
      const setup = makeSetup({ set: set.id });
      const { judgements } = this.#judged(
        { values: passage.values.slice(0, SET_PROBES) },
        seeded(setup, seed, ''),
      );
      const count = (standing: string): number =>
        judgements.filter((each) => each.standing === standing).length;
      return { set, right: count('right'), strange: count('unchecked') };
    });
    const own = counts[SET_IDS.indexOf(this.#asked.set.id)];
    const best = greatest(counts, ({ right }) => right);
    return best && best.right > own.right && best.strange <= own.strange ? best.set : undefined;
  }

  of(passage: Passage): Trial[] {
    const { given, record: askedRecord = 0 } = this.#asked;
    const [first] = passage.values;
    const seedValue = passage.values.find(
      (value) => (value.label.name === 'seed' || value === first) && seedIn(value),
    );
    const seed = seedValue && seedIn(seedValue);
    if (seed && (seedValue.label.name === 'seed' || !this.#isStated))
      return [this.#judged(passage, this.#ofSeed(seed, 'The seed is the text’s own.'))];
    if (given.seed) return [this.#judged(passage, this.#ofSeed(given.seed, 'The seed is the one given.'))];
    const isCounted = (count?: number): count is number => count !== undefined && count < RECORDS;
    const record = isCounted(passage.count)
      ? passage.count
      : this.#isStated
        ? askedRecord
        : this.#likelyRecord(passage);
    return this.#byRecord(passage, record).map((each, at) => {
      const stated = (why: string): Trial =>
        this.#judged(each, this.#ofRecord(record + at, `The seed is record ${record + at}’s, ${why}.`));
      if (this.#isStated && record + at === askedRecord) return stated('as given');
      return isCounted(each.count)
        ? this.#unlessOwn(stated(at === 0 ? 'as the text counts it' : 'to which the log goes on'))
        : this.#unseeded(each, record);
    });
  }
}
