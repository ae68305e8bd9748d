import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diagnoseMode } from '../../src/api/diagnose-mode.ts';
import { diagnose } from '../../src/api/diagnose.ts';
import { toHex } from '../../src/bits.ts';
import { findOrder } from '../../src/diagnosis/orders.ts';
import { FieldError } from '../../src/errors.ts';
import { findPrimitive, makeExperiment } from '../../src/experiment/experiment.ts';
import { entriesOf, NO_ENTRIES, planOf } from '../../src/finding/entries.ts';
import { examplesOf } from '../../src/finding/examples.ts';
import { excerptOf } from '../../src/finding/excerpt.ts';
import { drawPainting } from '../../src/finding/figure.ts';
import { openFinding, viewOfDiagnosis, watch } from '../../src/finding/finding.ts';
import { sumAsDrawn, sumAsLogged } from '../../src/finding/sum.ts';
import { readLink, writeLink } from '../../src/links/link.ts';
import { FROZEN_DEBUG_LINKS, FROZEN_DEBUG_MODE_LINK } from '../frozen-links.ts';
import { counting, engine } from './support.ts';

const xoodoo = findPrimitive(engine, 'xoodoo');
const sample = (name) => readFileSync(`${import.meta.dirname}/../samples/${name}`, 'utf8');
const [{ link: LINK }] = FROZEN_DEBUG_LINKS;

function open(link) {
  const view = readLink(engine, link);
  return view.finding && openFinding(view, view.finding);
}

function refusedField(link) {
  try {
    open(link);
  } catch (error) {
    expect(error).toBeInstanceOf(FieldError);
    return error.field;
  }
}

/** Diagnoses a log, and checks that its link alone gives the same finding. */
async function throughLink(primitive, log, given) {
  const diagnosis = await diagnose({ primitive: primitive.id, log, ...given });
  const finding = open(writeLink(viewOfDiagnosis(makeExperiment(primitive, given), diagnosis)));
  expect(finding?.difference ?? null).toEqual(
    diagnosis.firstDifference && { ...diagnosis.firstDifference, line: 0 },
  );
  const ids = [...new Set(diagnosis.causes.map(({ id }) => id))];
  expect(finding?.explanations.map(({ id, gives }) => [id, gives]) ?? []).toEqual(
    ids.map((id) => [id, true]),
  );
  return { diagnosis, finding };
}

test.each(FROZEN_DEBUG_LINKS)('the frozen link opens whole: $link', ({ link, expected, where, causes }) => {
  const { difference, explanations } = open(link);
  expect(difference).toMatchObject({ expected, where: expect.stringContaining(where) });
  expect(explanations).toMatchObject(
    causes.map((text) => ({ texts: [expect.stringMatching(text)], gives: true })),
  );
  expect(writeLink(readLink(engine, link))).toBe(link);
});

test('the frozen link to a wrong digest fills the fields that diagnose it', async () => {
  const view = readLink(engine, FROZEN_DEBUG_MODE_LINK);
  expect(writeLink(view)).toBe(FROZEN_DEBUG_MODE_LINK);
  const { options } = planOf(engine, xoodoo, entriesOf(view)).request;
  expect(await diagnoseMode({ ...options, log: toHex(view.output) })).toMatchObject({
    blame: 'mode',
    causes: [{ text: expect.stringMatching(/empty/) }],
  });
});

test.each([
  ['found', LINK.replace('ccdb', '')],
  ['found', LINK.replace('ccdb', 'ccdz')],
  ['found', LINK.replace(/&found.*/, '')],
  ['found', LINK.replace(/found=\w+/, `found=${FROZEN_DEBUG_LINKS[0].expected}`)],
  ['at', LINK.replace('1.rho-east', '13.chi')],
  ['at', LINK.replace('&at=1.rho-east', '')],
  ['input', LINK.replace(/input=\w+&/, '')],
  ['input-from', `${LINK}&input-from=guess`],
  ['undriven', `${LINK}&undriven=ff`],
  ['start', `${LINK}&start=2.chi:${counting(48)}`],
  ['cause', `${LINK}&cause=gremlins`],
  ['skip', `${LINK}&skip=chi`],
  ['scheme', '#/v1/debug/xoodoo?scheme=aes-gcm'],
  ['key', '#/v1/debug/xoodoo?scheme=xoodyak-aead&key=00'],
])('a damaged %s is refused by name', (field, link) => expect(refusedField(link)).toBe(field));

test('a link that is damaged anywhere opens or is refused, and never crashes', () => {
  const links = [...FROZEN_DEBUG_LINKS.map(({ link }) => link), FROZEN_DEBUG_MODE_LINK];
  fc.assert(
    fc.property(
      fc.constantFrom(...links),
      fc.nat(),
      fc.nat(6),
      fc.string({ maxLength: 3 }),
      (link, seed, length, text) => {
        const cut = link.length - 1 - (seed % (seed % 2 ? 30 : link.length));
        refusedField(link.slice(0, cut) + text + link.slice(cut + length));
      },
    ),
    { numRuns: 200 },
  );
});

test('a cause that does not give the state in its link is told apart', () => {
  expect(open(`${LINK}&cause=amount:rho-east-z:1:7`).explanations.map(({ gives }) => gives)).toEqual([
    true,
    false,
  ]);
});

test('an empty input is not given, and a zero input is, also in a link', () => {
  const viewOf = (input) => planOf(engine, xoodoo, { ...NO_ENTRIES, bare: { input } }).view;
  expect(writeLink(viewOf(' '))).toBe('#/v1/debug/xoodoo');
  expect(entriesOf(readLink(engine, writeLink(viewOf('00'.repeat(48))))).bare.input).toBe('00'.repeat(48));
  const { request, problems } = planOf(engine, xoodoo, {
    ...NO_ENTRIES,
    bare: { input: '00', rounds: '99' },
  });
  expect([request, Object.keys(problems)]).toEqual([undefined, ['input', 'rounds']]);
});

describe.each(engine.primitives)('$name', (primitive) => {
  test('an example gives its planted bug away, and watching it leads to the logged state', async () => {
    const examples = examplesOf(primitive);
    expect(examples).toHaveLength(6);
    // The forms are the same for all, so the slower designs try one.
    const tried = ['xoodoo', 'aes'].includes(primitive.id) ? examples : [examples[2]];
    for (const { title, text, input, key, mistake } of tried) {
      const { diagnosis, finding } = await throughLink(primitive, text, { input, key });
      expect(diagnosis.verdict, title).toBe(title.includes('no bug') ? 'match' : 'mismatch');
      if (title.includes('undriven')) expect(finding.difference.undriven).toHaveLength(16);
      if (!mistake) continue;
      expect(
        diagnosis.causes.map(({ id }) => id),
        title,
      ).toContain(mistake);
      const states = watch(finding, mistake);
      expect(states).toHaveLength(finding.lab.last + 1);
      expect(states[finding.position].differing).toEqual(finding.difference.bits);
    }
  });

  test('the figure of a difference paints one cell for each wrong bit', () => {
    const differing = new Set([0, 7, primitive.inputBits - 1]);
    const { marks } = drawPainting(
      primitive,
      { differing, tone: 'error', first: 0 },
      { width: 300, height: 240 },
    );
    expect(marks.find(({ paint }) => paint?.fill === 'error').d.match(/M/g)).toHaveLength(3);
  });
});

test('a finding survives its link where the input was recovered, or is not known', async () => {
  const { finding } = await throughLink(xoodoo, sample('xoodoo-steps.txt'), {});
  expect(finding.start.position).toBeGreaterThan(0);
  expect(finding.explanations).toHaveLength(1);
  const key = Buffer.from(counting(16), 'hex').map((byte) => byte + 0x80);
  await throughLink(findPrimitive(engine, 'orthros'), sample('orthros-steps.txt'), { key });
});

test('the hex is stacked in the order of the log, or of the figure', () => {
  const { lab, position, expected, found } = open(LINK);
  const operands = { experiment: lab.experiment, position, upper: expected, lower: found };
  const lastWord = ({ groups }) =>
    ['upper', 'lower', 'difference'].map((row) =>
      groups
        .at(-1)
        .words.at(-1)
        .map((column) => column[row])
        .join(''),
    );
  expect(lastWord(sumAsDrawn(operands))).toEqual(['ede67972', 'dbccf2e5', '362a8b97']);
  expect(lastWord(sumAsLogged(operands, findOrder(xoodoo, 'reversed')))).toEqual([
    '6bc2eb18',
    '6bc2eb18',
    '········',
  ]);
});

test('an excerpt keeps the text round each value, and leaves out a long stretch between two', () => {
  const text = `title\r\na=11 b=22 ok\n${'noise\n'.repeat(1000)}c=33`;
  const states = ['11', '22', '33'].map((value) => ({
    start: text.indexOf(value),
    end: text.indexOf(value) + 2,
  }));
  expect(excerptOf(text, states, 0).map(({ before, value, after }) => [before, value, after])).toEqual([
    ['title\na=', '11', ''],
    [' b=', '22', ' ok'],
    ['…\nnoise\nnoise\nc=', '33', ''],
  ]);
});
