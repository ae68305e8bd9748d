/** Takes the README's picture from the built site. */
import { withSite } from './with-site.ts';

await withSite(async (browser, url) => {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, reducedMotion: 'reduce' });
  await page.goto(url);
  await page.getByRole('button', { name: 'Step forward' }).click();
  await page.waitForLoadState('networkidle');
  await page.screenshot({ path: 'docs/step-view.png' });
});
