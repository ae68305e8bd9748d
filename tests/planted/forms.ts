/** Prints canonical states as real tools would. It shares no code with the readers that it tests. */

export interface Row {
  readonly label: string;
  readonly bytes: Uint8Array;
}

export interface Shape {
  readonly bitCount: number;
  readonly endianness: 'little' | 'big';
  readonly wordBits: number;
}

export interface Form {
  readonly id: string;
  fits(bitCount: number): boolean;
  write(rows: readonly Row[], shape: Shape): string;
}

const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');
const padded = (value: bigint | number, digits: number, radix = 16): string =>
  value.toString(radix).padStart(digits, '0');

function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

function integer(bytes: Uint8Array, { endianness }: Shape): bigint {
  return BigInt(`0x${hex(endianness === 'little' ? bytes.toReversed() : bytes)}`);
}

/** A ring of 257 bits leaves most of its last word empty. */
function words(bytes: Uint8Array, shape: Shape, bits: number): bigint[] {
  return chunks([...bytes], bits / 8).map((word) => integer(Uint8Array.from(word), shape));
}

function hexWords(bytes: Uint8Array, shape: Shape, bits: number): string[] {
  return words(bytes, shape, bits).map((word) => padded(word, bits / 4));
}

const widthOf = (bytes: Uint8Array, shape: Shape): number =>
  shape.bitCount % 8 === 0 ? 8 * bytes.length : shape.bitCount;

const literal = (bytes: Uint8Array, shape: Shape): string =>
  padded(integer(bytes, shape), Math.ceil(widthOf(bytes, shape) / 4));

const binary = (bytes: Uint8Array, shape: Shape): string =>
  padded(integer(bytes, shape), widthOf(bytes, shape), 2);

const printable = (byte: number): boolean => byte >= 0x20 && byte < 0x7f;
const textColumn = (bytes: readonly number[]): string =>
  bytes.map((byte) => (printable(byte) ? String.fromCharCode(byte) : '.')).join('');

function pythonBytes(bytes: Uint8Array): string {
  const quote = bytes.includes(39) && !bytes.includes(34) ? '"' : "'";
  const named: Record<number, string | undefined> = { 9: '\\t', 10: '\\n', 13: '\\r', 92: '\\\\' };
  const body = Array.from(bytes, (byte) => {
    const character = String.fromCharCode(byte);
    if (character === quote) return `\\${quote}`;
    return named[byte] ?? (printable(byte) ? character : `\\x${padded(byte, 2)}`);
  });
  return `b${quote}${body.join('')}${quote}`;
}

function gdbArray(values: readonly bigint[]): string {
  const parts: string[] = [];
  for (let i = 0; i < values.length;) {
    let count = 1;
    while (values[i + count] === values[i]) count++;
    parts.push(`0x${values[i].toString(16)}${count >= 10 ? ` <repeats ${count} times>` : ''}`);
    i += count >= 10 ? count : 1;
  }
  return `{${parts.join(', ')}}`;
}

/**
 * The widest rows go to the register, whole or in lanes. Narrower ones, which are Orthros's input and output,
 * go to a port of their own.
 */
function waveform(rows: readonly Row[], shape: Shape, laneBits?: number): string {
  const widest = Math.max(...rows.map(({ bytes }) => bytes.length));
  const width = widthOf(new Uint8Array(widest), shape);
  const ids = Array.from({ length: laneBits ? Math.ceil(width / laneBits) : 1 }, (_, i) => `s${i}`);
  const lines = [
    '$timescale 1ns $end',
    '$scope module tb $end',
    '$var wire 1 ! clk $end',
    ...(rows.some(({ bytes }) => bytes.length < widest)
      ? [`$var wire ${shape.bitCount} % data [${shape.bitCount - 1}:0] $end`]
      : []),
    '$scope module dut $end',
    '$var reg 8 " count [7:0] $end',
    ...ids.map((id, i) =>
      laneBits
        ? `$var reg ${laneBits} ${id} lane_${i} [${laneBits - 1}:0] $end`
        : `$var reg ${width} ${id} state [${width - 1}:0] $end`,
    ),
    '$upscope $end',
    '$upscope $end',
    '$enddefinitions $end',
    '#0',
    '$dumpvars',
    '0!',
    'bx "',
    ...ids.map((id) => `bx ${id}`),
    '$end',
  ];
  let held: bigint[] = [];
  rows.forEach(({ bytes }, i) => {
    lines.push(`#${10 * i + 10}`, '1!', `b${(i % 256).toString(2)} "`);
    if (bytes.length < widest) lines.push(`b${integer(bytes, shape).toString(2)} %`);
    else {
      const values = laneBits ? words(bytes, shape, laneBits) : [integer(bytes, shape)];
      values.forEach(
        (value, lane) => value !== held[lane] && lines.push(`b${value.toString(2)} ${ids[lane]}`),
      );
      held = values;
    }
    lines.push(`#${10 * i + 15}`, '0!');
  });
  return `${lines.join('\n')}\n`;
}

const always = (): boolean => true;
const wholeBytes = (bitCount: number): boolean => bitCount % 8 === 0;

function form(
  id: string,
  print: (row: Row, shape: Shape, index: number) => string | string[],
  fits: Form['fits'] = always,
): Form {
  const write: Form['write'] = (rows, shape) =>
    `${rows.flatMap((row, index) => print(row, shape, index)).join('\n')}\n`;
  return { id, fits, write };
}

export const FORMS: readonly Form[] = [
  form('plain-hex', ({ bytes }) => hex(bytes)),
  form('labelled-hex', ({ label, bytes }) => `${label}: ${hex(bytes).toUpperCase()}`),
  form('spaced-bytes', ({ label, bytes }) => [label, hexBytes(bytes).join(' ')]),
  form('counted-words', ({ bytes }, shape, i) => `${i} ${hexWords(bytes, shape, 32).join(' ')}`),
  form('own-words', ({ label, bytes }, shape) => {
    const printed = hexWords(bytes, shape, shape.wordBits).map((word) => `0x${word}`);
    return `(${label}) ${printed.join(' ')} `;
  }),
  form('long-words', ({ label, bytes }, shape) => `${label} = ${hexWords(bytes, shape, 64).join(' ')}`),
  form(
    'xkcp',
    ({ label, bytes }, shape) => [
      label,
      ...chunks(hexWords(bytes, shape, 32), 4).map((plane, y) =>
        plane.map((lane, x) => `a${y}${x} ${lane}`).join(', '),
      ),
      '',
    ],
    (bitCount) => bitCount === 384,
  ),
  form('word-grid', ({ label, bytes }, shape) => [
    `--- ${label} ---`,
    ...chunks(hexWords(bytes, shape, 32), 4).map((row) => row.join(' ')),
  ]),
  form('word-a-line', ({ label, bytes }, shape) => [
    `${label}:`,
    ...hexWords(bytes, shape, 32).map((word, i) => `  s[${i}] = 0x${word}`),
  ]),
  form(
    'byte-matrix',
    ({ label, bytes }) => {
      const printed = hexBytes(bytes);
      const matrices = chunks(printed, 16).flatMap((block) =>
        [0, 1, 2, 3].map((row) => block.filter((_, i) => i % 4 === row).join(' ')),
      );
      return [label, ...matrices, ''];
    },
    (bitCount) => bitCount === 128,
  ),
  form('python-integer', ({ label, bytes }, shape) => `${label} 0x${integer(bytes, shape).toString(16)}`),
  form('python-decimal', ({ label, bytes }, shape) => `${label}: ${integer(bytes, shape)}`),
  form('python-bytes', ({ label, bytes }) => `${label} ${pythonBytes(bytes)}`),
  form('python-list', ({ label, bytes }) => `${label} [${bytes.join(', ')}]`),
  form('rust-hex', ({ label, bytes }) => {
    const printed = Array.from(bytes, (byte) => byte.toString(16));
    return `[src/lib.rs:88:9] ${label} = State { st: [${printed.join(', ')}] }`;
  }),
  form('rust-pretty', ({ label, bytes }, shape) => [
    `${label}: State {`,
    '    words: [',
    ...words(bytes, shape, 32).map((word) => `        ${word},`),
    '    ],',
    '}',
  ]),
  form('java-signed', ({ label, bytes }, _, i) => {
    const time = `12:00:${padded(i % 60, 2, 10)}.${padded((37 * i) % 1000, 3, 10)}`;
    return `${time} [main] DEBUG ${label} - [${Int8Array.from(bytes).join(', ')}]`;
  }),
  form('node-buffer', ({ label, bytes }) => `${label} <Buffer ${hexBytes(bytes).join(' ')}>`),
  form('node-words', ({ label, bytes }, shape) => {
    const signed = words(bytes, shape, 32).map((word) => String(BigInt.asIntN(32, word)).padStart(11));
    const body = chunks(signed, 3).map((row) => `  ${row.join(', ')}`);
    return [`${label} Int32Array(${signed.length}) [`, body.join(',\n'), ']'];
  }),
  form('json-lines', ({ label, bytes }, _, i) => JSON.stringify({ n: i, at: label, state: hex(bytes) })),
  form('xxd', ({ label, bytes }) => [
    label,
    ...chunks([...bytes], 16).map((row, i) => {
      const groups = chunks(row, 2).map((pair) => hex(Uint8Array.from(pair)));
      return `${padded(16 * i, 8)}: ${groups.join(' ').padEnd(39)}  ${textColumn(row)}`;
    }),
  ]),
  form('gdb-examine', ({ bytes }, shape) => [
    `(gdb) x/${Math.ceil(bytes.length / 4)}wx s`,
    ...chunks(hexWords(bytes, shape, 32), 4).map(
      (row, i) =>
        `0x${(0x555555558040 + 16 * i).toString(16)} <s${i ? `+${16 * i}` : ''}>:\t0x${row.join('\t0x')}`,
    ),
  ]),
  form('gdb-print', ({ bytes }, shape, i) => [
    '(gdb) p/x s',
    `$${i + 1} = ${gdbArray(words(bytes, shape, 32))}`,
  ]),
  form(
    'vhdl-report',
    ({ bytes }, shape, i) =>
      `tb.vhd:52:9:@${10 * i + 30}ns:(report note): state = ${literal(bytes, shape).toUpperCase()}`,
  ),
  form('verilog-hex', ({ bytes }, shape, i) => `# t=${10 * i + 30} state=${literal(bytes, shape)} valid=1`),
  form('verilog-binary', ({ bytes }, shape, i) => `${String(10 * i).padStart(20)} ${binary(bytes, shape)}`),
  form('bit-list', ({ label, bytes }, shape) => {
    const bits = [...binary(bytes, shape)];
    return `${label} [${(shape.endianness === 'little' ? bits.toReversed() : bits).join(', ')}]`;
  }),
  form(
    'bit-then-words',
    ({ label, bytes }, shape) => {
      const ring = integer(bytes, shape);
      const rest = Array.from({ length: 8 }, (_, i) => BigInt.asUintN(32, ring >> BigInt(1 + 32 * i)));
      return `${label}: ${ring & 1n} ${rest.map((word) => padded(word, 8)).join(' ')}`;
    },
    (bitCount) => bitCount === 257,
  ),
  { id: 'vcd-vector', fits: always, write: (rows, shape) => waveform(rows, shape) },
  { id: 'vcd-lanes', fits: wholeBytes, write: (rows, shape) => waveform(rows, shape, shape.wordBits) },
];

function hexBytes(bytes: Uint8Array): string[] {
  return Array.from(bytes, (byte) => padded(byte, 2));
}
