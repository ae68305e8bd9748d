import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';

/** One entry, 0 or 1, for each bit, in the design's own numbering. */
export type Bits = Uint8Array;

/** Which end of a byte holds the byte's lowest-numbered bit. */
export type BitOrder = 'lsb-first' | 'msb-first';

/** The power of two that a bit has within its byte. */
export function placeInByte(bitIndex: number, order: BitOrder): number {
  return order === 'lsb-first' ? bitIndex % 8 : 7 - (bitIndex % 8);
}

export function packBits(bits: Bits, order: BitOrder): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(bits.length / 8));
  bits.forEach((bit, index) => (bytes[index >> 3] |= bit << placeInByte(index, order)));
  return bytes;
}

export function unpackBits(bytes: Uint8Array, bitCount: number, order: BitOrder): Bits {
  return new Uint8Array(bitCount).map((_, index) => (bytes[index >> 3] >> placeInByte(index, order)) & 1);
}

/** The number made by the listed bits, most significant first. */
export function numberAt(bits: Bits, indices: readonly number[]): number {
  return indices.reduce((value, index) => value * 2 + bits[index], 0);
}

export function countOnes(bits: Bits): number {
  let count = 0;
  for (let index = 0; index < bits.length; index++) count += bits[index];
  return count;
}

export function indicesOfOnes(bits: Bits): number[] {
  const indices: number[] = [];
  bits.forEach((bit, index) => bit && indices.push(index));
  return indices;
}

export const toHex: (bytes: Uint8Array) => string = bytesToHex;

export const joinBytes = (parts: readonly Uint8Array[]): Uint8Array => concatBytes(...parts);

/** For hex that is known to be clean; `readState` takes what people type. */
export function fromHex(hex: string): Uint8Array {
  return hexToBytes(hex);
}
