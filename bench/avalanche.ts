/** Avalanche statistics: speed against plain native C, scaling to two workers, and peak memory. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { avalanche } from '../src/index.ts';
import { millions, verdict } from './figures.ts';

const PLAIN = 'build/avalanche_plain';
const PLAIN_SAMPLES = 4096;
const TRIES = 3;
/** Each timed run is sized to last about this long, so that starting workers is a small share of it. */
const RUN_SECONDS = 5;
const NEEDED = { ratio: 4, scaling: 1.7, megabytes: 200 };
const GOAL_RATIO = 10;
/** More than this between a short and a long run is growth, not the collector's timing. */
const GROWTH_MEGABYTES = 20;

function plainRate(): number {
  const output = execFileSync(PLAIN, [String(PLAIN_SAMPLES)], { encoding: 'utf8' });
  return Number(/pairs_per_cpu_second=(\d+)/.exec(output)?.[1]);
}

/**
 * (Sample, flipped bit) pairs a second by the wall clock, from the call, which starts the workers: until the last
 * count is in, and until the histogram and the report are done too.
 */
async function ratesOf(
  primitive: string,
  samples: number,
  threads: number,
): Promise<{ counting: number; whole: number }> {
  const start = performance.now();
  let counted = start;
  const { bits } = await avalanche({
    primitive,
    samples,
    threads,
    onProgress: () => (counted = performance.now()),
  });
  const rateUntil = (end: number): number => (1000 * samples * bits) / (end - start);
  return { counting: rateUntil(counted), whole: rateUntil(performance.now()) };
}

const rateOf = async (...run: Parameters<typeof ratesOf>): Promise<number> =>
  (await ratesOf(...run)).counting;

/** Of the whole process, workers included. */
function peakMegabytes(samples: number): number {
  const hook = 'process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
  const command = ['lib/cli/main.js', 'avalanche', 'xoodoo', '--threads=2', `--samples=${samples}`, '--json'];
  const { status, stderr } = spawnSync(
    process.execPath,
    [`--import=data:text/javascript,${hook}`, ...command],
    {
      encoding: 'utf8',
    },
  );
  if (status !== 0) throw new Error(stderr);
  return (Number(stderr) * 1024) / 1e6;
}

export async function benchAvalanche(): Promise<void> {
  mkdirSync('build', { recursive: true });
  execFileSync('gcc', ['-O3', '-march=native', 'bench/avalanche_plain.c', '-o', PLAIN]);

  const roughRate = await rateOf('xoodoo', 2 ** 15, 1);
  const samples = 2048 * Math.ceil((RUN_SECONDS * roughRate) / 384 / 2048);
  let [plain, one, oneWhole, two] = [0, 0, 0, 0];
  for (let attempt = 0; attempt < TRIES; attempt++) {
    plain = Math.max(plain, plainRate());
    const { counting, whole } = await ratesOf('xoodoo', samples, 1);
    [one, oneWhole] = [Math.max(one, counting), Math.max(oneWhole, whole)];
    two = Math.max(two, await rateOf('xoodoo', 2 * samples, 2));
  }
  console.log(
    `\nAvalanche of Xoodoo[12]: 384 flips, 12 rounds, ${samples} samples a worker, best of ${TRIES}`,
  );
  console.log(`  plain C       ${millions(plain)}`);
  console.log(
    `  one worker    ${millions(one)}, ${(one / plain).toFixed(2)} × plain C` +
      ` (needed ${NEEDED.ratio}: ${verdict(one / plain >= NEEDED.ratio)}; goal ${GOAL_RATIO})`,
  );
  console.log(`  with report   ${millions(oneWhole)}, ${(oneWhole / plain).toFixed(2)} × plain C`);
  console.log(
    `  two workers   ${millions(two)}, ${(two / one).toFixed(2)} × one` +
      ` (needed ${NEEDED.scaling}: ${verdict(two / one >= NEEDED.scaling)})`,
  );

  console.log('The others, with every input flip and their standard rounds, on one worker');
  for (const primitive of ['subterranean', 'saturnin', 'orthros', 'aes'])
    console.log(`  ${primitive.padEnd(14)}${millions(await rateOf(primitive, 2 ** 15, 1))}`);

  const counts = [Math.round(samples / 4), 4 * samples];
  const [short, long] = counts.map(peakMegabytes);
  console.log('Peak memory of the CLI with two workers');
  console.log(`  ${short.toFixed(0)} MB at ${counts[0]} samples, ${long.toFixed(0)} MB at ${counts[1]}`);
  console.log(
    `  under ${NEEDED.megabytes} MB: ${verdict(Math.max(short, long) < NEEDED.megabytes)};` +
      ` not growing: ${verdict(long - short < GROWTH_MEGABYTES)}`,
  );
}
