import { group } from 'd3-array';
import type { ModeDiagnosis, ModeDifference } from '../mode-diagnosis/mode-diagnosis.ts';
import { printable } from './check.ts';
import { spaced, styled } from './terminal.ts';

/** Of a long output, so many digits are shown, from the word before the first wrong one. */
const DIGITS_SHOWN = 96;

function differenceLines({ expected, found, bits }: ModeDifference): string[] {
  const first = expected.length > DIGITS_SHOWN ? 8 * Math.max(0, ((bits.at(0) ?? 0) >> 5) - 1) : 0;
  const [right, wrong] = [expected, found].map((hex) => hex.slice(first, first + DIGITS_SHOWN));
  const marks = [...wrong].map((digit, index) => (digit === right[index] ? ' ' : '^')).join('');
  return [
    `  expected  ${spaced(right) || 'nothing'}${first > 0 ? `  (from byte ${first / 2})` : ''}`,
    `  found     ${spaced(wrong)}`,
    styled('red', `            ${spaced(marks)}`.trimEnd()),
  ];
}

export function modeDiagnosisLines(result: ModeDiagnosis): string[] {
  const { verdict, summary, firstDifference, causes, advice, notes, reading, link, primitiveLink } = result;
  const explanations = [...group(causes, ({ explanation }) => explanation).values()];
  return [
    styled('bold', `${verdict === 'match' ? '✓' : '✕'} ${summary}`),
    ...(firstDifference ? differenceLines(firstDifference) : []),
    // The summary already names a lone explanation.
    ...(explanations.length > 1
      ? [
          '',
          'Each of these reproduces all that was given:',
          ...explanations.map((parts) =>
            styled('bold', `  ${parts.map(({ text }) => text).join('. Also, ')}`),
          ),
        ]
      : []),
    ...(advice
      ? ['', advice.text, `  input  ${advice.input}`, ...advice.code.split('\n').map((line) => `  ${line}`)]
      : []),
    '',
    ...[...notes, `Read ${reading}`].map(printable),
    ...(link && verdict === 'mismatch' ? [styled('dim', `The mode: ${link}`)] : []),
    ...(primitiveLink ? [styled('dim', `The wrong call: ${primitiveLink}`)] : []),
  ];
}
