/** From a log's listings to one of three verdicts. */
import { group, least, range } from 'd3-array';
import type { Listing } from '../logs/printed.ts';
import { account, asOneRound, bestAccount, gapOf, learnedOrders, rightCount } from './acquit.ts';
import { supportBits } from './alignments.ts';
import { convict, type Conviction } from './convict.ts';
import { FOOTHOLDS, type Accounted, type Judgement, type Mismatch } from './judgement.ts';
import type { Lab } from './lab.ts';
import { Log } from './log.ts';
import { longerKeyIn } from './other-premises.ts';
import type { Premises } from './premises.ts';
import { wrongRoundKeyIn } from './round-keys.ts';

const MAX_FAMILIES = 6;
const MAX_VALUES_SPLIT = 20_000;
const MAX_SIGNALS_JUDGED = 8;
const MAX_SIGNALS_SEARCHED = 3;

type Blamed = Extract<Judgement, { verdict: 'mismatch' }>;

/** A text whose lines have a few different labels may hold other values among its states. */
export function familiesOf(lab: Lab, listing: Listing): Listing[] {
  const log = new Log(lab, listing);
  const indices = range(listing.states.length);
  if (listing.isSignal || indices.length > MAX_VALUES_SPLIT) return [];
  const isPlain = (index: number): boolean => !log.isKey(index) && log.hint(index).role !== 'input';
  const familyOf = (index: number): string =>
    log.hint(index).steps.length > 0 ? 'steps' : log.hint(index).family;
  const repeated = [...group(indices.filter(isPlain), familyOf)]
    .filter(([, { length }]) => length > 2)
    .map(([family]) => family);
  if (repeated.length < 2 || repeated.length > MAX_FAMILIES) return [];
  return repeated.map((family) => ({
    ...listing,
    name: `${listing.name}:${family.replaceAll(' ', '-') || 'unlabelled'}`,
    description: `${listing.description}, on the lines ${family ? `labelled "${family}"` : 'with no label'}`,
    states: indices
      .filter((index) => familyOf(index) === family || !isPlain(index) || !repeated.includes(familyOf(index)))
      .map((index) => listing.states[index]),
  }));
}

function judgementOf(accounted: Accounted, found: Conviction): Judgement {
  return 'mismatch' in found
    ? { accounted, verdict: 'mismatch', ...found }
    : { accounted, verdict: 'inconclusive', ...found };
}

const isFirm = (found?: Conviction): found is { mismatch: Mismatch } =>
  found !== undefined && 'mismatch' in found && found.mismatch.foothold !== 'input';

/** Readings that fit nothing exactly, but may show where the log is wrong. */
function* otherReadings(accounted: Accounted): Generator<Accounted> {
  const { premises, log } = accounted;
  for (const each of asOneRound(premises, log)) yield account(each, log);
  if (rightCount(accounted) === 0)
    for (const order of learnedOrders(accounted, true)) yield account({ ...premises, order }, log);
}

function judgeAccounted(accounted: Accounted): Judgement {
  const gap = gapOf(accounted);
  if (!gap) return { accounted, verdict: 'match' };
  const longer = longerKeyIn(accounted);
  // A test bench may try every size of key, and the given one among them.
  if (longer && !accounted.premises.hasKey) return judgementOf(accounted, { gap: longer });
  const found = convict(accounted);
  if (isFirm(found) && (!longer || found.mismatch.alignment.key.from === 'given'))
    return judgementOf(accounted, found);
  const mismatch =
    rightCount(accounted) === 0 || accounted.left.every((index) => accounted.log.isKey(index))
      ? wrongRoundKeyIn(accounted)
      : undefined;
  if (mismatch && rightCount(accounted) === 0 && !longer) return judgementOf(accounted, { mismatch });
  for (const other of otherReadings(accounted)) {
    const proved = convict(other);
    if (isFirm(proved)) return judgementOf(other, proved);
  }
  return judgementOf(accounted, longer ? { gap: longer } : (found ?? { gap }));
}

const strength = ({ mismatch }: Blamed): number => FOOTHOLDS.indexOf(mismatch.foothold);

/** The listings of a text are the same numbers read in other ways, so any one that fits acquits. */
function judgeText(premises: Premises, listings: readonly Listing[], isChosen: boolean): Judgement {
  const accounts = listings.map((listing) => bestAccount(premises, new Log(premises.lab, listing)));
  const clean = accounts.find((each) => !gapOf(each));
  if (clean) return { accounted: clean, verdict: 'match' };
  const most = Math.max(...accounts.map(rightCount));
  const judgements: Judgement[] = [];
  for (const accounted of accounts.filter((each) => rightCount(each) === most)) {
    const judgement = judgeAccounted(accounted);
    if (judgement.verdict === 'mismatch' && judgement.mismatch.foothold === 'cause') return judgement;
    judgements.push(judgement);
  }
  const [whole] = judgements;
  const families = isChosen ? [] : familiesOf(premises.lab, whole.accounted.log.listing);
  const parts = families.map((listing) =>
    judgeAccounted(bestAccount(premises, new Log(premises.lab, listing))),
  );
  const right = parts.find(({ verdict }) => verdict === 'match');
  const blamed = [...judgements, ...(right ? [] : parts)].filter(
    (each): each is Blamed => each.verdict === 'mismatch' && (judgements.includes(each) || isFirm(each)),
  );
  const best = least(
    blamed,
    (a, b) =>
      strength(a) - strength(b) || supportBits(b.mismatch.alignment) - supportBits(a.mismatch.alignment),
  );
  if (best) return best;
  if (whole.verdict !== 'inconclusive' || whole.gap.kind !== 'left over' || !right) return whole;
  return { ...whole, gap: { ...whole.gap, signal: right.accounted.log.listing.name } };
}

/** The signals of a waveform are different things, so one that is proved wrong counts against any that is right. */
function judgeWaveform(premises: Premises, listings: readonly Listing[]): Judgement {
  const own = listings.filter(({ isAside }) => !isAside);
  const all = (own.length > 0 ? own : listings)
    .slice(0, MAX_SIGNALS_JUDGED)
    .map((listing) => bestAccount(premises, new Log(premises.lab, listing)));
  // Of the signals with no right state, only the likeliest are searched for mistakes.
  const accounts = all.filter((each, at) => at < MAX_SIGNALS_SEARCHED || rightCount(each) > 0);
  const right = accounts.filter((each) => !gapOf(each));
  const judgements: Judgement[] = [];
  for (const accounted of accounts.filter((each) => !right.includes(each))) {
    // Beside a right signal, a wire that holds something else can look like one wrong state, but not like a wrong run.
    const judgement = judgeAccounted(accounted);
    const isRun = ({ mismatch }: Blamed): boolean =>
      mismatch.foothold !== 'input' &&
      !accounted.log.values[mismatch.first.index].port &&
      mismatch.alignment.supports.filter(({ bits }) => bits > 0).length > 2;
    if (judgement.verdict === 'mismatch' && isRun(judgement)) return judgement;
    judgements.push(judgement);
  }
  const blamed = judgements.filter((each): each is Blamed => each.verdict === 'mismatch');
  const ofResult = blamed.filter(
    ({ accounted, mismatch }) => accounted.log.values[mismatch.first.index].port,
  );
  const fullest = least(right, (each) => -rightCount(each));
  const match = fullest && ({ accounted: fullest, verdict: 'match' } as const);
  return (
    (match ? (least(ofResult, strength) ?? match) : least(blamed, strength)) ??
    least(judgements, ({ accounted }) => -rightCount(accounted)) ??
    judgements[0]
  );
}

/** `isChosen` says that the user named the one listing. */
export function judge(premises: Premises, listings: readonly Listing[], isChosen: boolean): Judgement {
  return listings[0].isSignal ? judgeWaveform(premises, listings) : judgeText(premises, listings, isChosen);
}
