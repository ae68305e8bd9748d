/** Causes that are in no list, planted in a Xoodoo that is written out here. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagnose } from '../../src/index.ts';
import { range } from '../planted/cipher.ts';

const CONSTANTS = [0x58, 0x38, 0x3c0, 0xd0, 0x120, 0x14, 0x60, 0x2c, 0x380, 0xf0, 0x1a0, 0x12];
const LANES = range(12).map((at) => Math.imul(at + 1, 0x9e3779b9));
const INPUT = Buffer.from(Int32Array.from(LANES).buffer).toString('hex');

const turned = (word, by) => (word << by) | (word >>> (32 - by));
const at = (a, x, y) => a[(x & 3) + 4 * (y % 3)];
const RIGHT = {
  theta: (a, x, y) => {
    const parity = at(a, x - 1, 0) ^ at(a, x - 1, 1) ^ at(a, x - 1, 2);
    return at(a, x, y) ^ turned(parity, 5) ^ turned(parity, 14);
  },
  'rho-west': (a, x, y) => [at(a, x, 0), at(a, x - 1, 1), turned(at(a, x, 2), 11)][y],
  iota: (a, x, y, round) => at(a, x, y) ^ (x + y === 0 ? CONSTANTS[round] : 0),
  chi: (a, x, y) => at(a, x, y) ^ (~at(a, x, y + 1) & at(a, x, y + 2)),
  'rho-east': (a, x, y) => [at(a, x, 0), turned(at(a, x, 1), 1), turned(at(a, x - 2, 2), 8)][y],
};

/** A line for each round. `wrong` makes one lane of one step. */
function logOf(step, [wrongX, wrongY], wrong) {
  let lanes = LANES;
  return range(12)
    .map((round) => {
      for (const [id, right] of Object.entries(RIGHT)) {
        const old = lanes;
        lanes = range(12).map((lane) => {
          const [x, y] = [lane & 3, lane >> 2];
          return (id === step && x === wrongX && y === wrongY ? wrong : right)(old, x, y, round);
        });
      }
      return lanes.map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join(' ');
    })
    .join('\n');
}

const diagnosed = (...mistake) => diagnose({ primitive: 'xoodoo', input: INPUT, log: logOf(...mistake) });

test('the Xoodoo here is right', async () => {
  expect((await diagnosed(undefined, [])).verdict).toBe('match');
});

test.each([
  [
    'chi',
    [2, 1],
    (a) => at(a, 2, 1) ^ (~at(a, 1, 0) & at(a, 2, 0)),
    /lane \(2, 1\) is .*~lane \(1, 0\).*should be .*~lane \(2, 2\)/,
  ],
  ['chi', [0, 2], (a) => at(a, 0, 2) ^ (~at(a, 0, 0) | at(a, 0, 1)), /lane \(0, 2\) is /],
  ['chi', [3, 0], (a) => at(a, 3, 0) & (~at(a, 3, 1) & at(a, 3, 2)), /lane \(3, 0\) is \(lane \(3, 0\) & /],
  [
    'rho-east',
    [1, 1],
    (a) => at(a, 1, 1) >>> 31,
    /lane \(1, 1\) is \(lane \(1, 1\) >> 31\); it should be \(lane \(1, 1\) <<< 1\)/,
  ],
  ['theta', [1, 0], (a) => at(a, 1, 0), /lane \(1, 0\)/],
])('a wrong %s in lane %j is told in the words of the design', async (step, lane, wrong, words) => {
  const { causes, firstDifference } = await diagnosed(step, lane, wrong);
  const right = logOf(undefined, []).split('\n');
  const round =
    1 +
    logOf(step, lane, wrong)
      .split('\n')
      .findIndex((line, index) => line !== right[index]);
  expect(firstDifference).toMatchObject({ round, step: 'rho-east' });
  const texts = causes.filter((cause) => cause.step === step).map(({ text }) => text);
  expect(texts).toContainEqual(expect.stringMatching(words));
});

test('any one wrong operand of chi is found from a log of rounds', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat(3),
      fc.nat(2),
      fc.nat(2),
      fc.integer({ min: 1, max: 3 }),
      async (x, y, operand, by) => {
        const read = (a, place) => at(a, x + (place === operand ? by : 0), y + place);
        const { causes } = await diagnosed('chi', [x, y], (a) => read(a, 0) ^ (~read(a, 1) & read(a, 2)));
        expect(causes.map(({ step }) => step)).toContain('chi');
      },
    ),
    { numRuns: 6, seed: 14 },
  );
});

test('a lane of noise gets a place and no cause', async () => {
  const { firstDifference, causes } = await diagnosed('chi', [1, 1], (a) =>
    Math.imul(at(a, 1, 1) ^ at(a, 0, 0), 0x85ebca6b),
  );
  expect([firstDifference.round, causes]).toEqual([1, []]);
});
