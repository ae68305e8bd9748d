/** Splitting a text's values by the labels on their lines. */
import { group, range } from 'd3-array';
import type { Listing } from '../logs/printed.ts';
import type { Lab } from './lab.ts';
import { Log } from './reading.ts';

export const HINTS_READ = 400;

/** A text whose lines have a few different labels may hold other values among its states. */
function familiesOf(lab: Lab, listing: Listing): Listing[] {
  const log = new Log(lab, listing);
  const indices = range(Math.min(listing.states.length, 20_000));
  if (indices.slice(0, HINTS_READ).some((index) => log.hint(index).steps.length > 0)) return [];
  const families = group(indices, (index) => log.hint(index).family);
  const repeated = [...families].filter(([, members]) => members.length > 2);
  if (repeated.length < 2 || repeated.length > 6) return [];
  return repeated.map(([family]) => ({
    ...listing,
    name: `${listing.name}:${family.replaceAll(' ', '-') || 'unlabelled'}`,
    description: `${listing.description}, on the lines ${family ? `labelled "${family}"` : 'with no label'}`,
    states: indices
      .filter(
        (index) =>
          log.hint(index).family === family || (families.get(log.hint(index).family)?.length ?? 0) <= 2,
      )
      .map((index) => listing.states[index]),
  }));
}

export const withFamilies = (lab: Lab, listings: readonly Listing[]): Listing[] => [
  ...listings,
  ...listings.slice(0, 2).flatMap((listing) => familiesOf(lab, listing)),
];
