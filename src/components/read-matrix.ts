/** A matrix as people paste it: a row to a line, or nested brackets; binary, or over GF(2^n). */
import { range } from 'd3-array';
import { InputError } from '../errors.ts';
import { splitTable, withRadix } from '../experiment/table.ts';
import { degreeOf, factorOf } from '../own/field.ts';
import { counted, quoted } from '../words.ts';
import { isNumeral, withoutTitle } from './pasted.ts';

const MOST_MATRIX_BITS = 512;
/** x + 1, which makes GF(2). */
export const BINARY = 3;

export interface PastedMatrix {
  readonly entries: readonly (readonly number[])[];
  readonly polynomial: number;
}

export function writePolynomial(polynomial: number): string {
  const powers = range(degreeOf(polynomial), -1, -1).filter((power) => (polynomial >> power) & 1);
  return powers.map((power) => ['1', 'x'].at(power) ?? `x^${power}`).join(' + ');
}

function valueOfPolynomial(text: string): number {
  if (/^(0x)?[\da-f]{1,4}$/.test(text)) return parseInt(text, 16);
  const powers = text.split('+').map((term) => /^(?:1|x(?:\^?(\d))?)$/.exec(term));
  return powers.reduce(
    (total, match) => total + (match ? 2 ** Number(match[1] ?? match[0] === 'x') : NaN),
    0,
  );
}

/** "11b" or "x^8 + x^4 + x^3 + x + 1"; nothing means GF(2). */
export function readPolynomial(given: string): number {
  const text = given
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s{}]/g, '');
  const polynomial = text === '' ? BINARY : valueOfPolynomial(text);
  if (!(polynomial >= BINARY && polynomial < 512))
    throw new InputError(
      `${quoted(given)} is not a polynomial of degree 1 to 8. Write hex, as in 11b, or x^4 + x + 1.`,
    );
  const factor = factorOf(polynomial);
  if (factor) {
    throw new InputError(
      `${writePolynomial(polynomial)} makes no field: ${writePolynomial(factor)} divides it. In hex, write its top bit too, as in 11b.`,
    );
  }
  return polynomial;
}

/** Where there are brackets within brackets they mark the rows, which may then run over several lines. */
function rowTexts(text: string): string[] {
  const data = withoutTitle(text)
    .replace(/\/\*[^]*?\*\/|(\/\/|#).*/g, ' ')
    .replace(/^[^=]*=/, '');
  return /[[{(]\s*[[{(]/.test(data) ? data.split(/[\]})]/) : data.split(/[\n;:]/);
}

/** Entries are decimal, unless they have 0x or one of them has a letter. `note` says so where it matters. */
export function readMatrix(text: string, polynomial: number): PastedMatrix & { note?: string } {
  const bits = degreeOf(polynomial);
  const rows = rowTexts(text)
    .map((row) => splitTable(row).entries)
    .filter(({ length }) => length > 0)
    .map((row) => (bits === 1 ? row.flatMap((word) => (/^[01]+$/.test(word) ? [...word] : word)) : row));
  if (rows.length === 0) throw new InputError('There is no matrix here. Write one row on each line.');
  const [{ length: columns }] = rows;
  if (Math.max(rows.length, columns) * bits > MOST_MATRIX_BITS)
    throw new InputError(
      `A matrix can have at most ${MOST_MATRIX_BITS} bits each way; this has ${rows.length * bits} by ${columns * bits}.`,
    );
  const all = splitTable(rows.flat().join(' '));
  const entries = rows.map((row, index) => {
    if (row.length !== columns)
      throw new InputError(`Row 0 has ${counted(columns, 'number')}, but row ${index} has ${row.length}.`);
    return row.map((word, column) => {
      const value = isNumeral(word) ? Number(withRadix(all, word)) : NaN;
      if (value < 2 ** bits) return value;
      const hint = bits === 1 ? '0 or 1. For a larger field, give its polynomial' : `in GF(2^${bits})`;
      throw new InputError(`Entry ${column} of row ${index} is ${quoted(word)}, which is not ${hint}.`);
    });
  });
  const twoFaced = all.entries.find((word) => /^\d+$/.test(word) && Number(word) > 9);
  const reading = all.hexWitness ? `hex because of ${quoted(all.hexWitness)}` : 'decimal';
  const note =
    twoFaced && `Read as ${reading}, so ${quoted(twoFaced)} is ${Number(withRadix(all, twoFaced))}.`;
  return { entries, polynomial, note };
}

/** In decimal, which `readMatrix` cannot mistake. */
export const writeMatrix = ({ entries, polynomial }: PastedMatrix, joint: string, rowJoint: string): string =>
  entries.map((row) => row.join(polynomial === BINARY ? '' : joint)).join(rowJoint);
