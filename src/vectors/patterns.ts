/** What the failing records have in common, in words. Every sentence is tested against every record before it is said. */
import { extent, least, max } from 'd3-array';
import { commonStart } from '../bits.ts';
import type { Scheme } from '../engine/scheme.ts';
import { counted } from '../words.ts';
import type { Failure } from './judge.ts';
import { messageBytesOf, type Test } from './record.ts';

/** A record that could be compared. */
export interface Compared {
  readonly test: Test;
  readonly failure?: Failure;
}

interface Condition {
  /** Follows "where". */
  readonly words: string;
  readonly holds: (test: Test) => boolean;
  /** Its number was read off the failures, so that one failure alone would always meet it. */
  readonly isFitted?: boolean;
}

/** A condition that merely covers the failures is mentioned only if chance would do that more rarely than this. */
const MOST_CHANCE = 1e-4;
const WORD_SIZES = [4, 8];

const bytes = (count: number): string => counted(count, 'byte');

function blockConditions(what: string, lengthOf: (test: Test) => number, block: number): Condition[] {
  const fills = (test: Test): boolean => lengthOf(test) > 0 && lengthOf(test) % block === 0;
  const size = `${block}-byte`;
  return [
    { words: `${what} fills its last block, of ${bytes(block)}`, holds: fills },
    {
      words: `${what} is empty or fills its last block, of ${bytes(block)}`,
      holds: (test) => lengthOf(test) % block === 0,
    },
    { words: `${what} ends partway through a ${size} block`, holds: (test) => lengthOf(test) % block !== 0 },
    { words: `${what} is longer than one ${size} block`, holds: (test) => lengthOf(test) > block },
    { words: `${what} has at least one whole ${size} block`, holds: (test) => lengthOf(test) >= block },
    { words: `${what} is shorter than one ${size} block`, holds: (test) => lengthOf(test) < block },
    {
      words: `${what} is one byte short of filling its last block, of ${bytes(block)}`,
      holds: (test) => lengthOf(test) % block === block - 1,
    },
  ];
}

function lengthConditions(
  what: string,
  lengthOf: (test: Test) => number,
  block: number,
  [failing, passing]: readonly (readonly Test[])[],
): Condition[] {
  const [shortest = 0, longest = 0] = extent(failing, lengthOf);
  const longestPass = max(passing, lengthOf) ?? 0;
  const fitted: Condition[] = [
    { words: `${what} has ${bytes(shortest)}`, holds: (test) => lengthOf(test) === shortest },
    { words: `${what} has ${bytes(shortest)} or more`, holds: (test) => lengthOf(test) >= shortest },
    { words: `${what} has more than ${bytes(longestPass)}`, holds: (test) => lengthOf(test) > longestPass },
    { words: `${what} has at most ${bytes(longest)}`, holds: (test) => lengthOf(test) <= longest },
    {
      words: `${what} has ${shortest} to ${bytes(longest)}`,
      holds: (test) => lengthOf(test) >= shortest && lengthOf(test) <= longest,
    },
  ];
  if (block > 1 && shortest % block > 0) {
    fitted.push({
      words: `${what} ends ${bytes(shortest % block)} into a ${block}-byte block`,
      holds: (test) => lengthOf(test) % block === shortest % block,
    });
  }
  return [
    { words: `${what} is empty`, holds: (test) => lengthOf(test) === 0 },
    { words: `${what} is not empty`, holds: (test) => lengthOf(test) > 0 },
    ...(block > 1 ? blockConditions(what, lengthOf, block) : []),
    ...fitted.map((condition) => ({ ...condition, isFitted: true })),
    { words: `${what} has an odd length`, holds: (test) => lengthOf(test) % 2 === 1 },
    ...WORD_SIZES.flatMap((word): Condition[] => [
      {
        words: `${what} ends partway through a word of ${bytes(word)}`,
        holds: (test) => lengthOf(test) % word > 0,
      },
      { words: `${what}’s length is a multiple of ${word}`, holds: (test) => lengthOf(test) % word === 0 },
    ]),
  ];
}

/** The plainest first, since the first that fits is the one that is said. */
function conditionsFor(
  scheme: Scheme | undefined,
  failing: readonly Test[],
  passing: readonly Test[],
): Condition[] {
  const both = [failing, passing];
  const [first] = failing;
  const ofLengths = scheme
    ? [
        ...lengthConditions('the message', messageBytesOf, scheme.messageBlock, both),
        ...(scheme.kind === 'aead'
          ? lengthConditions('the AD', ({ ad }) => ad?.length ?? 0, scheme.adBlock, both)
          : []),
      ]
    : [];
  const nonceBytes = passing.at(0)?.nonce?.length ?? 0;
  const others: Condition[] = [
    { words: 'the file asks for decryption', holds: ({ decrypt }) => decrypt === true },
    { words: 'the file asks for encryption', holds: ({ decrypt }) => decrypt === false },
    { words: 'the test must be rejected', holds: ({ isInvalid }) => isInvalid === true },
    {
      words: `the nonce is not ${bytes(nonceBytes)} long`,
      holds: ({ nonce }) => (nonce?.length ?? 0) !== nonceBytes,
    },
    {
      words: `the record starts at line ${first.line} or later`,
      holds: ({ line }) => line >= first.line,
      isFitted: true,
    },
  ];
  return [...ofLengths, ...others];
}

function pairsOf(conditions: readonly Condition[], joint: 'and' | 'or'): Condition[] {
  const plain = conditions.filter(({ isFitted }) => !isFitted);
  return plain.flatMap((a, index) =>
    plain.slice(index + 1).map((b): Condition => ({
      words: `${a.words}${a.words.includes(',') ? ',' : ''} ${joint} ${b.words}`,
      holds:
        joint === 'and' ? (test) => a.holds(test) && b.holds(test) : (test) => a.holds(test) || b.holds(test),
    })),
  );
}

function whereSentence(
  scheme: Scheme | undefined,
  failing: readonly Test[],
  passing: readonly Test[],
): string[] {
  if (passing.length === 0) return [];
  const isAlone = failing.length === 1;
  const conditions = conditionsFor(scheme, failing, passing).filter(({ isFitted }) => !(isAlone && isFitted));
  const coversFailures = ({ holds }: Condition): boolean => failing.every(holds);
  const sparesPasses = ({ holds }: Condition): boolean => !passing.some(holds);
  const covering = conditions.filter((each) => coversFailures(each) && !passing.every(each.holds));
  const sparing = conditions.filter((each) => sparesPasses(each) && failing.some(each.holds));
  const exact =
    covering.find(sparesPasses) ??
    pairsOf(covering, 'and').find(sparesPasses) ??
    pairsOf(sparing, 'or').find(coversFailures);
  if (exact) return [`It fails only where ${exact.words}, and always there.`];

  const sizes = covering
    .filter(({ isFitted }) => !isFitted || failing.length > 3)
    .map((condition) => ({ condition, size: failing.length + passing.filter(condition.holds).length }));
  const tightest = least(sizes, ({ size }) => size);
  if (!tightest) return [];
  const { condition, size } = tightest;
  const freeFailures = failing.length - (condition.isFitted ? 2 : 0);
  if ((size / (failing.length + passing.length)) ** freeFailures > MOST_CHANCE) return [];
  const share = `${failing.length.toLocaleString('en')} of the ${counted(size, 'such record')}`;
  return [`It fails only where ${condition.words}: in ${share}.`];
}

function howSentence(failed: readonly Compared[]): string[] {
  if (failed.length < 2) return [];
  const isAllTag = ({ test }: Compared): boolean => test.kind === 'aead' && messageBytesOf(test) === 0;
  const withText = failed.filter((each) => !isAllTag(each) || each.failure?.isTagOnly);
  if (withText.length > 0 && withText.every(({ failure }) => failure?.isTagOnly)) {
    const which = withText.length < failed.length ? ' with a message' : '';
    return [`In every failing record${which}, the ciphertext is right and only the tag differs.`];
  }
  const rightBytes = failed.map(({ failure }) =>
    failure?.expected && failure.found ? commonStart(failure.expected, failure.found) : 0,
  );
  const [fewest = 0] = extent(rightBytes);
  return fewest > 1 ? [`In every failing record, the first ${bytes(fewest)} of the result are right.`] : [];
}

/** `scheme` is absent for a bare primitive. */
export function patternsOf(scheme: Scheme | undefined, compared: readonly Compared[]): string[] {
  const failed = compared.filter(({ failure }) => failure);
  if (failed.length === 0) return [];
  const passing = compared.flatMap(({ test, failure }) => (failure ? [] : [test]));
  const failing = failed.map(({ test }) => test);
  return [...whereSentence(scheme, failing, passing), ...howSentence(failed)];
}
