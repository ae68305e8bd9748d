/** Every way to line a log up with the true run that is worth a look, the best supported first. */
import { max, range } from 'd3-array';
import type { Listing } from '../logs/printed.ts';
import { weighedFurther, scoreOf, type Scored } from './evidence.ts';
import { HINTS_READ } from './families.ts';
import type { Lab } from './lab.ts';
import { layoutsOf, type Layout } from './layouts.ts';
import { lineUp, THE_INPUT, type Entry } from './line-up.ts';
import { fitsOrder, isUsualOrder, ordersOf, type Order } from './orders.ts';
import { Log, Reading, Truth } from './reading.ts';
import {
  anchoredOn,
  firstValue,
  knownKeys,
  ownFirstState,
  ownInputs,
  startsIn,
  type Start,
} from './starts.ts';

/** What the user has said, and so what need not be searched for. */
export interface Settled {
  readonly hasInput: boolean;
  readonly order?: Order;
  readonly layout?: string;
}

const MOST_BLIND_LISTINGS = 4;
const SETTLING_EVIDENCE = 2;

const isUsual = ({ prior }: Layout): boolean => prior >= 0.15;

function lineUpsOf(
  lab: Lab,
  log: Log,
  anchoredStarts: readonly Start[],
  keys: ReadonlyMap<string, string>,
  settled: Settled,
): Scored[] {
  const { hasInput } = settled;
  const near = [...new Set(anchoredStarts.map(({ first }) => first))].flatMap((first) =>
    range(first, Math.min(log.states.length, first + HINTS_READ)),
  );
  const layouts = layoutsOf(
    lab,
    [...new Set(near)].map((index) => log.hint(index)),
  ).filter(({ id }) => (settled.layout ?? id) === id);
  const hasRepeats = near.some((index) =>
    [1, 2].some((back) => log.states[index - back]?.hex === log.states[index].hex),
  );
  const readings = ordersOf(lab.primitive).map((order) => new Reading(lab, log, order));
  const fitting = readings.filter(
    ({ order }) =>
      order === (settled.order ?? order) && near.some((index) => fitsOrder(order, log.states[index].hex)),
  );
  const searches = fitting.map((reading) => {
    const starts = [...anchoredStarts, ...(hasInput ? [] : ownInputs(reading, readings[0], keys))];
    const made = new Map<string, Truth>();
    const under = (layout: Layout): Scored[] =>
      [...starts, ...(hasInput ? [] : ownFirstState(reading, layout, keys, made))].flatMap(
        ({ truth, known, first }) =>
          (hasRepeats ? [false, true] : [false]).flatMap((keepsRepeats) => {
            const each = lineUp({ reading, layout, truth, first, keepsRepeats, known });
            const isChecked = ({ slot, index }: Entry): boolean =>
              slot.position > truth.start && known.get(log.states[index].hex) !== THE_INPUT;
            return each.entries.some(isChecked) ? scoreOf(each) : [];
          }),
      );
    const usual = weighedFurther(
      layouts.filter((layout) => isUsual(layout) || settled.layout).flatMap(under),
    );
    return { reading, under, usual, evidence: max(usual, (each) => each.evidence) ?? 0 };
  });
  // The usual layouts mostly settle the order. If not, an odd layout in an odd order needs the right number of states.
  const most = max(searches, ({ evidence }) => evidence) ?? 0;
  const count = log.states.length - firstValue(log);
  const usualLength = ({ slots }: Layout): number =>
    slots.filter(({ position }) => position <= lab.usualEnd).length;
  return searches.flatMap(({ reading, under, usual, evidence }) => {
    if (settled.layout || (most >= SETTLING_EVIDENCE && evidence <= most - 1)) return usual;
    const isLikely = most >= SETTLING_EVIDENCE || isUsualOrder(lab.primitive, reading.order);
    const odd = layouts.filter(
      (layout) => !isUsual(layout) && (isLikely || Math.abs(usualLength(layout) - count) <= 3),
    );
    return [
      ...usual,
      ...weighedFurther(
        odd.flatMap(under),
        max(usual, ({ score }) => score),
      ),
    ];
  });
}

export function candidatesOf(lab: Lab, listings: readonly Listing[], settled: Settled): Scored[] {
  const keys = knownKeys(lab);
  const anchored = anchoredOn(
    lab,
    new Truth(lab, settled.hasInput ? 'given' : 'zero', lab.experiment.input),
    keys,
  );
  const logs = listings.map((listing, rank) => {
    const log = new Log(lab, listing);
    return { log, rank, isFamily: listing.name.includes(':'), ...startsIn(log, anchored) };
  });
  // A waveform has many signals. Those in which nothing is recognised are tried only if they are among the likeliest.
  const tried = logs.filter(
    ({ isAnchored, rank, isFamily }) => isAnchored || rank < MOST_BLIND_LISTINGS || isFamily,
  );
  const all = tried.slice(0, 3 * MOST_BLIND_LISTINGS).flatMap(({ log, rank, isFamily, starts }) => {
    const anchoredStarts = starts.map((first) => ({ truth: anchored.truth, known: anchored.known, first }));
    return lineUpsOf(lab, log, anchoredStarts, keys, settled).map(({ lineUp: each, evidence, score }) => {
      // A wire in mid-round is right for longer than the register, which is what the user means.
      const isInnerWire = rank > 0 && each.layout.id.startsWith('after-');
      // Of two signals that say the same, the one that says it in more detail is the better.
      const detail = tried.length > 1 ? Math.log2(Math.min(16, log.states.length)) / 8 : 0;
      return {
        lineUp: each,
        evidence,
        score: score + detail - (isFamily ? 0.7 : rank / 50) - (isInnerWire ? 2.5 : 0),
      };
    });
  });
  return all.sort((a, b) => b.score - a.score);
}
