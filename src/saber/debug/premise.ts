/** What a passage is held against: a seed, or the random strings, keys and ciphertext that it shows itself. */
import { listed } from '../../words.ts';
import type { Fault } from '../faults.ts';
import { SEED_BYTES, sizesOf } from '../sets.ts';
import { GIVEN, GIVEN_NAMES, RANDOM_STRINGS, type Given, type Setup } from '../setup.ts';
import { QUANTITIES, quantity, type Quantity } from './quantities.ts';
import { bytesIn } from './readings.ts';
import type { Value } from './scan.ts';

export interface Premise {
  readonly setup: Setup;
  readonly seed: Uint8Array;
  /** No mistakes here: they stand for a string that is known only after its hash. */
  readonly faults: readonly Fault[];
  /** The random strings that nobody has stated. */
  readonly assumed: readonly Quantity[];
  /** Whether one of them being right speaks for the others. */
  readonly isOneSeed: boolean;
  /** Taken as they are, so that their being right says nothing. */
  readonly inputs: readonly Quantity[];
  readonly note: string;
}

function inputsOf({ given }: Setup): Quantity[] {
  const starts = [
    ...RANDOM_STRINGS.filter((name) => given[name]).map((name) => `random.${name}`),
    ...((given.pk ?? given.sk) ? ['pk.', 'sk.'] : []),
    ...(given.ct ? ['ct.', 'received.'] : []),
  ];
  return QUANTITIES.filter(({ id }) => starts.some((start) => id.startsWith(start)));
}

const notGiven = ({ given }: Setup): Quantity[] =>
  RANDOM_STRINGS.filter((name) => !given[name]).map((name) => quantity(`random.${name}`));

const symbolsOf = (names: readonly Given[]): string => listed(names.map((name) => GIVEN[name].symbol));

export function seeded(setup: Setup, seed: Uint8Array, note: string, isAssumed = false): Premise {
  const own = GIVEN_NAMES.filter((name) => name !== 'seed' && setup.given[name]);
  const assumed = isAssumed ? notGiven(setup) : [];
  const more = own.length > 0 ? ` The given ${symbolsOf(own)} ${own.length > 1 ? 'were' : 'was'} used.` : '';
  return { setup, seed, faults: [], assumed, isOneSeed: true, inputs: inputsOf(setup), note: note + more };
}

/** A string, and the fault that keeps it from being hashed if it has been already. */
type Source = readonly [bytes: Uint8Array | undefined, fault?: Fault];

/** The designers' code hashes seed_A and the coins in place, so either may have been printed before or after. */
export function ownPremises(values: readonly Value[], asked: Setup, seed: Uint8Array): Premise[] {
  const sizes = sizesOf(asked.params);
  const first = (names: string, length = SEED_BYTES): Uint8Array | undefined =>
    values
      .filter(({ label }) => names.split(' ').includes(label.name))
      .map(bytesIn)
      .find((bytes) => bytes?.length === length);
  const [pk, sk, ct] = [first('pk', sizes.pk), first('sk', sizes.sk), first('ct c', sizes.ct)];
  const [seedA, seedS, coins, m] = [first('seeda'), first('seeds'), first('coins'), first('m hashcoins')];
  const rho = first('rho hashseed') ?? pk?.subarray(-SEED_BYTES);
  const known = (...sources: Source[]): Source[] =>
    sources.some(([bytes]) => bytes) ? sources.filter(([bytes]) => bytes) : [[undefined]];
  const matrixSeeds =
    seedA && first('rho hashseed') ? known([seedA]) : known([seedA], [seedA ?? rho, 'seed-a-unhashed']);
  const messages = coins ? known([coins]) : known([m, 'coins-unhashed'], [m]);
  const hasKey = asked.given.pk ?? asked.given.sk;
  const isGenerated = !hasKey && (asked.given.seedS ?? seedS) !== undefined;

  return matrixSeeds.flatMap(([matrixSeed, seedFault]) =>
    messages.flatMap(([message, coinsFault]): Premise[] => {
      const strings = { seedA: matrixSeed, seedS, z: first('z') ?? sk?.subarray(-SEED_BYTES) };
      const keys = hasKey ? {} : isGenerated || !(pk ?? sk) ? strings : sk ? { sk } : { pk };
      const isReceived =
        !(message ?? asked.given.coins) && (isGenerated || (asked.given.sk ?? sk) !== undefined);
      const own: Setup['given'] = {
        ...keys,
        ...(asked.given.ct ? {} : isReceived ? { ct } : { coins: message }),
      };
      const names = GIVEN_NAMES.filter((name) => own[name] && !asked.given[name]);
      if (names.length === 0) return [];
      const setup = {
        ...asked,
        given: { ...Object.fromEntries(names.map((name) => [name, own[name]])), ...asked.given },
      };
      const [isRho, isMessage] = [
        seedFault && names.includes('seedA'),
        coinsFault && names.includes('coins'),
      ];
      const symbols = names.map((name) =>
        name === 'seedA' && isRho ? 'ρ' : name === 'coins' && isMessage ? 'm' : GIVEN[name].symbol,
      );
      const hashed = [
        ...(isRho ? ['keygen.hash-seed'] : []),
        ...(isMessage ? ['encapsulate.hash-coins'] : []),
      ];
      return [
        {
          setup,
          seed,
          faults: [isRho && seedFault, isMessage && coinsFault].flatMap((fault) => (fault ? [fault] : [])),
          assumed: notGiven(setup),
          isOneSeed: false,
          inputs: [...inputsOf(setup), ...hashed.map(quantity)],
          note: `No seed was given, so the text’s own ${listed(symbols)} ${symbols.length > 1 ? 'were' : 'was'} taken as right, and what comes before went unchecked.`,
        },
      ];
    }),
  );
}
