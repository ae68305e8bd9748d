import { styleText } from 'node:util';

/** Colour only where standard output is a terminal that wants it. */
export function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export const spaced = (hex: string): string => hex.replace(/.{8}(?!$)/g, '$& ');

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

/** The end of a command's help. Each example is what follows the command's name. */
export const examplesHelp = (command: string, examples: readonly string[]): string =>
  `\nExamples:\n${examples.map((each) => `  roundscope ${command} ${each}`).join('\n')}`;

/** The first column is set left, and the others right. */
export function alignedRows(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

const BAR_WIDTH = 30;

/** A bar on standard error, if that is a terminal; it is wiped when the work is done. */
export function showProgress(done: number, total: number, unit = 'samples'): void {
  if (!process.stderr.isTTY) return;
  const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
  process.stderr.cursorTo(0);
  if (done < total)
    process.stderr.write(`${bar} ${done.toLocaleString('en')} of ${total.toLocaleString('en')} ${unit}`);
  process.stderr.clearLine(1);
}
