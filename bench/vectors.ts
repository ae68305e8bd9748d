/** The known-answer sets: each computed and checked, in Node and in the page, and a file ten times as long. */
import { withSite } from '../scripts/with-site.ts';
import { alignedRows } from '../src/cli/terminal.ts';
import { check, kat } from '../src/index.ts';
import { SETS } from '../src/vectors/sets.ts';

const TARGET_MS = 500;
const TRIES = 3;
const SCALE = 10;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function best(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < TRIES) times.push(await timed(work));
  return Math.min(...times);
}

const againstTarget = (ms: number): string => `${ms.toFixed(0)} ms (${(ms / TARGET_MS).toFixed(2)})`;

/** From following the link in an open tab to the verdict on screen, with the view's code and worker still to load. */
async function pageTimes(): Promise<string[][]> {
  const rows: string[][] = [];
  await withSite(async (browser, url) => {
    for (const { scheme, primitive } of SETS) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.goto(url, { waitUntil: 'networkidle' });
      const [done, longestTask] = await page.evaluate(async (fragment) => {
        let longest = 0;
        new PerformanceObserver((list) => {
          for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
        }).observe({ type: 'longtask' });
        const start = performance.now();
        location.hash = fragment;
        while (!document.querySelector('.fingerprint'))
          await new Promise((resolve) => setTimeout(resolve, 5));
        return [performance.now() - start, longest];
      }, `#/v1/vectors/${primitive}?set=${scheme}`);
      rows.push([againstTarget(done), longestTask > 0 ? `${longestTask.toFixed(0)} ms` : '< 50 ms']);
      await page.close();
    }
  });
  return rows;
}

export async function benchVectors(): Promise<void> {
  const inPage = await pageTimes();
  const rows = [['set', 'kat', 'check', `${SCALE} × the file`, 'page, first visit', 'longest task']];
  for (const [index, { scheme }] of SETS.entries()) {
    const { text, matchesPublished } = await kat({ scheme });
    const long = text.repeat(SCALE);
    const { passed, records } = await check({ text: long });
    if (!matchesPublished || passed !== records) throw new Error(`${scheme} is wrong`);
    const computing = await best(() => kat({ scheme }));
    const once = await best(() => check({ text }));
    const tenfold = await best(() => check({ text: long }));
    rows.push([
      scheme,
      againstTarget(computing),
      againstTarget(once),
      `${(tenfold / once).toFixed(1)} ×`,
      ...inPage[index],
    ]);
  }
  console.log(`\nKnown-answer sets, best of ${TRIES} in Node; in brackets, as a share of ${TARGET_MS} ms`);
  console.log(alignedRows(rows).join('\n'));
}
