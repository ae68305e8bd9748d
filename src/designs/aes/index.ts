import { range } from 'd3-array';
import type { Design, StepWords } from '../design.ts';
import { chunks, countingHex, littleEndianDigits } from '../layout.ts';
import { drawAtlas } from './atlas.ts';

const words = (short: string): StepWords => ({ short, formula: () => [], why: '' });

const APPENDIX_B = { input: '3243f6a8885a308d313198a2e0370734', key: '2b7e151628aed2a6abf7158809cf4f3c' };

export const aes: Design = {
  id: 'aes',
  name: 'AES',
  summary:
    'AES-128, the familiar baseline: a block cipher with a 128-bit block and key, arranged as 4 × 4 bytes.',
  inputName: 'block',
  endianness: 'big',
  wordBits: 32,
  steps: {
    'sub-bytes': words('sub-bytes'),
    'shift-rows': words('shift-rows'),
    'mix-columns': words('mix-cols'),
    'add-key': words('key'),
  },
  parameterWords: {},
  variantName: () => 'AES-128',
  example: { ...APPENDIX_B, flip: ['input:0'] },
  vectors: [
    {
      name: 'Appendix B',
      source: 'Appendix B of FIPS 197.',
      ...APPENDIX_B,
      output: '3925841d02dc09fbdc118597196a0b32',
    },
    {
      name: 'Appendix C.1',
      source: 'Appendix C.1 of FIPS 197.',
      input: '00112233445566778899aabbccddeeff',
      key: countingHex(16),
      output: '69c4e0d86a7b0430d8cdb78070b4c55a',
    },
  ],
  nameBit: (bit) => `bit ${bit}`,
  hexLayout: () => ({
    order: '',
    groups: [{ label: '', words: range(16).map((r) => littleEndianDigits(8 * r, 8)) }],
  }),
  keyboardRows: (width) => chunks(range(width), 16),
  viewOptions: [],
  compactHeight: (width) => width,
  draw() {},
  drawAtlas,
};
