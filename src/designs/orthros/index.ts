import { range } from 'd3-array';
import type { Design, StepWords } from '../design.ts';
import { chunks, digitsOf } from '../layout.ts';

const words = (short: string): StepWords => ({ short, formula: () => [], why: '' });

const SECOND_VECTOR = { input: 'a947436710924ccd47f2d571deea8f05', key: '4a2be60e3db6abe0c03eaec66fd05d0c' };
const SOURCE = 'Table 20 of the Orthros paper (Banik, Isobe, Liu, Minematsu and Sakamoto, ToSC 2021).';

export const orthros: Design = {
  id: 'orthros',
  name: 'Orthros',
  summary:
    'A low-latency pseudorandom function of 128 bits: the XOR of two keyed branches that run side by side.',
  inputName: 'input',
  endianness: 'big',
  wordBits: 16,
  steps: {
    sbox: words('sbox'),
    'bit-permutation': words('bit-perm'),
    'nibble-permutation': words('nibble-perm'),
    mix: words('mix'),
    'add-key': words('key'),
    'add-constant': words('constant'),
    sum: words('sum'),
  },
  parameterWords: {},
  variantName: () => 'Orthros',
  example: { ...SECOND_VECTOR, flip: ['input:56'] },
  vectors: [
    {
      name: 'Vector 1',
      source: SOURCE,
      input: '00'.repeat(16),
      key: '00'.repeat(16),
      output: '6060acb118f411e434ba4e01984de0de',
    },
    { name: 'Vector 2', source: SOURCE, ...SECOND_VECTOR, output: 'e4cec0d077a3401d8c4d07b6d5196e5f' },
  ],
  nameBit: (bit) => `bit ${bit}`,
  hexLayout: (width) => ({
    order: '',
    groups: [{ label: '', words: chunks(range(width), 16).map(digitsOf) }],
  }),
  keyboardRows: (width) => chunks(range(width), 16),
  viewOptions: [],
  compactHeight: (width) => width,
  draw() {},
};
