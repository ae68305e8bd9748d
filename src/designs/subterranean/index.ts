import { range } from 'd3-array';
import type { Design, StepWords } from '../design.ts';
import { chunks, countingHex, littleEndianDigits } from '../layout.ts';

const words = (symbol: string, short: string): StepWords => ({ symbol, short, formula: () => [], why: '' });

export const subterranean: Design = {
  id: 'subterranean',
  name: 'Subterranean',
  summary: 'The round of Subterranean 2.0, on a ring of 257 bits. It has no key, and all rounds are alike.',
  inputName: 'input',
  endianness: 'little',
  wordBits: 8,
  standardRounds: 8,
  steps: {
    chi: words('χ', 'chi'),
    iota: words('ι', 'iota'),
    theta: words('θ', 'theta'),
    pi: words('π', 'pi'),
  },
  parameterWords: {},
  variantName: () => 'Subterranean',
  example: { input: `${countingHex(32)}01`, flip: ['input:24'] },
  vectors: [
    {
      name: 'One round',
      source: "The second test pair of Pedro Massolino's hardware implementation, hw-subterranean.",
      input: 'afaaa3e09d4817975c5bc0cbddb80e1d77ca2c4a7fa45b05362c7e30790f7c8100',
      rounds: 1,
      output: '8e5b5df71d582842d6020b98d81ea9bc4959c566027c74d239667091fea0a8dd01',
    },
  ],
  nameBit: (bit) => `bit ${bit}`,
  hexLayout: () => ({
    order: '',
    groups: [{ label: '', words: range(32).map((r) => littleEndianDigits(8 * r, 8)) }],
  }),
  keyboardRows: (width) => chunks(range(width), 16),
  viewOptions: [],
  compactHeight: (width) => width,
  draw() {},
};
