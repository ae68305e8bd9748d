/** Eight bare rounds of Subterranean, on an array of 257 bits. */
import { family, inverted, modulo, only, range, type Build, type Cipher, type Family } from './cipher.ts';
import * as common from './common-mistakes.ts';
import * as say from './wording.ts';

type Tapped = 'chi' | 'theta';

interface SubterraneanBuild extends Build {
  offsets: Record<Tapped, number[]>;
  /** Where each bit comes from in pi. */
  sources: number[];
  iotaBit: number;
  dropsBits: string[];
  inPlace: string[];
  product: (next: number, afterNext: number) => number;
}

const RING = 257;
const ROUNDS = 8;
const STEPS = ['chi', 'iota', 'theta', 'pi'];
const TAPPED: Tapped[] = ['chi', 'theta'];

const multiples = (factor: number): number[] => range(RING).map((i) => (factor * i) % RING);

function rightBuild(): SubterraneanBuild {
  return {
    rewrites: [],
    offsets: { chi: [1, 2], theta: [3, 8] },
    sources: multiples(12),
    iotaBit: 0,
    dropsBits: [],
    inPlace: [],
    product: (next, afterNext) => (next ^ 1) & afterNext,
  };
}

function applyStep(build: SubterraneanBuild, step: string, s: number[]): void {
  const old = build.inPlace.includes(step) ? s : s.slice();
  const at = (i: number): number => (build.dropsBits.includes(step) ? (old[i] ?? 0) : old[modulo(i, RING)]);
  const { chi, theta } = build.offsets;
  for (let i = 0; i < RING; i++) {
    if (step === 'chi') s[i] ^= build.product(at(i + chi[0]), at(i + chi[1]));
    else if (step === 'iota') s[i] ^= Number(i === build.iotaBit);
    else if (step === 'theta') s[i] ^= at(i + theta[0]) ^ at(i + theta[1]);
    else s[i] = old[build.sources[i]];
  }
}

function onBits(state: Uint8Array, work: (bits: number[]) => void): Uint8Array {
  const bits = range(RING).map((i) => (state[i >> 3] >> (i % 8)) & 1);
  work(bits);
  const bytes = new Uint8Array(33);
  bits.forEach((bit, i) => (bytes[i >> 3] |= bit << (i % 8)));
  return bytes;
}

function reverse({ offsets }: SubterraneanBuild, steps: readonly Tapped[]): void {
  for (const step of steps) offsets[step] = offsets[step].map((offset) => -offset);
}

type Own = Family<SubterraneanBuild>;

const families: Own[] = [
  ...common.misloaded('input', [
    common.bytesInWords(4),
    common.BITS_IN_BYTES,
    {
      name: 'all 257 bits in reverse',
      words: say.BIT_ORDER,
      change: (state) => onBits(state, (bits) => bits.reverse()),
    },
  ]),
  only(
    'order',
    'iota flips the last bit',
    ['iota'],
    [say.either(say.number(256), say.BIT_ORDER)],
    (build) => {
      build.iotaBit = 256;
    },
  ),
  only('constants', 'iota flips bit 1', ['iota'], [say.number(1)], (build) => (build.iotaBit = 1)),
  common.leftOut(['iota'], 'constants'),
  family('moves', 'one offset', (random) => {
    const [step, index] = [random.pick(TAPPED), random.below(2)];
    const right = rightBuild().offsets[step];
    const wrong = random.pick(
      range(random.coin() ? 13 : RING).filter((each) => each > 0 && !right.includes(each)),
    );
    return {
      what: `${step} reads bit i + ${wrong}, not i + ${right[index]}`,
      steps: [step],
      words: [say.amount(wrong, RING)],
      plant: (build) => (build.offsets[step][index] = wrong),
    };
  }),
  family('moves', "pi's multiplier", (random) => {
    const wrong = random.pick(range(RING).filter((each) => ![0, 1, 12, 150].includes(each)));
    return {
      what: `pi multiplies by ${wrong}`,
      steps: ['pi'],
      words: [say.amount(wrong, RING)],
      plant: (build) => (build.sources = multiples(wrong)),
    };
  }),
  ...TAPPED.flatMap((step): Own[] => [
    only('moves', `${step} looks the wrong way`, [step], [say.WRONG_WAY], (build) => reverse(build, [step])),
    only('moves', `${step} does not wrap round`, [step], [say.SHIFTS], (build) => build.dropsBits.push(step)),
  ]),
  only('moves', 'chi and theta look the wrong way', [null], [say.WRONG_WAY], (build) =>
    reverse(build, TAPPED),
  ),
  only('moves', 'nothing wraps round', [null], [say.SHIFTS], (build) => (build.dropsBits = TAPPED)),
  only(
    'moves',
    'pi is inverted',
    ['pi'],
    [say.INVERTED],
    (build) => (build.sources = inverted(build.sources)),
  ),
  common.typo("pi's table", ['pi'], RING, multiples(12), (build) => build.sources),
  common.stuckBit(STEPS, RING),
  only('wire', 'chi lacks its NOT', ['chi'], [say.NO_NOT], (build) => (build.product = (b, c) => b & c)),
  only('wire', 'the NOT on the other operand', ['chi'], [say.OTHER_OPERAND], (build) => {
    build.product = (b, c) => b & (c ^ 1);
  }),
  common.leftOut(STEPS),
  common.swappedSteps(range(3).map((index) => [STEPS[index], STEPS[index + 1]])),
  ...['chi', 'theta', 'pi'].map((step): Own =>
    only('work', `${step} in place`, [step], [say.IN_PLACE], (build) => build.inPlace.push(step)),
  ),
];

export const SUBTERRANEAN: Cipher<SubterraneanBuild> = {
  id: 'subterranean',
  inputBits: RING,
  keyBytes: 0,
  families,
  drawParams: () => ({}),
  rightBuild,
  operations: (build) =>
    range(ROUNDS).flatMap((index) =>
      STEPS.map((step) => ({
        round: index + 1,
        step,
        apply: (state) => onBits(state, (bits) => applyStep(build, step, bits)),
      })),
    ),
};
