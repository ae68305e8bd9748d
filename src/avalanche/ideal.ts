/** What an ideal function, whose every bit flips like a fair coin, would score at a given sample count. */
import { cumsum, range } from 'd3-array';
import { quantileNormal } from 'vega-statistics';

export type Interval = readonly [low: number, high: number];

/** Of every interval and band. */
export const CONFIDENCE = 0.95;
/** The chance that an ideal function fails the strict avalanche or independence test at one point, at most. */
export const FALSE_ALARM = 0.01;

const TAIL = (1 - CONFIDENCE) / 2;
/** Beyond this many samples, a cell's loss of entropy is as good as chi-square. */
const MOST_EXACT_SAMPLES = 2000;

/** The score that a normal variable stays within, in all of so many tries at once. */
export const jointScore = (tries: number, risk = 1 - CONFIDENCE): number => -quantileNormal(risk / 2 / tries);

export function binaryEntropy(p: number): number {
  return p > 0 && p < 1 ? -p * Math.log2(p) - (1 - p) * Math.log2(1 - p) : 0;
}

/** The chance of each number of heads in so many tosses. */
export function fairCoins(tosses: number): Float64Array {
  const logs = cumsum(range(tosses + 1), (heads) =>
    heads === 0 ? -tosses * Math.LN2 : Math.log((tosses - heads + 1) / heads),
  );
  return logs.map(Math.exp);
}

/** Hoeffding's bound, shared among the cells: no ideal cell strays further from ½. It holds at any sample count. */
export function strictTolerance(samples: number, cells: number): number {
  return Math.sqrt(Math.log((2 * cells) / FALSE_ALARM) / (2 * samples));
}

/** How far one ideal cell's measured entropy falls short of 1. */
function entropyLoss(samples: number): { mean: number; variance: number } {
  const limit = 1 / (2 * samples * Math.LN2);
  if (samples > MOST_EXACT_SAMPLES) return { mean: limit, variance: 2 * limit ** 2 };
  let [mean, square] = [0, 0];
  fairCoins(samples).forEach((chance, heads) => {
    const loss = 1 - binaryEntropy(heads / samples);
    mean += chance * loss;
    square += chance * loss ** 2;
  });
  return { mean, variance: Math.max(0, square - mean ** 2) };
}

export interface Band {
  /** The median. */
  readonly typical: number;
  readonly band: Interval;
}

export type Metric = 'dependence' | 'weight' | 'entropy';
export type Ideal = Readonly<Record<Metric, { readonly worst: Band; readonly mean: Band }>>;

export function idealOf(samples: number, rowCount: number, width: number): Ideal {
  const loss = entropyLoss(samples);
  const unseen = 0.5 ** samples;
  // Each takes the number of cells summed and a standard score, and gives the sum.
  const sums: Record<Metric, (cells: number, score: number) => number> = {
    dependence: (cells, score) =>
      Math.min(cells, Math.round(cells * (1 - unseen) + score * Math.sqrt(cells * unseen * (1 - unseen)))),
    weight: (cells, score) => cells / 2 + score * Math.sqrt(cells / (4 * samples)),
    // The summed loss is taken as a gamma variable, by Wilson and Hilferty's cube root.
    entropy(cells, score) {
      const ninth = loss.variance / (9 * cells * loss.mean ** 2);
      return cells - cells * loss.mean * (1 - ninth - score * Math.sqrt(ninth)) ** 3;
    },
  };
  const bandOf = (quantile: (probability: number) => number): Band => ({
    typical: quantile(0.5),
    band: [quantile(TAIL), quantile(1 - TAIL)],
  });
  const both = (metric: Metric): Ideal[Metric] => ({
    worst: bandOf((p) => sums[metric](width, quantileNormal(1 - (1 - p) ** (1 / rowCount)))),
    mean: bandOf((p) => sums[metric](width * rowCount, quantileNormal(p)) / rowCount),
  });
  return { dependence: both('dependence'), weight: both('weight'), entropy: both('entropy') };
}
