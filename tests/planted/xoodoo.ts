/** Xoodoo on twelve 32-bit lanes. */
import { family, modulo, only, range, type Build, type Cipher, type Family } from './cipher.ts';
import * as common from './common-mistakes.ts';
import * as say from './wording.ts';

type Shift = [x: number, z: number];
type Moving = 'theta' | 'rho-west' | 'rho-east';

interface XoodooBuild extends Build {
  /** Theta's two shifts of the parity, and each plane's shift in the rho steps. */
  shifts: Record<Moving, Shift[]>;
  dropsBits: string[];
  inPlace: string[];
  constants: number[];
  constantLane: number;
  product: (next: number, afterNext: number) => number;
}

const MOVING: Moving[] = ['theta', 'rho-west', 'rho-east'];
const STEPS = ['theta', 'rho-west', 'iota', 'chi', 'rho-east'];

function constantBefore(roundsLeft: number): number {
  return [9, 13, 15, 14, 11, 12, 10][modulo(roundsLeft, 7)] << [1, 5, 4, 6, 2, 3][modulo(roundsLeft, 6)];
}

const constantsOf = (count: number): number[] => range(count).map((i) => constantBefore(count - 1 - i));

function rightBuild({ n = 12 }): XoodooBuild {
  const shifts = (x: number[], z: number[]): Shift[] => x.map((each, index) => [each, z[index]]);
  return {
    rewrites: [],
    shifts: {
      theta: shifts([1, 1], [5, 14]),
      'rho-west': shifts([0, 1, 0], [0, 0, 11]),
      'rho-east': shifts([0, 0, 2], [0, 1, 8]),
    },
    dropsBits: [],
    inPlace: [],
    constants: constantsOf(n),
    constantLane: 0,
    product: (next, afterNext) => ~next & afterNext,
  };
}

function applyStep(build: XoodooBuild, step: string, constant: number, a: Uint32Array): void {
  const old = build.inPlace.includes(step) ? a : a.slice();
  const rotate = (lane: number, z: number): number =>
    build.dropsBits.includes(step) ? lane << z : (lane << z) | (lane >>> (32 - z));
  if (step === 'theta') {
    const parity = (x: number): number => old[x] ^ old[x + 4] ^ old[x + 8];
    for (let x = 0; x < 4; x++) {
      const [first, second] = build.shifts.theta.map(([t, z]) => rotate(parity(modulo(x - t, 4)), z));
      for (let y = 0; y < 3; y++) a[x + 4 * y] ^= first ^ second;
    }
  } else if (step === 'rho-west' || step === 'rho-east') {
    build.shifts[step].forEach(([t, z], y) => {
      for (let x = 0; x < 4; x++) a[x + 4 * y] = rotate(old[modulo(x - t, 4) + 4 * y], z);
    });
  } else if (step === 'iota') {
    a[build.constantLane] ^= constant;
  } else {
    for (let i = 0; i < 12; i++) a[i] ^= build.product(old[(i + 4) % 12], old[(i + 8) % 12]);
  }
}

function onLanes(state: Uint8Array, work: (lanes: Uint32Array) => void): Uint8Array {
  const bytes = Buffer.from(state);
  const lanes = Uint32Array.from(range(12), (i) => bytes.readUInt32LE(4 * i));
  work(lanes);
  lanes.forEach((lane, i) => bytes.writeUInt32LE(lane, 4 * i));
  return Uint8Array.from(bytes);
}

const SIZES = [4, 32];

function reverse(build: XoodooBuild, steps: readonly Moving[], axes: readonly number[]): void {
  for (const shift of steps.flatMap((step) => build.shifts[step]))
    for (const axis of axes) shift[axis] = modulo(-shift[axis], SIZES[axis]);
}

function wrongAmount(axis: number): Family<XoodooBuild> {
  return family('moves', `one amount along ${'xz'[axis]}`, (random) => {
    const step = random.pick(MOVING);
    const index = random.below(2) + (step === 'theta' ? 0 : 1);
    const right = rightBuild({}).shifts[step][index][axis];
    const wrong = random.otherThan(right, SIZES[axis]);
    const named = [say.amount(wrong, SIZES[axis])];
    if (wrong + right === SIZES[axis]) named.push(say.WRONG_WAY);
    if (wrong === 0) named.push(say.LEFT_OUT, /does not/);
    return {
      what: `shift ${index} of ${step} goes ${wrong} along ${'xz'[axis]}, not ${right}`,
      steps: [step],
      words: [say.either(...named)],
      plant: (build) => (build.shifts[step][index][axis] = wrong),
    };
  });
}

function inOneStep(
  kind: Family['kind'],
  name: string,
  steps: readonly Moving[],
  words: RegExp,
  plant: (build: XoodooBuild, step: Moving) => void,
): Family<XoodooBuild> {
  return family(kind, name, (random) => {
    const step = random.pick(steps);
    return { what: `${step}: ${name}`, steps: [step], words: [words], plant: (build) => plant(build, step) };
  });
}

const inIota = (kind: Family['kind'], what: string, words: RegExp, change: (right: number[]) => number[]) =>
  only<XoodooBuild>(kind, what, ['iota'], [words], (build) => (build.constants = change(build.constants)));

const RHO: Moving[] = ['rho-west', 'rho-east'];

const families: Family<XoodooBuild>[] = [
  ...common.misloaded('input', [
    common.bytesInWords(4),
    common.wordsReversed(4),
    common.ALL_BYTES,
    common.BITS_IN_BYTES,
    common.transposed(4, 3),
  ]),
  inIota('order', 'big-endian constants', say.BYTE_ORDER, (right) =>
    right.map((each) => ((each & 0xff) << 24) | ((each >> 8) << 16)),
  ),
  inIota('order', 'constants with their bits reversed', say.BIT_ORDER, (right) =>
    right.map((each) => common.reversedBits(each, 32)),
  ),
  inIota('constants', 'the first constants for the last', /\bfirst\b/i, ({ length }) =>
    constantsOf(12).slice(0, length),
  ),
  inIota('constants', 'constants in reverse', /revers|backwards|last to first/i, (right) =>
    right.toReversed(),
  ),
  inIota(
    'constants',
    'one constant for all rounds',
    /\bsame\b|every (round|time)|all rounds|never/i,
    (right) => right.map(() => right[0]),
  ),
  inIota('constants', "the next round's constant", say.OFF_BY_ONE, (right) => [...right.slice(1), 0]),
  inIota('constants', "the previous round's constant", say.OFF_BY_ONE, ({ length }) =>
    constantsOf(length + 1).slice(0, length),
  ),
  only('constants', 'Xoodoo[n - 1]', ['iota', null], [say.either(say.ROUND_COUNT, say.OFF_BY_ONE)], (build) =>
    build.constants.shift(),
  ),
  common.leftOut(['iota'], 'constants'),
  family('constants', 'the constant in another lane', (random) => {
    const lane = random.pick([3, 4, 8, 11]);
    return {
      what: `the constant goes into lane ${lane}`,
      steps: ['iota'],
      words: [/lane|word/i],
      plant: (build) => (build.constantLane = lane),
    };
  }),
  wrongAmount(0),
  wrongAmount(1),
  inOneStep('moves', 'lanes rotated right', MOVING, say.WRONG_WAY, (build, step) =>
    reverse(build, [step], [1]),
  ),
  inOneStep(
    'moves',
    'x reversed',
    ['theta', 'rho-west'],
    say.either(say.WRONG_WAY, say.number(3)),
    (build, step) => reverse(build, [step], [0]),
  ),
  only('moves', 'every lane rotated right', [null], [say.WRONG_WAY], (build) => reverse(build, MOVING, [1])),
  only('moves', 'x reversed everywhere', [null], [say.WRONG_WAY], (build) => reverse(build, MOVING, [0])),
  only('moves', 'x and z reversed everywhere', [null], [say.WRONG_WAY], (build) =>
    reverse(build, MOVING, [0, 1]),
  ),
  inOneStep('moves', "planes 1 and 2 take each other's shifts", RHO, /plane/i, ({ shifts }, step) => {
    shifts[step] = [0, 2, 1].map((y) => shifts[step][y]);
  }),
  inOneStep('moves', 'planes 0 and 1 are shifted, not 1 and 2', RHO, /plane/i, ({ shifts }, step) => {
    shifts[step] = [1, 2, 0].map((y) => shifts[step][y]);
  }),
  inOneStep('moves', 'shift for rotate', MOVING, say.SHIFTS, (build, step) => build.dropsBits.push(step)),
  only('moves', 'shift for rotate everywhere', [null], [say.SHIFTS], (build) => (build.dropsBits = MOVING)),
  only('moves', 'the rho steps swapped', [...RHO, null], [/west/, /east/, say.SWAPPED], ({ shifts }) => {
    [shifts['rho-west'], shifts['rho-east']] = [shifts['rho-east'], shifts['rho-west']];
  }),
  family('typo', 'a typo in the constants', (random, { n = 12 }) => {
    const index = random.below(n);
    const [error, place] = [1 + random.below(15), 4 * random.below(3)];
    const wrong = constantsOf(n)[index] ^ (error << place);
    return {
      what: `the constant of round ${index + 1} is ${wrong.toString(16)}`,
      steps: ['iota'],
      words: [say.number(index + 1), say.number(wrong, (wrong >> place) & 15)],
      plant: (build) => (build.constants[index] = wrong),
    };
  }),
  common.stuckBit(STEPS, 384),
  only('wire', 'chi lacks its NOT', ['chi'], [say.NO_NOT], (build) => (build.product = (b, c) => b & c)),
  only('wire', 'the NOT on the other operand', ['chi'], [say.OTHER_OPERAND], (build) => {
    build.product = (b, c) => b & ~c;
  }),
  common.leftOut(STEPS),
  common.swappedSteps(range(4).map((index) => [STEPS[index], STEPS[index + 1]])),
  inOneStep('work', 'done in place', MOVING, say.IN_PLACE, (build, step) => build.inPlace.push(step)),
];

export const XOODOO: Cipher<XoodooBuild> = {
  id: 'xoodoo',
  inputBits: 384,
  keyBytes: 0,
  families,
  drawParams: (random) => ({ n: random.pick([12, 12, 6]) }),
  rightBuild,
  operations: (build) =>
    build.constants.flatMap((constant, index) =>
      STEPS.map((step) => ({
        round: index + 1,
        step,
        apply: (state) => onLanes(state, (lanes) => applyStep(build, step, constant, lanes)),
      })),
    ),
};
