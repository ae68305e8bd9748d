import { readDumpRow, repeatsBetween, type DumpRow } from './dump-row.ts';
import { hashWord, roleOf } from './labels.ts';
import { LineRows, LONGEST_ROW } from './line-rows.ts';
import {
  A_TO_F,
  BYTE_DIGITS,
  byteAt,
  changed,
  DECIMAL,
  digitsOf,
  isBinary,
  kindOf,
  negated,
  numeralAt,
  plainNumeral,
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
const DATE_OR_TIME = /\d{1,4}([-:/])\d\d\1\d{1,4}(?:\.\d{1,9}|,\d{3}(?!,))?(?!\1\w\w(?:\1|$)|\d)/my;
const [SPACE, COMMA, HYPHEN, COLON, MINUS] = [32, 44, 45, 58, 0x2212];
/** Numbers that repeat counts and a dump's `*` may add to a whole log. */
const MOST_REPEATED = 10_000_000;

/** Goes through a log once, handing its rows of numbers to `sink`. */
export class Scanner {
  readonly #text: string;
  readonly #bitCount: number;
  readonly #sink: RowSink;
  readonly #rows: LineRows;
  #repeatedCount = 0;
  /** The colon or hyphen that joins the present row, as in 8d:d8; else 0. */
  #joiner = 0;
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
      if (code === SPACE) {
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
    const numeral =
      kinds & STRAY && !(kinds & DECIMAL) ? undefined : readWord(text, start, end, kinds, rows.previous);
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
    const isIndex = role !== 'moment' && (endsWithDigit || (isLetter && this.#namesValue(end)));
    rows.name(key, role === 'moment' && endsWithDigit ? undefined : role, isIndex);
    return end;
  }

  /** Words that are valid hex: `add`, XKCP's `a00`, the `b` of `b = …`. */
  #isName(numeral: Numeral, next: number): boolean {
    const { start, end, kinds, digitCount, radix } = numeral;
    if (radix !== 0 || digitCount > 7 || kindOf(this.#text.charCodeAt(start)) & DECIMAL) return false;
    if (next === 91 || next === 40) return true;
    if (this.#namesValue(end)) return digitCount < 4 || !(kinds & DECIMAL);
    if (digitCount <= 3 && kinds & DECIMAL && this.#matches(LANE_AND_VALUE, start)) {
      return !this.#rows.row || this.#rows.row.isIndexed;
    }
    const isWordLength = digitCount === 3 || digitCount > 4;
    return kinds === A_TO_F && isWordLength && !this.#rows.row && !this.#rows.isInList;
  }

  #number(numeral: Numeral): number {
    const rows = this.#rows;
    const { start, end, digitCount, kinds, radix } = numeral;
    const isLong = digitCount >= 20 && this.#sink.isLong(numeral);
    const before = this.#codeAt(start - 1);
    const isJoined = this.#joiner === before && rows.previous?.end === start - 1;
    if (this.#joiner !== 0 && !isJoined) this.#endJoinedRow();
    const labelEnd = isJoined || digitCount >= 20 ? 0 : this.#asLabel(numeral, before);
    if (labelEnd > 0) return labelEnd;

    const { previous } = rows;
    if (previous && !isJoined && this.#startsAnotherRow(previous, numeral, isLong)) rows.endRow();
    const isNegative =
      (before === HYPHEN || before === MINUS) &&
      !kindOf(this.#codeAt(start - 2)) &&
      this.#codeAt(start - 2) !== HYPHEN &&
      (radix === 16 ? digitCount <= 16 : kinds <= DECIMAL);
    rows.add(isNegative ? negated(numeral) : numeral);
    if (isLong && rows.row && rows.row.numerals.length > 64) rows.endRow();
    if (this.#joiner !== 0) return this.#codeAt(end) === this.#joiner ? end + 1 : end;
    return isLong ? end : this.#moreOfRow(end, radix);
  }

  /** Takes a number that is an address, a time, a round or an index, and returns its end; else returns 0. */
  #asLabel(numeral: Numeral, before: number): number {
    const text = this.#text;
    const rows = this.#rows;
    const { start, end, digitCount, kinds, radix } = numeral;
    const next = this.#codeAt(end);
    const afterNext = this.#codeAt(end + 1);
    if (isJoiner(next) && kindOf(afterNext)) {
      if (this.#matches(DATE_OR_TIME, start)) {
        rows.aside(false);
        return DATE_OR_TIME.lastIndex;
      }
      const goesOn =
        (next === COLON || next === HYPHEN) && digitCount > 1 && this.#codeAt(end + 1 + digitCount) === next;
      rows.aside(!goesOn && next === COLON);
      if (goesOn) this.#joiner = next;
      return goesOn ? 0 : end;
    }
    if (radix === 16 && !rows.row && (next === COLON || afterNext === 60)) {
      const colon = this.#matches(SYMBOL_NAME, end) ? SYMBOL_NAME.lastIndex : end;
      if (text[colon] !== ':') return 0;
      rows.address(start, parseInt(digitsOf(numeral), 16));
      return colon + 1;
    }
    if (radix !== 0) return 0;
    const { role } = rows;
    const isPart =
      before === 36 ||
      before === 64 ||
      (isJoiner(before) && digitCount < 8 && this.#isAfterNumber(start - 1));
    const isCounted =
      role !== undefined &&
      kinds <= DECIMAL &&
      (role === 'moment'
        ? this.#isCount(numeral)
        : digitCount <= 2 && before !== 61 && !this.#followsColon(start));
    const namesValue = (!rows.row || digitCount < 4) && this.#namesValue(end);
    if (!isPart && !isCounted && !namesValue) return 0;
    if (!isPart && !isCounted && digitCount >= 4 && next === COLON)
      rows.address(start, parseInt(digitsOf(numeral), 16) || 0);
    else rows.aside(!isPart && role !== 'moment');
    return end;
  }

  /**
   * Most of a log is plain numbers parted by spaces or commas. This takes those that follow a number at `from`,
   * several times faster than the general way, and leaves to it whatever might be something else.
   */
  #moreOfRow(from: number, radix: Numeral['radix']): number {
    const text = this.#text;
    const { row } = this.#rows;
    if (!row || (radix !== 0 && radix !== 16)) return from;
    const { numerals } = row;
    const limit = text.length - 32;
    let taken = from;
    while (taken < limit && numerals.length <= LONGEST_ROW) {
      let start = taken;
      if (text.charCodeAt(start) === COMMA) start++;
      if (text.charCodeAt(start) === SPACE) start++;
      if (start === taken) break;
      const digitsStart = radix === 16 ? start + 2 : start;
      if (radix === 16 && (text.charCodeAt(start) !== 48 || text.charCodeAt(start + 1) !== 120)) break;
      let end = digitsStart;
      let kinds = 0;
      let code = text.charCodeAt(end);
      for (let kind; end < digitsStart + 16 && (kind = kindOf(code)) !== 0; code = text.charCodeAt(++end))
        kinds |= kind;
      const digitCount = end - digitsStart;
      const isClear =
        code === COMMA ||
        code === 10 ||
        code === 93 ||
        (code === SPACE && kindOf(text.charCodeAt(end + 1)) !== 0);
      const mayBeName =
        (row.isIndexed && digitCount <= 3) || (digitCount > 8 && text.charCodeAt(start + 1) === 98);
      if (kinds === 0 || kinds >= UNKNOWN || !isClear || (mayBeName && kinds & A_TO_F)) break;
      numerals.push(plainNumeral(text, start, digitsStart, end, kinds, radix));
      taken = end;
    }
    return taken;
  }

  /** Whether `=` or `:` comes next, so that what ends at `at` is a name. */
  #namesValue(at: number): boolean {
    const next = this.#codeAt(at);
    if (next === COMMA || next === 10 || (next === SPACE && kindOf(this.#codeAt(at + 1)))) return false;
    return next === 61 || this.#matches(NAMES_VALUE, at);
  }

  /** The 3 of `round 3` and `t=3`, but not the first number of `after round: 03 …`. */
  #isCount({ start, end, digitCount }: Numeral): boolean {
    if (!this.#followsColon(start)) return digitCount < 8 || this.#text[start - 1] === '=';
    return digitCount < 8 && !/^[ ,]+[\da-f]+[ ,]+[\da-f]+\b/i.test(this.#text.slice(end, end + 24));
  }

  #followsColon(start: number): boolean {
    return this.#text[start - 1] === ':' || this.#text[start - 2] === ':';
  }

  #isAfterNumber(at: number): boolean {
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

  #endJoinedRow(): void {
    const rows = this.#rows;
    this.#joiner = 0;
    if (rows.row && rows.row.numerals.length < 4) {
      rows.row = undefined;
      rows.aside(false);
    } else rows.endRow();
  }

  #symbol(at: number, code: number): number {
    const text = this.#text;
    const rows = this.#rows;
    if (this.#joiner !== 0) this.#endJoinedRow();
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
        else rows.close(rows.row !== undefined && this.#namesValue(at + 1));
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
    const copy = changed(previous, previous.kinds, end);
    if (!this.#allowsRepeating(count)) row.numerals.push(changed(copy, STRAY, end));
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
      const copies = before.numerals.map((numeral) => changed(numeral, numeral.kinds, start));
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

/** One of `-./:`. */
function isJoiner(code: number): boolean {
  return (code >= HYPHEN && code <= 47) || code === COLON;
}
