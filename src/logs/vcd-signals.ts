import { describeLayout, layoutsOf, totalBitsOf, type Layout } from './layouts.ts';
import { MOST_LISTINGS } from './limits.ts';

/** One `$var` of a waveform. */
export interface Signal {
  readonly id: string;
  readonly width: number;
  /** With its scopes and any array index, but without its range of bits. */
  readonly path: string;
  /** The lowest bit of its range, which orders the slices of one vector. */
  readonly lowBit: number;
  readonly isRegister: boolean;
}

/** A signal, or a group of them in rising order, that could be the state or two states side by side. */
export interface Candidate {
  readonly name: string;
  readonly description: string;
  readonly members: readonly Signal[];
  readonly layout: Layout;
}

const MOST_INDICES = 6;

/** The likeliest first. */
export function chooseCandidates(signals: readonly Signal[], bitCount: number): Candidate[] {
  const layouts = layoutsOf(bitCount);
  // A register for a ring of 257 is often rounded up to whole bytes or words.
  const vectors = [...new Set(layouts.map(totalBitsOf))].map((entryBits) => ({ entryBits, count: 1 }));
  const candidates: Candidate[] = [];
  for (const signal of signals) {
    const layout = vectors.find(({ entryBits }) => [entryBits, 2 * entryBits].includes(signal.width));
    if (layout) {
      candidates.push({
        name: signal.path,
        description: `the signal ${signal.path}`,
        members: [signal],
        layout,
      });
    }
  }
  const widths = new Set(layouts.map(({ entryBits }) => entryBits));
  for (const [name, group] of groupByName(signals.filter(({ width }) => widths.has(width)))) {
    const layout = layouts.find((one) => fits(group, one));
    const members = layout ? inRisingOrder(group) : [];
    if (!layout || members.length < 2 || !hasWidths(members, layout)) continue;
    const parts = `${members.length > layout.count ? 'twice ' : ''}${describeLayout(layout)}`;
    const which =
      members[0].path === name ? name : `${members[0].path} to ${members[members.length - 1].path}`;
    candidates.push({ name, description: `the signals ${which}, as ${parts}`, members, layout });
  }
  return distinct(
    candidates
      .map((candidate) => ({ candidate, score: scoreOf(candidate) }))
      .sort((a, b) => b.score - a.score)
      .map(({ candidate }) => candidate),
  );
}

/** Groups the signals whose paths differ only in some of their numbers, under a name with `*` for those. */
function groupByName(signals: readonly Signal[]): Map<string, Signal[]> {
  const groups = new Map<string, Signal[]>();
  for (const signal of signals) {
    const parts = signal.path.split(/(\d+)/);
    const count = parts.length >> 1;
    const names = new Set([signal.path]);
    // One or two numbers in a row, as in a[y][x], or all from some point on.
    for (let first = count - 1; first >= Math.max(0, count - MOST_INDICES); first--) {
      for (const last of new Set([first, Math.min(first + 1, count - 1), count - 1])) {
        names.add(parts.map((part, i) => (i % 2 && i >> 1 >= first && i >> 1 <= last ? '*' : part)).join(''));
      }
    }
    for (const name of names) {
      const group = groups.get(name);
      if (group) group.push(signal);
      else groups.set(name, [signal]);
    }
  }
  return groups;
}

function fits(group: readonly Signal[], { count, entryBits, leadsWithBit }: Layout): boolean {
  if (group.length !== count && group.length !== 2 * count) return false;
  const full = group.filter(({ width }) => width === entryBits).length;
  return full === group.length - (leadsWithBit ? group.length / count : 0);
}

function hasWidths(members: readonly Signal[], { count, entryBits, leadsWithBit }: Layout): boolean {
  return members.every(({ width }, i) => width === (leadsWithBit && i % count === 0 ? 1 : entryBits));
}

function inRisingOrder(group: readonly Signal[]): Signal[] {
  return group
    .map((signal) => ({ signal, indices: [...(signal.path.match(/\d+/g) ?? []).map(Number), signal.lowBit] }))
    .sort((a, b) => a.indices.map((index, i) => index - b.indices[i]).find((gap) => gap !== 0) ?? 0)
    .map(({ signal }) => signal);
}

function scoreOf({ name, members }: Candidate): number {
  const own = name.slice(name.lastIndexOf('.') + 1).replace(/([a-z])([A-Z])/g, '$1_$2');
  const words = own.toLowerCase().match(/[a-z]+/g) ?? [];
  const has = (pattern: RegExp) => Number(words.some((word) => pattern.test(word)));
  return (
    6 * has(/state|^(?:st?|a|x|lanes?|planes?|branch|ring)$/) +
    2 * has(/^(?:reg|r|q|ff|cur|current)$/) +
    Number(members[0].isRegister) -
    3 * has(/^(?:next|nxt|new|n|d|in|i|din|input|init|out|o|tmp|temp)$/) -
    8 * has(/key|const|^(?:rk|rc|k|expected|exp|golden|mask)$/)
  );
}

/** Drops aliases, which have the same ids, and numbers any names that are still alike. */
function distinct(candidates: readonly Candidate[]): Candidate[] {
  const kept: Candidate[] = [];
  const seen = new Set<string>();
  for (const candidate of candidates) {
    const ids = candidate.members.map(({ id }) => id).join(' ');
    if (seen.has(ids)) continue;
    seen.add(ids);
    let { name } = candidate;
    for (let copy = 2; kept.some((other) => other.name === name); copy++) name = `${candidate.name}-${copy}`;
    if (kept.push({ ...candidate, name }) === MOST_LISTINGS) break;
  }
  return kept;
}
