/* Counting the ones in a batch. */
#ifndef ROUNDSCOPE_POPCOUNT_H
#define ROUNDSCOPE_POPCOUNT_H

#include "../circuit/program.h"

typedef uint8_t byte_lanes __attribute__((vector_size(16)));
typedef uint32_t count_lanes __attribute__((vector_size(16)));

#define INLINE static inline __attribute__((always_inline))

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

INLINE byte_lanes ones_in_bytes(simd_word w) { return (byte_lanes)wasm_i8x16_popcnt((v128_t)w); }

INLINE v128_t sum_pairs(byte_lanes a, byte_lanes b) {
  return wasm_i16x8_add(wasm_u16x8_extadd_pairwise_u8x16(wasm_i64x2_shuffle(a, b, 0, 2)),
                        wasm_u16x8_extadd_pairwise_u8x16(wasm_i64x2_shuffle(a, b, 1, 3)));
}

INLINE count_lanes sum_each(const byte_lanes four[4]) {
  v128_t ab = sum_pairs(four[0], four[1]), cd = sum_pairs(four[2], four[3]);
  v128_t pairs =
      wasm_i16x8_add(wasm_i32x4_shuffle(ab, cd, 0, 2, 4, 6), wasm_i32x4_shuffle(ab, cd, 1, 3, 5, 7));
  return (count_lanes)wasm_i32x4_extadd_pairwise_i16x8(pairs);
}
#else
INLINE byte_lanes ones_in_bytes(simd_word w) {
  w -= w >> 1 & 0x5555555555555555U;
  w = (w & 0x3333333333333333U) + (w >> 2 & 0x3333333333333333U);
  return (byte_lanes)((w + (w >> 4)) & 0x0f0f0f0f0f0f0f0fU);
}

INLINE count_lanes sum_each(const byte_lanes four[4]) {
  count_lanes sums = {0};
  for (size_t i = 0; i < 64; i++)
    sums[i / 16] += four[i / 16][i % 16];
  return sums;
}
#endif

/* A full adder on every bit at once: adds a and b to *low, and returns the carry. */
INLINE simd_word add_two(simd_word *low, simd_word a, simd_word b) {
  simd_word either = a ^ b;
  simd_word carry = (a & b) | (either & *low);
  *low ^= either;
  return carry;
}

INLINE simd_word differing(const batch *a, const batch *b, size_t word) {
  return a->words[word] ^ b->words[word];
}

/* Adds four words of the difference, from `first` on, to *ones and *twos, and returns the carry. */
INLINE simd_word add_four(simd_word *ones, simd_word *twos, const batch *a, const batch *b, size_t first) {
  simd_word carry = add_two(ones, differing(a, b, first), differing(a, b, first + 1));
  return add_two(twos, carry, add_two(ones, differing(a, b, first + 2), differing(a, b, first + 3)));
}

/* The ones in the XOR of two batches, spread over 16 bytes. A population count costs as much as two full
 * adders, so the words are first added up as far as they go. */
INLINE byte_lanes count_differing(const batch *a, const batch *b) {
  _Static_assert(BATCH_WORDS == 16, "the adders below take 16 words");
  simd_word ones = differing(a, b, 0);
  simd_word twos = add_two(&ones, differing(a, b, 1), differing(a, b, 2));
  simd_word fours = add_four(&ones, &twos, a, b, 3);
  simd_word carry = add_four(&ones, &twos, a, b, 7);
  byte_lanes count = ones_in_bytes(add_two(&fours, carry, add_four(&ones, &twos, a, b, 11)));
  count = count + count + ones_in_bytes(fours);
  count = count + count + ones_in_bytes(twos);
  return count + count + ones_in_bytes(ones) + ones_in_bytes(differing(a, b, 15));
}

#endif
