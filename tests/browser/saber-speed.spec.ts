import { expect } from '@playwright/test';
import { accessibilityProblems, button, caption, test } from './site.ts';

const LINK = '#/v1/saber/saber?panel=speed';
const table = (page) => page.getByRole('table', { name: 'The methods compared' });

test('each method is drawn and checked, and the link keeps the choices', async ({ page, open }) => {
  await open(LINK);
  await expect(caption(page)).toContainText('589,824 multiplications, where 145,152');
  await expect(page.getByText('None of this code resists side channels')).toBeVisible();
  await expect(page.getByText(/✓ Each method equals .* all 768 coefficients, .* all 3,072/)).toBeVisible();
  await expect(table(page).getByRole('row', { name: /^Toom-Cook 145,152/ })).toBeVisible();
  await page.keyboard.press('PageDown');
  await expect(caption(page)).toContainText('Karatsuba needs only 32%');
  await page.keyboard.press('ArrowLeft');
  await page.getByRole('slider', { name: 'Coefficient' }).press('Home');
  await expect(page.getByRole('img', { name: /coefficient 0: .*7996 ×, −1/ })).toBeVisible();
  await button(page, 'Lazy interpolation').click();
  await expect(caption(page)).toContainText('3 interpolations, not 9');
  await expect(page).toHaveURL(/method=lazy&select=0/);
  await button(page, 'Four at once').click();
  await expect(page.getByText('✓ All four matrices and secrets')).toBeVisible();
  expect(await accessibilityProblems(page)).toEqual([]);

  await page.setViewportSize({ width: 360, height: 740 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const saving = page.waitForEvent('download');
  await button(page, 'Save PNG: Four at once').click();
  expect((await saving).suggestedFilename()).toContain('saber-speed-batched');
});

test('the timing can be stopped, gives ratios, and goes when the exchange changes', async ({
  page,
  open,
}) => {
  await open(LINK);
  await button(page, 'Time them in this browser').click();
  await button(page, 'Stop').click();
  await button(page, 'Time them in this browser').click();
  await expect(table(page).getByText(/^\d+\.\d\d×$/)).toHaveCount(5, { timeout: 25_000 });
  await expect(page.getByText(/Here schoolbook takes [\d.,]+ µs/)).toBeVisible();
  await open('#/v1/saber/firesaber?panel=speed');
  await expect(caption(page)).toContainText('1,048,576');
  await expect(table(page).getByText('×')).toHaveCount(0);
});

test('an unknown method is named as the damage in a link', async ({ page, open }) => {
  await open(`${LINK}&method=ntt`);
  await expect(caption(page)).toContainText('The method part of this link');
});
