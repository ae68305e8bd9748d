/* Karatsuba: (a0 + a1 Y)(b0 + b1 Y) needs only a0 b0, a1 b1 and (a0 + a1)(b0 + b1). Each level is taken for
 * all its polynomials at once, down to small products of 16 coefficients by 16. */
#ifndef ROUNDSCOPE_SPEED_KARATSUBA_H
#define ROUNDSCOPE_SPEED_KARATSUBA_H

#include "arithmetic.h"

#define SMALL VECTORS(16)

/* Each of so many polynomials becomes its low half, its high half and their sum. */
HOT void split(u16x8 *restrict out, const u16x8 *in, size_t polynomials, size_t half) {
  for (; polynomials > 0; polynomials--, in += 2 * half, out += 3 * half) {
    UNROLLED for (size_t i = 0; i < half; i++) {
      out[i] = in[i];
      out[half + i] = in[half + i];
      out[2 * half + i] = plus(in[i], in[half + i]);
    }
  }
}

/* Each of so many products is put together from the three products of its factors' halves. */
HOT void join(u16x8 *restrict out, const u16x8 *in, size_t products, size_t half) {
  for (; products > 0; products--, in += 6 * half, out += 4 * half) {
    const u16x8 *low = in, *high = in + 2 * half, *sums = in + 4 * half;
    UNROLLED for (size_t i = 0; i < half; i++) {
      u16x8 overlap = minus(low[half + i], high[i]);
      out[i] = low[i];
      out[half + i] = plus(minus(sums[i], low[i]), overlap);
      out[2 * half + i] = minus(minus(sums[half + i], high[half + i]), overlap);
      out[3 * half + i] = high[half + i];
    }
  }
}

/* Schoolbook, with Horner's rule over the places within a vector, so that no lane multiplies padding. */
HOT void small_product(u16x8 *restrict out, const u16x8 *a, const u16x8 *b, bool is_added) {
  u16x8 sum[2 * SMALL] = {0};
  UNROLLED for (size_t done = 0; done < SPAN; done++) {
    UNROLLED for (size_t i = 2 * SMALL - 1; i > 0; i--) sum[i] = moved_up(sum[i - 1], sum[i]);
    sum[0] = moved_up((u16x8){0}, sum[0]);
    UNROLLED for (size_t j = 0; j < SMALL; j++) {
      u16x8 factor = spread(b, SPAN * j + SPAN - 1 - done);
      UNROLLED for (size_t i = 0; i < SMALL; i++) sum[i + j] = plus(sum[i + j], times(a[i], factor));
    }
  }
  UNROLLED for (size_t i = 0; i < 2 * SMALL; i++) out[i] = is_added ? plus(out[i], sum[i]) : sum[i];
}

static void small_products(u16x8 *restrict out, const u16x8 *a, const u16x8 *b, size_t products,
                           bool is_added) {
  for (size_t i = 0; i < products; i++)
    small_product(out + 2 * SMALL * i, a + SMALL * i, b + SMALL * i, is_added);
}

/* Two levels: each polynomial of 64 coefficients becomes nine small ones. There are at most nine. */
static void split_twice(u16x8 *restrict out, const u16x8 *in, size_t polynomials) {
  static u16x8 halves[27 * VECTORS(32)];
  split(halves, in, polynomials, VECTORS(32));
  split(out, halves, 3 * polynomials, SMALL);
}

static void join_twice(u16x8 *restrict out, const u16x8 *in, size_t products) {
  static u16x8 of_halves[27 * VECTORS(64)];
  join(of_halves, in, 3 * products, SMALL);
  join(out, of_halves, products, VECTORS(32));
}

/* Four levels. */
enum { KARATSUBA_PRODUCTS = 81 };

static inline void karatsuba_evaluate(u16x8 *restrict out, const u16x8 *in) {
  u16x8 halves[3 * VECTORS(128)], quarters[9 * VECTORS(64)];
  count(&tally.evaluations, WAYS);
  split(halves, in, 1, VECTORS(128));
  split(quarters, halves, 3, VECTORS(64));
  split_twice(out, quarters, 9);
}

/* The three products of the first level. */
static inline void karatsuba_halves(u16x8 *restrict out, const u16x8 *a, const u16x8 *b) {
  static u16x8 factors[2][KARATSUBA_PRODUCTS * SMALL], products[2 * SMALL * KARATSUBA_PRODUCTS];
  u16x8 of_quarters[9 * VECTORS(128)];
  karatsuba_evaluate(factors[0], a);
  karatsuba_evaluate(factors[1], b);
  small_products(products, factors[0], factors[1], KARATSUBA_PRODUCTS, false);
  join_twice(of_quarters, products, 9);
  join(out, of_quarters, 3, VECTORS(64));
}

static inline void karatsuba_add(u16x8 *restrict sum, const u16x8 *a, const u16x8 *b) {
  u16x8 of_halves[3 * VECTORS(256)], product[VECTORS(512)];
  karatsuba_halves(of_halves, a, b);
  count(&tally.interpolations, WAYS);
  join(product, of_halves, 1, VECTORS(128));
  fold_in(sum, product, 0, 2 * WHOLE);
}

#endif
