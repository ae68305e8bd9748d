import { expect } from '@playwright/test';
import { accessibilityProblems, button, caption, expectAt, figure, test } from './site.ts';

const original = (page) => page.getByRole('region', { name: 'The original design' });
const openPanel = async (page) => {
  await page.getByRole('button', { name: /^What if/ }).click();
  return page.getByRole('dialog', { name: 'What if' });
};

test('skipping a step draws the original beside the variant, until it is hidden', async ({ page, open }) => {
  await open('#/v1/step/xoodoo?flip=input:0&at=1.rho-west');
  const panel = await openPanel(page);
  await panel.getByLabel('Skip θ theta').check();
  await expect(figure(page)).toContainText('Altered: no theta');
  await expect(figure(page)).toContainText('1 differing bit after 1.rho-west');
  await expect(original(page)).toContainText('7 differing bits after 1.rho-west');
  expect(await accessibilityProblems(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await button(page, 'Hide the original').click();
  await expect(original(page)).toBeHidden();
  await expect(page).toHaveURL(/original=hide/);
  await openPanel(page);
  await button(page, 'Undo all').click();
  await expect(figure(page)).not.toContainText('Altered');
});

test('impossible edits say why, and a table keeps its text', async ({ page, open }) => {
  await open('#/v1/step/orthros');
  const panel = await openPanel(page);
  await panel.getByLabel('Run backwards').click();
  await expect(panel.getByRole('alert')).toContainText('sum has no inverse');
  await button(page, 'Change sbox').click();
  const sbox = panel.getByRole('textbox', { name: 'sbox' });
  await sbox.fill('0 0 2 4 3 8 6 d 9 a b e f c 7 5');
  await expect(panel).toContainText('Entries 0 and 1 of sbox are both 0');
  await expect(sbox).toHaveValue(/^0 0 2/);
  await sbox.fill('0 1 2 4 3 8 6 d 9 a b e f c 7 5');
  await expect(panel).toContainText('Read as hex');
  await expect(figure(page)).toContainText('Altered: sbox edited');
  await button(page, 'Back to the published table').click();
  await expect(page).not.toHaveURL(/sbox/);
});

test('a fault from the inspector replaces the flips, and Back restores them', async ({ page, open }) => {
  await open('#/v1/step/xoodoo?flip=input:0&at=1.rho-east');
  await button(page, 'Flip it here').click();
  await expectAt(page, '1.rho-east-fault');
  await expect(page.getByRole('table', { name: 'Equation' })).toContainText(/faulty\s*sound/);
  await page.keyboard.press('ArrowRight');
  await expect(caption(page)).toContainText('1 differing bit to 7');
  await page.goBack();
  await expect(page).toHaveURL(/flip=input:0&at=1.rho-east$/);
});
