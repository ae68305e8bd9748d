/** What it costs to be a design file: Xoodoo written as one, against the built-in Xoodoo. */
import { avalanche } from '../src/index.ts';
import { cpuTimed, millions, verdict } from './figures.ts';

const SAMPLES = 2 ** 14;
/** Many short tries, since a shared machine changes speed within seconds. */
const TRIES = 16;
const NEEDED = 0.9;

/** (Sample, flipped bit) pairs for each second of processor time, from the call to the report, on one worker. */
async function rateOf(primitive: string): Promise<number> {
  const [{ bits }, seconds] = await cpuTimed(() => avalanche({ primitive, samples: SAMPLES, threads: 1 }));
  return (SAMPLES * bits) / seconds;
}

export async function benchOwnDesign(): Promise<void> {
  let [builtIn, own] = [0, 0];
  for (let attempt = 0; attempt < TRIES; attempt++) {
    builtIn = Math.max(builtIn, await rateOf('xoodoo'));
    own = Math.max(own, await rateOf('xoodoo-file'));
  }
  const ratio = own / builtIn;
  console.log(`\nAvalanche of Xoodoo[12] as a design file: ${SAMPLES} samples, in turn, best of ${TRIES}`);
  console.log(`  built in      ${millions(builtIn)}`);
  console.log(
    `  design file   ${millions(own)}, ${ratio.toFixed(2)} × built in` +
      ` (needed ${NEEDED}: ${verdict(ratio >= NEEDED)})`,
  );
}
