import { range } from 'd3-array';
import type { Design, StepWords } from '../design.ts';
import { chunks, countingHex, littleEndianDigits } from '../layout.ts';

const shift = (short: string, formula: string, why: string): StepWords => ({
  short,
  formula: () => [formula],
  why,
});

export const saturnin: Design = {
  id: 'saturnin',
  name: 'Saturnin',
  summary: 'A block cipher with a 256-bit block and key, arranged as a 4 × 4 × 4 cube of nibbles.',
  inputName: 'block',
  endianness: 'little',
  wordBits: 16,
  steps: {
    sbox: shift('sbox', '', ''),
    'sr-slice': shift('sr-slice', '', ''),
    'sr-sheet': shift('sr-sheet', '', ''),
    mds: shift('mds', '', ''),
    'sr-slice-inv': shift('sr-slice⁻¹', '', ''),
    'sr-sheet-inv': shift('sr-sheet⁻¹', '', ''),
    'add-constant': shift('constant', '', ''),
    'add-key': shift('key', '', ''),
  },
  parameterWords: {},
  variantName: (params) => `Saturnin, ${params['super-rounds'][0]} super-rounds, domain ${params.domain[0]}`,
  example: {
    input: `${countingHex(16)}80${'00'.repeat(15)}`,
    key: countingHex(32),
    params: { domain: 6 },
    flip: ['input:1'],
  },
  vectors: [
    {
      name: 'Saturnin-Short',
      source: 'Record 1 of the NIST known answers for Saturnin-Short, which is one block in domain 6.',
      input: `${countingHex(16)}80${'00'.repeat(15)}`,
      key: countingHex(32),
      params: { 'super-rounds': 10, domain: 6 },
      output: 'ef142fc810ce92839726d600fccfd7119050da25a3ec5586c7c43ca668e3c8c0',
    },
  ],
  nameBit: (bit) => `bit ${bit}`,
  hexLayout: () => ({
    order: '',
    groups: [{ label: '', words: range(16).map((r) => littleEndianDigits(16 * r, 16)) }],
  }),
  keyboardRows: (width) => chunks(range(width), 16),
  viewOptions: [],
  compactHeight: (width) => width,
  draw() {},
};
