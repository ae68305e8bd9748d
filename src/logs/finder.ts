import { counted } from '../words.ts';
import { linkOf, type Block } from './blocks.ts';
import { countOf, cutRows, isBit, trimColumn, trimRow, usualCountOf } from './cut.ts';
import type { Finding, Leftover } from './finding.ts';
import { measure, valuesOf, type Measure } from './fit.ts';
import { IntegerReader, type Integer } from './integers.ts';
import { parseLabel, withoutIndex } from './labels.ts';
import { layoutsOf, type Layout } from './layouts.ts';
import { LONGEST_LABEL, MOST_STATES } from './limits.ts';
import {
  digitsOf,
  hasLeadingZero,
  isBinary,
  numeralAt,
  STRAY,
  UNKNOWN,
  ZERO,
  type Numeral,
} from './numeral.ts';
import type { Row, RowSink } from './row.ts';

/** A block is cut when it has this many numbers, at the end of a state. */
const LONGEST_BLOCK = 1600;
const MOST_POSTPONED_NUMBERS = 100_000;
/** Of things that are probably not states, this many are kept for each sort of line. */
const MOST_OF_A_KIND = 64;
const MOST_DOUBTFUL = 50_000;

/** Rows ready to be cut. Only headings after `floor` are theirs. */
interface Piece {
  readonly rows: readonly Row[];
  readonly tie: Block['tie'];
  readonly floor: number;
  readonly size: Measure;
}

/** Joins the rows of a log into blocks, and cuts those into state-sized values and leftovers. */
export class Finder implements RowSink {
  readonly findings: Finding[] = [];
  readonly leftovers: Leftover[] = [];
  isFull = false;
  readonly #text: string;
  readonly #bitCount: number;
  readonly #layouts: readonly Layout[];
  readonly #integers: IntegerReader;
  #block: Block | undefined;
  /** Blocks of one size that are each too small, and may be one value together. */
  #loose: Block[] = [];
  /** Pieces with numbers so small that only the rest of the log can tell their width. */
  readonly #postponed: Piece[] = [];
  #postponedCount = 0;
  readonly #uses = new Map<Layout, number>();
  readonly #stateKeys = new Set<number>();
  readonly #doubtful = new Map<number, number>();
  #doubtfulCount = 0;
  #stateCount = 0;
  #floor = 0;
  #lastInteger: Row | undefined;

  constructor(text: string, bitCount: number) {
    this.#text = text;
    this.#bitCount = bitCount;
    this.#layouts = layoutsOf(bitCount).filter(({ count }) => count > 1);
    this.#integers = new IntegerReader(bitCount);
  }

  isLong(numeral: Numeral): boolean {
    return this.#integers.isLong(numeral);
  }

  takeRow(row: Row): void {
    const block = this.#block;
    const last = block?.rows[block.rows.length - 1];
    if (!last?.endsWithComma || row.hasWords) trimRow(row, this.#layouts);
    const link = block ? linkOf(this.#text, block, row) : 'no';
    const count = row.numerals.length;
    if (block && link === 'yes' && !this.#isDueForCutting(block)) {
      block.rows.push(row);
      block.count += count;
      return;
    }
    this.#endBlock();
    this.#block = { rows: [row], count, tie: 'likeness', direction: 0, mayGoOn: link === 'loosely' };
  }

  takeIntegers(row: Row): void {
    this.#endBlock();
    this.#endLoose();
    const above = this.#lastInteger;
    const isUnderHeading =
      above?.line === row.line - 1 && above.linesBetween > 0 && !above.hasWords && !row.hasWords;
    row.numerals.forEach((numeral, i) => {
      const integer = this.#integers.read(numeral);
      const pairing = row.numerals.length === 2 && i === 1 ? 'sure' : isUnderHeading ? 'heading' : 'none';
      const label = i === 0 || pairing === 'sure' ? this.#labelOf(row, this.#floor, false) : '';
      if (integer) this.#addInteger(row, numeral, integer, label, pairing);
      else this.#addLeftover([{ ...row, numerals: [numeral] }], undefined, false);
    });
    this.#floor = row.numerals[0].end;
    this.#lastInteger = row;
  }

  takeSmall(row: Row): void {
    const [numeral] = row.numerals;
    const isPlain =
      numeral.radix === 0 && numeral.digitCount < 8 && numeral.kinds !== ZERO && numeral.kinds !== UNKNOWN;
    if ((isPlain && !this.findings.at(-1)?.isSparse) || !this.#admitsDoubtful(row.key)) return;
    const integer = this.#integers.read(numeral);
    if (!integer) return;
    const floor = Math.max(this.#floor, this.#block?.rows[0].numerals[0].end ?? 0);
    this.#addInteger(row, numeral, integer, this.#labelOf(row, floor, false), 'none');
  }

  finish(): void {
    this.#endBlock();
    this.#endLoose();
    for (const piece of this.#postponed) this.#cutUnsure(piece);
  }

  /** Whatever the layout, a whole number of states ends here. */
  #isDueForCutting({ count }: Block): boolean {
    if (count < LONGEST_BLOCK || !this.#block) return false;
    const { rows } = this.#block;
    const layout = this.#sureLayout(rows.slice(0, 1), measure(rows.slice(-4)), false);
    const rowsPerState = layout ? Math.ceil(layout.count / usualCountOf(rows)) : 1;
    return rows.length % rowsPerState === 0;
  }

  #endBlock(): void {
    const block = this.#block;
    if (!block) return;
    this.#block = undefined;
    if (block.count === 1 && !block.mayGoOn && block.rows[0].numerals[0].digitCount < 4) {
      this.#endLoose();
      return;
    }
    const [first] = this.#loose;
    if (first && (!block.mayGoOn || block.count !== first.count)) this.#endLoose();
    trimColumn(block.rows, this.#bitCount);
    const size = measure(block.rows);
    const layout = this.#sureLayout(block.rows, size, true);
    if (layout) {
      this.#endLoose();
      this.#cut({ rows: block.rows, tie: block.tie, floor: this.#floor, size }, layout);
      return;
    }
    const held = this.#loose.push(block) * block.count;
    const isWhole = this.#layouts.every(
      ({ count, entryBits }) => entryBits < Math.min(size.hexBits, size.decimalBits) || held % count === 0,
    );
    if (held >= 4 * LONGEST_BLOCK || (held >= LONGEST_BLOCK && isWhole)) this.#endLoose();
  }

  #endLoose(): void {
    const blocks = this.#loose;
    if (blocks.length === 0) return;
    this.#loose = [];
    if (blocks.length > 1) {
      const rows = blocks.flatMap((block) => block.rows);
      const size = measure(rows);
      const divides = (layout: Layout) =>
        layout.count % blocks[0].count === 0 || blocks[0].count % layout.count === 0;
      const layout = this.#sureLayout(rows, size, true);
      if (layout ? divides(layout) : size.hexBits <= 8) {
        return this.#settle({ rows, tie: 'likeness', floor: this.#floor, size }, layout);
      }
    }
    for (const { rows, tie } of blocks)
      this.#settle({ rows, tie, floor: this.#floor, size: measure(rows) }, undefined);
  }

  #settle(piece: Piece, layout: Layout | undefined): void {
    const { rows, size } = piece;
    if (layout) return this.#cut(piece, layout);
    if (this.#addWrapped(piece)) return;
    const count = countOf(rows);
    const bits = Math.min(size.hexBits, size.decimalBits);
    const mayFit = count > 1 && this.#layouts.some((one) => one.entryBits >= bits && count % one.count === 0);
    if (!mayFit) return this.#addLeftover(rows, size, false);
    if ((this.#postponedCount += count) > MOST_POSTPONED_NUMBERS) return this.#cutUnsure(piece);
    this.#postponed.push(piece);
    this.#floor = rows[0].numerals[0].end;
  }

  /** The layout that the size of the numbers calls for; with `mustHold`, only if there are enough for a state. */
  #sureLayout(rows: readonly Row[], size: Measure, mustHold: boolean): Layout | undefined {
    const count = countOf(rows);
    if (mustHold && count < 2) return undefined;
    const isDecimal = size.decimalBits < size.hexBits;
    const isBinaryWords =
      size.binaryBits > 0 &&
      (count * size.binaryBits) % this.#bitCount < size.binaryBits &&
      count * size.binaryBits >= this.#bitCount;
    const bits = isBinaryWords ? size.binaryBits : isDecimal ? size.decimalBits : size.hexBits;
    const isUsual = this.#layouts.some((layout) => layout.entryBits === bits && this.#uses.has(layout));
    if (!isBinaryWords && !isUsual && !(isDecimal ? size.fillsDecimal : size.fillsHex)) return undefined;
    const layout = this.#layouts.find(({ entryBits }) => entryBits === bits);
    return layout && (!mustHold || count >= layout.count) ? layout : undefined;
  }

  /** Takes the log's commonest layout if the piece fits it, and else any that it fits exactly. */
  #cutUnsure(piece: Piece): void {
    const { rows, size } = piece;
    const count = countOf(rows);
    const bits = Math.min(size.hexBits, size.decimalBits);
    const fitting = this.#layouts.filter((layout) => layout.entryBits >= bits && count % layout.count === 0);
    const usesOf = (layout: Layout) => this.#uses.get(layout) ?? 0;
    const [usual] = fitting.filter(usesOf).sort((a, b) => usesOf(b) - usesOf(a));
    const exact =
      fitting.find((layout) => layout.count === count || layout.count === usualCountOf(rows)) ?? fitting[0];
    const isEvident =
      exact.entryBits === bits || (exact.count >= 8 && exact.count === count && this.#uses.size === 0);
    const layout = (usual as Layout | undefined) ?? (isEvident ? exact : undefined);
    if (layout) this.#cut(piece, layout);
    else this.#addLeftover(rows, size, false);
  }

  #cut(piece: Piece, layout: Layout): void {
    const { rows, tie, size } = piece;
    const [head] = rows;
    const total = countOf(rows);
    // An indexed table, such as a key schedule, is longer than any state.
    if (tie === 'names' && total > 2 * layout.count && usualCountOf(rows) < layout.count) return;
    const headIsAside = rows.length > 1 && head.hasWords && parseLabel(this.#text, head).isAside;
    const groups = cutRows(rows, layout.count, headIsAside);
    const isPair = groups.length === 2 && total === 2 * layout.count;
    const isOneValue =
      head.line === rows[rows.length - 1].line ||
      head.address >= 0 ||
      (head.openerCount > 0 && (head.closerCount === 0 || head.openerCount > 1)) ||
      (tie === 'names' && groups[0].length > 1);
    const isUnderHeading = (head.linesBetween > 0 || head.hasWords) && !groups[1]?.[0].hasWords;
    const pairing = !isPair ? 'none' : isOneValue ? 'sure' : isUnderHeading ? 'heading' : 'none';
    const hasRowNames = tie !== 'likeness' && head.address < 0 && groups[0].length > 1;
    groups.forEach((group, i) => {
      const labelled = i === 1 && pairing === 'sure' ? head : group[0];
      const floor = labelled === head || (i === 1 && headIsAside) ? piece.floor : Infinity;
      const label = this.#labelOf(labelled, floor, hasRowNames);
      if (!this.#addList(group, layout, size, label, i === 1 ? pairing : 'none')) {
        const isAmongStates = groups.length > 1 && group.length > 1;
        this.#addLeftover(group, size, isAmongStates, layout);
      }
    });
    this.#floor = Math.max(this.#floor, rows[rows.length - 1].numerals[0].end);
  }

  #addList(
    rows: readonly Row[],
    usual: Layout,
    size: Measure,
    label: string,
    pairing: Finding['pairing'],
  ): boolean {
    const [head] = rows;
    let { numerals } = head;
    if (rows.length > 1) {
      numerals = [];
      for (const row of rows) for (const numeral of row.numerals) numerals.push(numeral);
    }
    const { length } = numerals;
    const [first, last] = [numerals[0], numerals[length - 1]];
    if (length !== usual.count && length !== 2 * usual.count) return false;
    if (this.#bitCount % 8 !== 0 && this.#addWrapped({ rows, size, tie: 'likeness', floor: 0 }, label))
      return true;
    // s0 and then eight words, as against nine words of which the last holds one bit.
    const other = this.#layouts.find((one) => one.leadsWithBit && one.count === usual.count);
    const layout = other && isBit(first) && (!isBit(last) || this.#uses.has(other)) ? other : usual;
    const inBinary = size.binaryBits === layout.entryBits;
    const hex =
      inBinary || size.hexBits <= layout.entryBits
        ? valuesOf(numerals, layout, inBinary ? 2 : 16)
        : undefined;
    const decimal =
      !inBinary && size.decimalBits <= layout.entryBits ? valuesOf(numerals, layout, 10) : undefined;
    if (!hex && !decimal) return false;
    const digitCount = inBinary || last.radix === 2 ? layout.entryBits : Math.ceil(layout.entryBits / 4);
    const isFull = numerals.every(
      (one, i) => one.digitCount === digitCount || one.radix === 8 || (i === 0 && layout.leadsWithBit),
    );
    const isSparse = Math.min(size.hexBits, size.decimalBits) < layout.entryBits && !inBinary;
    if (!isSparse) this.#uses.set(layout, (this.#uses.get(layout) ?? 0) + 1);
    this.#add({
      start: first.start,
      end: last.end,
      line: head.line,
      key: head.key,
      label,
      layout,
      hex,
      decimal,
      isBinary: inBinary || last.radix === 2 || layout.entryBits === 1,
      isPrefixed: last.radix === 16 || first.radix === 16,
      isList: head.openerCount > 0,
      padding: !isFull ? 'ragged' : numerals.some(hasLeadingZero) ? 'padded' : 'full',
      missingDigits: 0,
      isSparse,
      isAssigned: false,
      trimmed: head.trimmed,
      pairing,
    });
    return true;
  }

  /** One run of digits that was wrapped into lines, or into groups with a last one of two. */
  #addWrapped({ rows, floor }: Piece, label?: string): boolean {
    const [head] = rows;
    const [first] = head.numerals;
    if (rows.length > 70 || first.digitCount < 4 || countOf(rows) === 1) return false;
    const numerals = rows.flatMap((row) => row.numerals);
    const last = numerals[numerals.length - 1];
    const isEven = numerals.every(
      (one) => one.radix === 0 && (one === last || one.digitCount === first.digitCount),
    );
    const endsAsItShould =
      numerals.length === rows.length && first.digitCount >= 20
        ? last.digitCount <= first.digitCount
        : last.digitCount === 2;
    if (!isEven || !endsAsItShould || first.digitCount * numerals.length > 4 * this.#bitCount) return false;
    const digits = numerals.map(digitsOf).join('');
    const joined = numeralAt(digits, first.start, last.end, 0, digits.length, 0);
    const integer = this.#integers.read(joined);
    if (!integer?.hex || integer.missingDigits > 0) return false;
    this.#addInteger(head, joined, integer, label ?? this.#labelOf(head, floor, false), 'none');
    this.#floor = Math.max(this.#floor, last.end);
    return true;
  }

  #addInteger(
    row: Row,
    numeral: Numeral,
    integer: Integer,
    label: string,
    pairing: Finding['pairing'],
  ): void {
    const { start, end, radix } = numeral;
    const { layout, hex, decimal, missingDigits, isSparse } = integer;
    this.#add({
      start,
      end,
      line: row.line,
      key: row.key,
      label,
      layout,
      hex,
      decimal,
      isBinary: integer.isBinary,
      isPrefixed: radix === 16 || radix === 2,
      isList: false,
      padding: missingDigits > 0 || !hex ? 'ragged' : hasLeadingZero(numeral) ? 'padded' : 'full',
      missingDigits,
      isSparse,
      isAssigned: /[=:]$/.test(label),
      trimmed: 'no',
      pairing,
    });
  }

  #add(finding: Finding): void {
    this.findings.push(finding);
    if (finding.missingDigits <= 3) {
      this.#stateCount += (finding.hex ?? finding.decimal)?.length ?? 0;
      if (this.#stateKeys.size < MOST_DOUBTFUL) this.#stateKeys.add(finding.key);
    }
    this.isFull = this.#stateCount > MOST_STATES || this.findings.length > 2 * MOST_STATES;
  }

  #admitsDoubtful(key: number): boolean {
    const count = this.#doubtful.get(key) ?? 0;
    const isLikeStates = this.#stateKeys.has(key);
    if (this.#doubtfulCount >= MOST_DOUBTFUL * (isLikeStates ? 2 : 1)) return false;
    if (count >= MOST_OF_A_KIND && !isLikeStates) return false;
    this.#doubtful.set(key, count + 1);
    this.#doubtfulCount++;
    return true;
  }

  #addLeftover(
    rows: readonly Row[],
    size: Measure | undefined,
    isAmongStates: boolean,
    known?: Layout,
  ): void {
    const [head] = rows;
    const [first] = head.numerals;
    const count = countOf(rows);
    if (!head.hasWords && (count > 1 || first.digitCount >= 4))
      this.#floor = Math.max(this.#floor, first.end);
    const digitBits =
      first.radix === 2 || (isBinary(first.kinds) && first.digitCount > this.#bitCount / 2) ? 1 : 4;
    const entryBits =
      count === 1 || !size ? 0 : (known?.entryBits ?? Math.min(size.hexBits, size.decimalBits));
    const bits = count === 1 ? digitBits * first.digitCount : count * entryBits;
    if (bits < 16 || bits > 3 * this.#bitCount || !this.#admitsDoubtful(head.key)) return;
    const numerals = rows.flatMap((row) => row.numerals);
    const mistyped = numerals.find(({ kinds }) => kinds & STRAY);
    const wanted =
      count === 1 ? Math.ceil(this.#bitCount / digitBits) : Math.ceil(this.#bitCount / entryBits);
    const found = count === 1 ? first.digitCount : count;
    const fault = mistyped
      ? 'has a character that is not a digit'
      : found === wanted
        ? 'has a number that is too big'
        : `has ${counted(found, count === 1 ? 'digit' : 'number')}, not ${wanted}`;
    this.leftovers.push({
      start: first.start,
      end: numerals[count - 1].end,
      line: (mistyped && rows.find((row) => row.numerals.includes(mistyped))?.line) ?? head.line,
      key: head.key,
      share: bits / this.#bitCount,
      isRound: bits % 64 === 0,
      isDamaged: isAmongStates || found === wanted,
      isAside: parseLabel(this.#text, head).isAside,
      entryBits,
      fault:
        isAmongStates && !mistyped
          ? `${fault}; if a row is missing further up, the states after it are misread`
          : fault,
    });
  }

  #labelOf({ headings, labelStart, labelEnd }: Row, floor: number, hasRowName: boolean): string {
    const text = this.#text;
    const own = text.slice(Math.max(labelStart, labelEnd - 2 * LONGEST_LABEL), labelEnd);
    let label = hasRowName ? withoutIndex(own.trimEnd()) : own;
    for (let i = headings.length - 1; i >= 0 && headings[i].start >= floor; i--) {
      const { start, end } = headings[i];
      label = `${text.slice(Math.max(start, end - 2 * LONGEST_LABEL), end)} ${label}`;
    }
    return tidy(label).slice(-LONGEST_LABEL);
  }
}

/** Without the punctuation of the values on either side. */
function tidy(label: string): string {
  if (label === '') return label;
  const spaced = label.replace(/[^\S ]\s*| \s+/g, ' ');
  let [start, end] = [0, spaced.length];
  while (start < end && ' ,;"\']})>|'.includes(spaced[start])) start++;
  while (end > start && ' ,"\'[{(<|'.includes(spaced[end - 1])) end--;
  return spaced.slice(start, end).replace(/(^| )b$/, '');
}
