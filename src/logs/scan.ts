import { readDumpRow, repeatsBetween, type DumpRow } from './dump-row.ts';
import { hashWord, roleOf } from './labels.ts';
import { LineRows, LONGEST_ROW } from './line-rows.ts';
import {
  A_TO_F,
  BYTE_DIGITS,
  byteAt,
  DECIMAL,
  digitsOf,
  isBinary,
  kindOf,
  numeralAt,
  readLiteral,
  readString,
  readWord,
  STRAY,
  TWO_TO_NINE,
  UNKNOWN,
  type Numeral,
} from './numeral.ts';
import type { RowSink } from './row.ts';

// Every pattern is bounded or consumes what it matches, which keeps the scan linear.
const REPEAT = /<repeats\s{1,9}(\d{1,20})\s{1,9}times>|; ?(\d{1,20})(?=\])/iy;
const SYMBOL_NAME = / <[^\r\n<]{1,80}>(?=:)/y;
const CAST = /\((?:u?int\d{0,2}(?:_t)?|byte|char|short|long)\)|\/\*[^\r\n*]{0,80}\*\//y;
const LANE_AND_VALUE = /[a-f][0-4]?\d[ \t\u00a0]{1,8}(?:0x)?\w{7,16}\b/iy;
const DASHED_BITS = /[01uxzwhl-]+/iy;
const ESCAPED_BYTE = /\\x[\da-f]{2}/iy;
const NAMES_VALUE = /["']?[ \t\u00a0]{0,8}(?:<?=|:(?![^\s="[{]))/y;
/** Numbers that repeat counts and a dump's `*` may add to a whole log. */
const MOST_REPEATED = 10_000_000;

/** Goes through a log once, handing its rows of numbers to `sink`. */
export class Scanner {
  readonly #text: string;
  readonly #bitCount: number;
  readonly #sink: RowSink;
  readonly #rows: LineRows;
  #repeatedCount = 0;
  /** The row is joined by colons or hyphens, as in 8d:d8. */
  #isTight = false;
  /** Within the brackets of `np.uint32(…)`. */
  #isInCall = false;
  #dashesEnd = 0;
  #dump: DumpRow | undefined;
  #dumpLine = 0;
  #starLine = 0;

  constructor(text: string, bitCount: number, sink: RowSink) {
    this.#text = text;
    this.#bitCount = bitCount;
    this.#sink = sink;
    this.#rows = new LineRows(text, bitCount, sink);
  }

  /** Returns the line at which it stopped because the sink was full, if it did. */
  run(): number | undefined {
    const text = this.#text;
    for (let at = 0; at < text.length;) {
      const code = text.charCodeAt(at);
      if (code === 32) {
        at++;
        continue;
      }
      let kinds = kindOf(code);
      if (kinds === 0) at = this.#symbol(at, code);
      else {
        let end = at + 1;
        for (let kind; end < text.length && (kind = kindOf(text.charCodeAt(end))) !== 0; end++) kinds |= kind;
        at = this.#word(at, end, kinds);
      }
      if (this.#sink.isFull) return this.#rows.line;
    }
    this.#rows.endLine(text.length, text.length);
    return undefined;
  }

  #word(start: number, end: number, kinds: number): number {
    const text = this.#text;
    const rows = this.#rows;
    const next = this.#codeAt(end);
    const length = end - start;
    if (length <= 5 && (next === 34 || next === 39 || next > 0x2018)) {
      const literal = next === 39 && !(kinds & DECIMAL) ? undefined : readLiteral(text, start);
      if (literal) return this.#number(literal);
      const bytes = length === 1 && text[start] === 'b' ? readString(text, end, true) : undefined;
      if (bytes) return this.#bytes(bytes);
      if (length === 1 && text[start] === 'b') return end + 1;
    }
    if (next === 45 && isBinary(kinds) && start >= this.#dashesEnd) {
      const after = this.#dashedBits(start);
      if (after > start) return after;
    }
    if (kinds < UNKNOWN && length >= 4 && length <= 16 && !rows.row && this.#mayBeOffset(start, end)) {
      const dump = readDumpRow(text, start);
      if (dump && this.#dumpRow(start, dump)) return dump.end;
    }
    const numeral = readWord(text, start, end, kinds, rows.previous);
    if (numeral && !this.#isName(numeral, next)) return this.#number(numeral);

    const key = hashWord(text, start, Math.min(end, start + 32));
    const role = roleOf(key);
    const endsWithDigit = (kindOf(text.charCodeAt(end - 1)) & DECIMAL) !== 0;
    if (role === 'type' && length > 1) {
      if (next !== 40 || !(kindOf(this.#codeAt(end + 1)) & DECIMAL || text[end + 1] === '-')) return end;
      // The brackets of Int32Array(12) hold a length; those of uint32(12), a value.
      if (length > 8) return end;
      this.#isInCall = true;
      return end + 1;
    }
    const isLetter = length === 1 && !'tnir'.includes(text[start]);
    const isIndex = role !== 'moment' && (endsWithDigit || (isLetter && this.#matches(NAMES_VALUE, end)));
    rows.name(key, role === 'moment' && endsWithDigit ? undefined : role, isIndex);
    return end;
  }

  /** Words that are valid hex: `add`, XKCP's `a00`, the `b` of `b = …`. */
  #isName(numeral: Numeral, next: number): boolean {
    const { start, end, kinds, digitCount, radix } = numeral;
    if (radix !== 0 || digitCount > 7 || kindOf(this.#text.charCodeAt(start)) & DECIMAL) return false;
    if (next === 91 || next === 40) return true;
    if (next !== 44 && this.#matches(NAMES_VALUE, end)) return digitCount < 4 || !(kinds & DECIMAL);
    if (digitCount <= 3 && kinds & DECIMAL && this.#matches(LANE_AND_VALUE, start)) {
      return !this.#rows.row || this.#rows.row.isIndexed;
    }
    const isWordLength = digitCount === 3 || digitCount > 4;
    return kinds === A_TO_F && isWordLength && !this.#rows.row && !this.#rows.isInList;
  }

  #number(numeral: Numeral): number {
    const text = this.#text;
    const rows = this.#rows;
    const { start, end, digitCount, kinds, radix } = numeral;
    const isLong = digitCount >= 20 && this.#sink.isLong(numeral);
    const next = this.#codeAt(end);
    const before = this.#codeAt(start - 1);
    const touchesNext =
      (next === 58 || next === 45 || next === 46 || next === 47) && kindOf(this.#codeAt(end + 1)) > 0;
    const isJoined = this.#isTight && rows.previous?.end === start - 1;
    if (this.#isTight && !isJoined) this.#endTightRow();
    if (!isLong && digitCount < 20) {
      if (radix === 16 && (next === 58 || (next === 32 && text[end + 1] === '<'))) {
        const colon = this.#matches(SYMBOL_NAME, end) ? SYMBOL_NAME.lastIndex : end;
        if (text[colon] === ':' && !touchesNext && !rows.row) {
          rows.address(start, parseInt(digitsOf(numeral), 16));
          return colon + 1;
        }
      }
      if (touchesNext && !isJoined) {
        // A time, a date or a version, unless it goes on as bytes do.
        const goesOn =
          text.charCodeAt(end + 1 + digitCount) === next && next !== 46 && next !== 47 && digitCount > 1;
        rows.aside(!goesOn && next === 58);
        if (!goesOn) return end;
        this.#isTight = true;
      } else if (!isJoined && radix === 0) {
        const followsTime =
          before === 44 &&
          digitCount === 3 &&
          text[start - 4] === ':' &&
          text[start - 7] === ':' &&
          next !== 44;
        const isPart =
          (before === 46 || before === 47 || before === 45 || before === 58 || followsTime) &&
          this.#isAfterDigit(start - 1) &&
          digitCount < 8;
        const isCounted =
          rows.role !== undefined &&
          kinds <= DECIMAL &&
          (rows.role === 'moment'
            ? this.#isCount(numeral)
            : digitCount <= 2 && before !== 61 && !this.#followsColon(start));
        const namesValue =
          next !== 44 &&
          (next !== 32 || !kindOf(this.#codeAt(end + 1))) &&
          (!rows.row || digitCount < 4) &&
          this.#matches(NAMES_VALUE, end);
        if (namesValue && digitCount >= 4 && next === 58 && !isCounted && !isPart) {
          rows.address(start, parseInt(digitsOf(numeral), 16) || 0);
          return end;
        }
        if (isPart || isCounted || namesValue || before === 36 || before === 64) {
          rows.aside(!isPart && (namesValue || rows.role === 'index') && rows.role !== 'moment');
          return end;
        }
      }
    }
    const { previous } = rows;
    if (previous && !isJoined && this.#startsAnotherRow(previous, numeral, isLong)) rows.endRow();
    const isNegative =
      (before === 45 || before === 0x2212) && !kindOf(this.#codeAt(start - 2)) && text[start - 2] !== '-';
    const isSigned = isNegative && (radix === 16 ? digitCount <= 16 : kinds <= DECIMAL);
    rows.add(isSigned ? { ...numeral, isNegative, start: start - 1, radix: radix || 10 } : numeral);
    if (isLong && rows.row && rows.row.numerals.length > 64) rows.endRow();
    return touchesNext && this.#isTight ? end + 1 : end;
  }

  /** The 3 of `round 3` and `t=3`, but not the first number of `after round: 03 …`. */
  #isCount({ start, end, digitCount }: Numeral): boolean {
    if (!this.#followsColon(start)) return digitCount < 8 || this.#text[start - 1] === '=';
    return digitCount < 8 && !/^[ ,]+[\da-f]+[ ,]+[\da-f]+\b/i.test(this.#text.slice(end, end + 24));
  }

  #followsColon(start: number): boolean {
    return this.#text[start - 1] === ':' || this.#text[start - 2] === ':';
  }

  #isAfterDigit(at: number): boolean {
    return (
      (kindOf(this.#codeAt(at - 1)) & DECIMAL) !== 0 &&
      !/[a-z_]\d{1,3}$/i.test(this.#text.slice(Math.max(0, at - 4), at))
    );
  }

  /** A counter before prefixed words is no part of their row; printf's `%#x` writes zero bare. */
  #startsAnotherRow(previous: Numeral, numeral: Numeral, isLong: boolean): boolean {
    if (isLong !== (previous.digitCount >= 20 && this.#sink.isLong(previous))) return true;
    if ((previous.source === BYTE_DIGITS) !== (numeral.source === BYTE_DIGITS)) return true;
    if ((previous.radix === 16) === (numeral.radix === 16)) return false;
    const bare = previous.radix === 16 ? numeral : previous;
    return !(bare.kinds & STRAY) && (bare.digitCount > 1 || bare.kinds >= TWO_TO_NINE);
  }

  #endTightRow(): void {
    const rows = this.#rows;
    this.#isTight = false;
    if (rows.row && rows.row.numerals.length < 4) {
      rows.row = undefined;
      rows.aside(false);
    } else rows.endRow();
  }

  #symbol(at: number, code: number): number {
    const text = this.#text;
    const rows = this.#rows;
    if (this.#isTight) this.#endTightRow();
    switch (code) {
      case 10:
      case 13:
      case 0x2028: {
        const next = code === 13 && this.#codeAt(at + 1) === 10 ? at + 2 : at + 1;
        rows.endLine(at, next);
        this.#isInCall = false;
        return next;
      }
      case 44:
        rows.comma();
        return at + 1;
      case 34:
      case 39:
        return this.#quote(at);
      case 40:
      case 47:
        if (this.#matches(CAST, at)) return CAST.lastIndex;
        if (code === 40) rows.open();
        else rows.endRow();
        return at + 1;
      case 91:
      case 123:
        rows.open();
        return at + 1;
      case 41:
      case 93:
      case 125:
        if (this.#isInCall) this.#isInCall = false;
        else rows.close(rows.row !== undefined && this.#matches(NAMES_VALUE, at + 1));
        return at + 1;
      case 59:
      case 60:
        return this.#repeat(at);
      case 92:
        if (!this.#matches(ESCAPED_BYTE, at)) return /[nrt]/.test(text.charAt(at + 1)) ? at + 2 : at + 1;
        return this.#bytes([byteAt(parseInt(text.slice(at + 2, at + 4), 16), at, at + 4)]);
      case 45:
        return Math.max(
          at + 1,
          at >= this.#dashesEnd && this.#codeAt(at + 1) !== 32 ? this.#dashedBits(at) : 0,
        );
      case 42:
        if (this.#dumpLine === rows.line - 1) this.#starLine = rows.line;
        return at + 1;
      case 58:
      case 61:
      case 62:
      case 0x2192:
        rows.endRow();
        return at + 1;
      case 46:
      case 0x2026:
        if (code !== 46 || text[at + 1] === '.') rows.endRow();
        return at + 1;
      default:
        return at + 1;
    }
  }

  #quote(at: number): number {
    const text = this.#text;
    const before = this.#codeAt(at - 1);
    if (kindOf(before) || before === 92) return at + 1;
    const literal = text[at] === "'" && text[at + 1] === 'h' ? readLiteral(text, at) : undefined;
    if (literal && !(literal.kinds & STRAY)) return this.#number(literal);
    // gdb cuts a string into pieces around its repeats.
    const isPiece = this.#rows.previous?.source === BYTE_DIGITS && this.#rows.row?.endsWithComma === true;
    const bytes = readString(text, at, isPiece);
    return bytes ? this.#bytes(bytes) : at + 1;
  }

  #bytes(bytes: readonly Numeral[]): number {
    const rows = this.#rows;
    const isWhole =
      bytes.length >= this.#bitCount / 8 && (rows.row?.numerals.length ?? 0) >= this.#bitCount / 8;
    if (rows.previous?.source !== BYTE_DIGITS || isWhole) rows.endRow();
    for (const byte of bytes) rows.add(byte);
    return bytes[0].end;
  }

  /** gdb's `0x0 <repeats 11 times>` and Rust's `[0; 48]`. */
  #repeat(at: number): number {
    const { row, previous } = this.#rows;
    if (!row || !previous || !this.#matches(REPEAT, at)) return at + 1;
    const end = REPEAT.lastIndex;
    const count = Number(this.#text.slice(at, end).replace(/\D/g, ''));
    const copy = { ...previous, end };
    if (!this.#allowsRepeating(count)) row.numerals.push({ ...copy, kinds: STRAY });
    else for (let i = 1; i < count; i++) this.#rows.add(copy);
    return end;
  }

  #allowsRepeating(count: number): boolean {
    return count > 0 && count <= LONGEST_ROW && (this.#repeatedCount += count) <= MOST_REPEATED;
  }

  /** VHDL writes "don't care" as a dash. Returns `start` if the dashes are punctuation. */
  #dashedBits(start: number): number {
    this.#matches(DASHED_BITS, start);
    const end = (this.#dashesEnd = DASHED_BITS.lastIndex);
    if (![32, 64, this.#bitCount, 2 * this.#bitCount].includes(end - start)) return start;
    const isRule = /^-+$/.test(this.#text.slice(start, end));
    const isAssigned =
      end - start >= this.#bitCount && /[=:"] ?$/.test(this.#text.slice(Math.max(0, start - 2), start));
    return isRule && !isAssigned ? start : this.#number(numeralAt(this.#text, start, end, start, end, 2));
  }

  #mayBeOffset(start: number, end: number): boolean {
    return this.#text[end] === ':' || this.#text.startsWith('000', start) || this.#text.startsWith('  ', end);
  }

  /** False for a lone number that closes no dump. */
  #dumpRow(start: number, dump: DumpRow): boolean {
    const rows = this.#rows;
    const before = this.#dump;
    const followsStar = this.#starLine === rows.line - 1 && this.#starLine > 0;
    const follows =
      before?.offset.length === dump.offset.length && (followsStar || this.#dumpLine === rows.line - 1);
    if (dump.numerals.length === 0 && !follows) return false;
    const send = (address: number, numerals: readonly Numeral[]) => {
      rows.address(start, address);
      for (const numeral of numerals) rows.add(numeral);
      rows.endRow();
    };
    if (before && follows && followsStar) {
      const count = repeatsBetween(before, dump, Math.ceil(this.#bitCount / 8));
      const copies = before.numerals.map((numeral) => ({ ...numeral, start, end: start }));
      if (this.#allowsRepeating(count * copies.length)) {
        for (let i = 1; i <= count; i++) send(parseInt(before.offset, 16) + i / (count + 1), copies);
      }
    }
    send(parseInt(dump.offset, 16), dump.numerals);
    this.#dump = dump.numerals.length > 0 ? dump : undefined;
    this.#dumpLine = rows.line;
    return true;
  }

  #codeAt(at: number): number {
    return at >= 0 && at < this.#text.length ? this.#text.charCodeAt(at) : 10;
  }

  #matches(pattern: RegExp, at: number): boolean {
    pattern.lastIndex = at;
    return pattern.test(this.#text);
  }
}
