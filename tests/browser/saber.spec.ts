import { expect } from '@playwright/test';
import { figure as drawFigure, saber } from '../../src/index.ts';
import {
  accessibilityProblems,
  button,
  caption,
  expectAt,
  figure,
  pageWidth,
  savedBy,
  test,
  word,
} from './site.ts';

const SABER = '#/v1/saber/saber';
const equation = (page) => page.getByRole('table', { name: 'Equation' });

test("Saber loads only when opened, and each step shows the library's stage", async ({ page, open }) => {
  const fetched = () =>
    page.evaluate(
      () => performance.getEntriesByType('resource').filter(({ name }) => /saber/i.test(name)).length,
    );
  await open();
  await expectAt(page, 'input');
  expect(await fetched()).toBe(0);
  await page.getByRole('link', { name: 'Saber', exact: true }).click();
  await expect(caption(page)).toContainText('Two parties');
  expect(await fetched()).toBeGreaterThan(0);

  const { stages, pk, sk, ct } = await saber({ set: 'saber' });
  const stagesOf = (name) => stages[name].map(({ stage, bytes }) => [`${name}.${stage}`, bytes]);
  const scenes = [
    ...stagesOf('keygen').toSpliced(5, 0, ['keygen.pack-public-key', pk]),
    ['keygen.pack-secret-key', sk],
    ...stagesOf('encapsulate').toSpliced(10, 0, ['encapsulate.pack-ciphertext', ct]),
    ...stagesOf('decapsulate'),
  ];
  for (const [at, bytes] of scenes) {
    await page.keyboard.press('PageDown');
    await expectAt(page, at);
    await expect(figure(page)).toHaveAttribute('data-state', bytes);
  }
  await button(page, 'Step forward').click();
  await expect(caption(page)).toHaveText('Both hold the same key, after 2,080 public bytes');
  expect(await accessibilityProblems(page)).toEqual([]);
});

test('a coefficient is selected by keyboard, and followed back to the sum that made it', async ({
  page,
  open,
}) => {
  await open(`${SABER}?at=keygen.round-vector&select=1`);
  await page.getByRole('application').press('ArrowLeft');
  await expect(equation(page)).toContainText('297');
  await equation(page).getByRole('button').first().click();
  await expect(page).toHaveURL(/at=keygen.matrix-product&select=0/);
  await expect(equation(page)).toContainText('255 wrapped');
  await expect(equation(page)).toContainText('2374');
  expect(await accessibilityProblems(page)).toEqual([]);
  await page.getByText('Every term').click();
  await expect(page.getByRole('table', { name: 'Every term' }).locator('tbody tr')).toHaveCount(768);
  await page.goBack();
  await expectAt(page, 'keygen.round-vector');
});

test('a flipped bit is rejected, and a key of the wrong length names its set', async ({ page, open }) => {
  await open(`${SABER}?at=output`);
  await word(page, 'Choose the flipped bits').click();
  await button(page, 'Flip bit 0').click();
  await expect(caption(page)).toHaveText('Rejected, so the two keys are unrelated');
  await expect(figure(page)).toHaveAttribute('data-state', /^3158eaa761fd6c5e/);
  await page.keyboard.press('Escape');

  await word(page, 'Seeds and keys').click();
  await page.getByText('Your own keys or ciphertext').click();
  await page.getByLabel('Secret key', { exact: true }).fill('00'.repeat(1568));
  await expect(page.getByText("the length of LightSaber's secret key")).toBeVisible();
  await expect(page.getByLabel('Secret key', { exact: true })).toHaveValue('00'.repeat(1568));
});

test('a damaged link names its part', async ({ page, open }) => {
  await open(`${SABER}?at=keygen.compress`);
  await expect(page.locator('main')).toContainText('no stage');
  await expect(page.locator('main')).toContainText('keygen.round-vector');
});

test('the saved figure is the one that the library draws', async ({ page, open }) => {
  await open(`${SABER}?at=decapsulate.decode`);
  await button(page, 'Other ways to save: This stage').click();
  const { text } = await savedBy(button(page, 'This stage as SVG'));
  expect(text).toBe((await drawFigure({ link: page.url() })).text);
});

test('while presenting, Escape clears the selection before it leaves', async ({ page, open }) => {
  await open(`${SABER}?at=keygen.round-vector&select=1&display=present`);
  await expectAt(page, 'keygen.round-vector');
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(/at=keygen.round-vector&display=present/);
  await page.keyboard.press('Escape');
  await expect(page).not.toHaveURL(/display/);
});

test('on a phone, in the dark, nothing is wider than the screen', async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await open('#/v1/saber/firesaber?at=keygen.sample-secret&flip=ct:9&et=2');
  await button(page, 'Step forward: product').click();
  await expectAt(page, 'keygen.matrix-product');
  await expect(page.getByText('Altered: et = 2')).toBeVisible();
  expect(await pageWidth(page)).toBe(360);
  expect(await accessibilityProblems(page)).toEqual([]);
});
