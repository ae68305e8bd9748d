import { expect } from '@playwright/test';
import { accessibilityProblems, button, expectAt, figure, pageWidth, test } from './site.ts';

test('a term is defined, and a design described, by keyboard and on a phone', async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open();
  await button(page, 'Why').click();
  await button(page, 'lanes').press('Enter');
  await expect(page.getByRole('dialog')).toContainText('The 32 bits that share x and y');
  expect(await accessibilityProblems(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await button(page, 'About Xoodoo').click();
  const panel = page.getByRole('dialog', { name: 'About Xoodoo' });
  await expect(panel).toContainText('3 rounds (at chi of round 3)');
  await expect(panel.getByRole('link')).toHaveAttribute('href', '#/v1/lesson/xoodoo');
  expect(await accessibilityProblems(page)).toEqual([]);
  expect(await panel.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
  expect(await pageWidth(page)).toBe(360);
});

test('a screen reader hears a step once, the selected bit, and only the end of play', async ({
  page,
  open,
}) => {
  await open();
  const live = page.locator('.spoken [aria-live]');
  const heard = await live.evaluateHandle((element) => {
    const texts = [];
    const observer = new MutationObserver(() => texts.push(element.textContent));
    observer.observe(element, { subtree: true, childList: true, characterData: true });
    return texts;
  });
  await expect(page.getByRole('table', { name: 'The state at input' })).toMatchAriaSnapshot(`
    - rowgroup:
      - row:
        - columnheader "x 0"
    - rowgroup:
      - row:
        - rowheader "plane 1"
        - cell "1 3 1 2 1 1 1 0"
        - 'cell "1 7 1 6 1 5 1 4; differs in bit x 1, y 1, z 5; flipped: 1 7 1 6 1 5 3 4"'
  `);
  await page.keyboard.press('PageDown');
  await expect(live).toHaveText('Round 1 of 12 · step 1 of 5: theta spread 1 differing bit to 7.');
  await figure(page).getByRole('application').press('ArrowRight');
  await expect(live).toHaveText(/^Selected bit x \d, y \d, z \d+: [01], differs\.$/);
  await expect(page.getByRole('cell', { name: 'holds the selected bit' })).toHaveCount(1);
  await page.keyboard.press('Space');
  await expectAt(page, '1.iota');
  await page.keyboard.press('Space');
  await expect(live).toContainText('Round 1 of 12');
  expect(await heard.jsonValue()).toHaveLength(3);
});

test('with forced colours, a moving figure keeps its own', async ({ page, open }) => {
  await page.emulateMedia({ forcedColors: 'active' });
  await open();
  await page.keyboard.press('PageDown');
  const orangePixels = (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > 150 && data[at + 2] < 30).length;
  };
  await expect.poll(() => figure(page).locator('canvas').evaluate(orangePixels)).toBeGreaterThan(50);
});
