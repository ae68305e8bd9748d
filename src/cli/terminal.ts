import { styleText } from 'node:util';

/** Colour only where standard output is a terminal that wants it. */
export function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}
