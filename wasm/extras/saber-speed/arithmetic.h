/* All the arithmetic of the methods, so that none escapes the count. The including file defines WAYS, the
 * records that share each vector, and IS_COUNTED. */
#ifndef ROUNDSCOPE_SPEED_ARITHMETIC_H
#define ROUNDSCOPE_SPEED_ARITHMETIC_H

#include "speed.h"

/* The coefficients of one record in a vector. Lengths from here on are in vectors. */
enum { SPAN = VECTOR_WORDS / WAYS };
static const size_t WHOLE = COEFFICIENTS / SPAN;
#define VECTORS(coefficients) ((size_t)(coefficients) / SPAN)

#define UNROLLED _Pragma("GCC unroll 16")

HOT void count(uint32_t *counter, uint32_t by) {
  if (IS_COUNTED) *counter += by;
}

HOT u16x8 times(u16x8 a, u16x8 b) {
  count(&tally.multiplications, VECTOR_WORDS);
  return a * b;
}

HOT u16x8 plus(u16x8 a, u16x8 b) {
  count(&tally.additions, VECTOR_WORDS);
  return a + b;
}

HOT u16x8 minus(u16x8 a, u16x8 b) {
  count(&tally.additions, VECTOR_WORDS);
  return a - b;
}

HOT u16x8 scaled(u16x8 a, uint16_t by) {
  count(&tally.scalings, VECTOR_WORDS);
  return a * by;
}

/* Divides by 2^bits, after which that many top bits are wrong. */
HOT u16x8 halved(u16x8 a, unsigned bits) {
  count(&tally.scalings, VECTOR_WORDS);
  return a >> bits;
}

HOT const uint8_t *coefficient_at(const u16x8 *p, size_t k) {
  return (const uint8_t *)p + k * WAYS * sizeof(uint16_t);
}

/* Each record's coefficient k, in all of that record's lanes. */
HOT u16x8 spread(const u16x8 *p, size_t k) {
  uint16_t one;
  uint64_t four;
  if (WAYS == 1) {
    memcpy(&one, coefficient_at(p, k), sizeof one);
    return (u16x8){one, one, one, one, one, one, one, one};
  }
  memcpy(&four, coefficient_at(p, k), sizeof four);
  return (u16x8)(u64x2){four, four};
}

/* A vector of a polynomial that is multiplied by X, from that vector and the one below. */
HOT u16x8 moved_up(u16x8 below, u16x8 own) {
  return __builtin_shufflevector(below, own, 8 - WAYS, 9 - WAYS, 10 - WAYS, 11 - WAYS, 12 - WAYS, 13 - WAYS,
                                 14 - WAYS, 15 - WAYS);
}

/* Adds a part of a product at its place. X^256 is -1, so what lies past the end is subtracted. */
HOT void fold_in(u16x8 *restrict sum, const u16x8 *part, size_t place, size_t length) {
  size_t i = 0;
  for (; i < length && place + i < WHOLE; i++)
    sum[place + i] = plus(sum[place + i], part[i]);
  for (; i < length; i++)
    sum[place + i - WHOLE] = minus(sum[place + i - WHOLE], part[i]);
}

#endif
