import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diagnoseSaber } from '../../src/api/diagnose-saber.ts';
import { diagnoseText } from '../../src/saber/debug/diagnose.ts';
import { examplesOf } from '../../src/saber/debug/examples.ts';
import { loadSaber } from '../../src/saber/engine.ts';
import { makeSetup } from '../../src/saber/setup.ts';
import { FORMS, hex, plainSaber, recordOf, SEEDS } from './saber-debug-support.ts';

const diagnose = (log, options = {}) => diagnoseSaber({ set: 'saber', log, ...options });
const idsOf = ({ causes }) => causes.map(({ id }) => id);
const right = plainSaber('saber', SEEDS[0], [], true);
const lines = (run, names) =>
  names
    .split(' ')
    .map((name) => `${name} = ${Array.isArray(run[name]) ? run[name].join(' ') : hex(run[name])}\n`)
    .join('');

test('the plain Saber gives the published keys', () => {
  expect(hex(right.ss)).toBe('156533536c8435f82cc36fc1ef9528dedc49223dda0091617dc1acaf6058d1ca');
  expect(hex(right.decapsulated)).toBe('3158eaa761fd6c5e856158b461d03e1dc665581adde80a64de9a2390eb8e39fb');
});

/** The first wrong place in a record, and in a log if that shows it. */
const [RHO, S, U, B] = ['hash-seed', 'sample-secret', 'matrix-product', 'round-vector'].map(
  (stage) => `keygen.${stage}`,
);
const PLANTED = {
  'counts-late': [RHO, RHO],
  'one-read': [S, S],
  'read-order-1023': [RHO, RHO],
  'shake256-used': [RHO, RHO],
  'seed-a-unhashed': [RHO, RHO],
  'seed-s-hashed': [S, S],
  'secret-negated': [S, S],
  'secret-mod-p': [S, S],
  'secret-as-byte': [S, S],
  'mu-of-firesaber': [S, S],
  'stored-mod-p': ['keygen.pack-secret-key'],
  'stored-with-sign-bit': ['keygen.pack-secret-key'],
  'z-hashed': ['keygen.pack-secret-key'],
  'packed-high-first': [S],
  'keygen-untransposed': [B, U],
  'both-transposed': [B, U],
  'wrap-added': [B, U],
  'rounding-without-h1': [B, B],
  'sha3-old-padding': ['keygen.hash-public-key', 'keygen.hash-public-key'],
  'coins-unhashed': ['encapsulate.round-vector', 'encapsulate.hash-coins'],
  'coins-inputs-swapped': ['encapsulate.round-vector', 'encapsulate.derive-coins'],
  'halves-swapped': ['encapsulate.round-vector', 'encapsulate.sample-secret'],
  'encryption-transposed': ['encapsulate.round-vector', 'encapsulate.matrix-product'],
  'message-without-h1': ['encapsulate.compress', 'encapsulate.add-message'],
  'ciphertext-unhashed': ['encapsulate.derive-key', 'encapsulate.derive-key'],
  'key-inputs-swapped': ['encapsulate.derive-key', 'encapsulate.derive-key'],
};

describe.each(Object.entries(PLANTED).map((entry, turn) => [...entry, turn]))(
  '%s',
  (bug, [inRecord, inLog], turn) => {
    const run = plainSaber('saber', SEEDS[0], [bug]);
    const forms = Object.keys(FORMS).filter((_, at) => inLog && at % 4 === turn % 4);
    test.each([
      ['a record', recordOf(run), inRecord],
      ...forms.map((form) => [form, FORMS[form](run), inLog]),
    ])('is found in %s', async (_, log, at) => {
      const found = await diagnose(log);
      expect([found.firstDifference?.at, [...new Set(idsOf(found))]]).toEqual([at, [bug]]);
    });
  },
);

test.each(['rounding-saturates', 'rounding-spills'])(
  '%s is found in the first record that meets it',
  async (bug) => {
    const [records, rights] = [[bug], []].map((bugs) =>
      SEEDS.slice(0, 6).map((seed, count) => recordOf(plainSaber('lightsaber', seed, bugs), count)),
    );
    const found = await diagnoseSaber({ log: `# LightSaber\n\n${records.join('')}` });
    expect([found.firstDifference.record, idsOf(found)]).toEqual([
      records.findIndex((each, at) => each !== rights[at]),
      [bug],
    ]);
  },
);

test.each([
  ['no-compare', 'decapsulate.derive-key'],
  ['reencryption-hashed', 'decapsulate.derive-key'],
  ['decoding-without-h2', 'decapsulate.subtract-ciphertext'],
])('%s is found in a test of rejection', async (bug, at) => {
  const found = await diagnose(
    lines(plainSaber('saber', SEEDS[0], [bug], true), 'ct received v x decapsulated'),
  );
  expect([found.firstDifference?.at, idsOf(found)]).toEqual([at, [bug]]);
});

test('two mistakes are found together', async () => {
  const found = await diagnoseSaber({
    log: recordOf(plainSaber('firesaber', SEEDS[1], ['wrap-added', 'coins-unhashed']), 1),
  });
  expect(found.causes.map(({ id, explanation }) => [id, explanation])).toEqual([
    ['wrap-added', 1],
    ['coins-unhashed', 1],
  ]);
});

describe('a right text is never blamed', () => {
  const [own, third] = [Buffer.alloc(48, 7), SEEDS[3]].map((seed) => plainSaber('saber', seed));
  test.each(Object.keys(FORMS))('%s', async (form) => {
    const found = await diagnose(FORMS[form](third));
    expect([found.verdict, found.values.filter(({ standing }) => standing !== 'right')]).toEqual([
      'match',
      [],
    ]);
  });

  test.each(
    Object.entries({
      'its own seed': lines(own, 'seed s b ct ss'),
      'its own strings': lines(own, 'seedA seedS coins s b sp ct ss'),
      'seed_A after its hash': lines({ ...own, seedA: own.rho }, 'seedA seedS A b'),
      'a key and a ciphertext alone': lines(own, 'sk ct ss'),
      'a rejection': lines({ ...right, ct: right.received, ss: right.decapsulated }, 'sk ct ss'),
      'one record after another': lines(right, 's pk') + lines(plainSaber('saber', SEEDS[1]), 's pk'),
      'a second exchange with no seed': lines(right, 'pk ss') + lines(own, 'pk ss'),
      'a name used for something else': lines({ ...right, s: own.u }, 's b'),
      'one coefficient to a line': right.s.map((each, k) => `s[${k >> 8}][${k % 256}] = ${each}`).join('\n'),
    }),
  )('%s', async (_, log) => expect((await diagnose(log)).verdict).toBe('match'));

  test('with a seed that is not known, nothing is checked', () =>
    expect(diagnose(lines(own, 's b'))).rejects.toThrow(/Nothing could be checked/));

  test('a file says how to test rejection', async () => {
    const found = await diagnose(recordOf(right), { strict: true });
    expect([found.verdict, found.notes.join()]).toEqual([
      'match',
      expect.stringContaining(hex(right.decapsulated)),
    ]);
  });

  test('but a strict check wants all of it', async () =>
    expect((await diagnose(lines(right, 's b'), { strict: true })).verdict).toBe('mismatch'));
});

test('a changed byte is a mismatch with no cause', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom('pk', 'sk', 'ct', 'ss'),
      fc.nat(),
      fc.integer({ min: 1, max: 255 }),
      async (name, at, change) => {
        const bytes = Buffer.from(right[name]);
        bytes[at % bytes.length] ^= change;
        expect(await diagnose(recordOf({ ...right, [name]: bytes }))).toMatchObject({
          verdict: 'mismatch',
          causes: [],
        });
      },
    ),
    { seed: 1, numRuns: 3 },
  ));

test('one wrong coefficient is named, and linked to', async () => {
  const { firstDifference, causes } = await diagnose(
    lines({ ...right, u: right.u.with(300, right.u[300] ^ 64) }, 's u'),
  );
  expect(firstDifference).toMatchObject({
    at: U,
    indices: [300],
    bits: [3906],
    where: 'coefficient 44 of u[1]',
    link: '#/v1/saber/saber?at=keygen.matrix-product&select=300',
  });
  expect(causes).toEqual([]);
});

test('a key of another set is refused by name', () =>
  expect(diagnose(recordOf(right), { set: 'lightsaber' })).rejects.toThrow(
    /has 672 bytes; this has 992, the length of Saber's public key/,
  ));

test('each example has a cause, and so has its excerpt', async () => {
  const [saber, setup] = [await loadSaber(), makeSetup({ set: 'saber' })];
  const examples = examplesOf(saber, setup.set);
  expect(examples).toHaveLength(5);
  for (const { text } of examples) {
    const { diagnosis, excerpt } = diagnoseText(saber, { text, setup });
    const again = diagnoseText(saber, { text: excerpt, setup }).diagnosis;
    expect(diagnosis.causes).not.toEqual([]);
    expect([again.summary.split(' at ')[1], idsOf(again)]).toEqual([
      diagnosis.summary.split(' at ')[1],
      idsOf(diagnosis),
    ]);
  }
});
