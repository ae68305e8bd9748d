/* Toom-Cook 4-way. With Y = X^64 each factor is a cubic in Y, so their product c0 + c1 Y + … + c6 Y^6 is
 * fixed by its values at seven points. Two Karatsuba levels make each of those seven products. */
#ifndef ROUNDSCOPE_SPEED_TOOM_COOK_H
#define ROUNDSCOPE_SPEED_TOOM_COOK_H

#include "karatsuba.h"

enum { ZERO, ONE, MINUS_ONE, HALF, MINUS_HALF, TWO, AT_INFINITY };
enum { TOOM_PRODUCTS = 9 * POINTS };

/* Modulo 2^16. */
enum { THIRD = 43691, NINTH = 36409, FIFTEENTH = 61167 };

#define QUARTER VECTORS(PIECE)

/* The values at ±1/2 are taken 8 times, which keeps them whole. */
HOT void toom_values(u16x8 values[restrict POINTS][QUARTER], const u16x8 *in) {
  for (size_t i = 0; i < QUARTER; i++) {
    u16x8 a0 = in[i], a1 = in[QUARTER + i], a2 = in[2 * QUARTER + i], a3 = in[3 * QUARTER + i];
    u16x8 even = plus(a0, a2), odd = plus(a1, a3);
    u16x8 even_at_half = plus(scaled(a0, 8), scaled(a2, 2)), odd_at_half = plus(scaled(a1, 4), a3);
    values[ZERO][i] = a0;
    values[ONE][i] = plus(even, odd);
    values[MINUS_ONE][i] = minus(even, odd);
    values[HALF][i] = plus(even_at_half, odd_at_half);
    values[MINUS_HALF][i] = minus(even_at_half, odd_at_half);
    values[TWO][i] = plus(plus(a0, scaled(a1, 2)), plus(scaled(a2, 4), scaled(a3, 8)));
    values[AT_INFINITY][i] = a3;
  }
}

/* Finds c from the values w, and returns 24 c2, the word that is divided by 8. An odd divisor has an inverse,
 * but each halving spoils a top bit. The comments say how many bits are still right: never fewer than 13. */
HOT u16x8 toom_solve(u16x8 c[POINTS], const u16x8 w[POINTS]) {
  c[0] = w[ZERO];
  c[6] = w[AT_INFINITY];
  u16x8 odd = halved(minus(w[ONE], w[MINUS_ONE]), 1);       /* c1 + c3 + c5: 15 */
  u16x8 even = minus(minus(w[ONE], odd), plus(c[0], c[6])); /* c2 + c4: 15 */
  u16x8 known = plus(plus(scaled(c[0], 128), scaled(c[6], 2)), scaled(even, 8));
  u16x8 dividend = minus(plus(w[HALF], w[MINUS_HALF]), known); /* 16 */
  c[2] = scaled(halved(dividend, 3), THIRD);                   /* 13 */
  c[4] = minus(even, c[2]);

  u16x8 even_at_two = plus(plus(c[0], scaled(c[2], 4)), plus(scaled(c[4], 16), scaled(c[6], 64)));
  u16x8 rising = halved(minus(w[TWO], even_at_two), 1);                /* c1 + 4 c3 + 16 c5: 14 */
  u16x8 falling = halved(minus(w[HALF], w[MINUS_HALF]), 2);            /* 16 c1 + 4 c3 + c5: 14 */
  c[3] = scaled(minus(scaled(odd, 17), plus(rising, falling)), NINTH); /* 14 */
  u16x8 sum = minus(odd, c[3]), difference = scaled(minus(falling, rising), FIFTEENTH);
  c[1] = halved(plus(sum, difference), 1); /* 13 */
  c[5] = minus(sum, c[1]);
  return dividend;
}

/* Keeps the dividends too, unless that is NULL. */
HOT void toom_pieces(u16x8 pieces[restrict POINTS][2 * QUARTER], u16x8 *dividends, const u16x8 *products) {
  for (size_t i = 0; i < 2 * QUARTER; i++) {
    u16x8 w[POINTS], c[POINTS];
    UNROLLED for (size_t point = 0; point < POINTS; point++) w[point] = products[2 * QUARTER * point + i];
    u16x8 dividend = toom_solve(c, w);
    if (dividends) dividends[i] = dividend;
    UNROLLED for (size_t piece = 0; piece < POINTS; piece++) pieces[piece][i] = c[piece];
  }
}

/* Makes the factors of the 63 small products. */
static void toom_evaluate(u16x8 *restrict out, const u16x8 *in) {
  u16x8 values[POINTS][QUARTER];
  count(&tally.evaluations, WAYS);
  toom_values(values, in);
  split_twice(out, (const u16x8 *)values, POINTS);
}

/* Adds the polynomial that 63 small products stand for. */
static void toom_interpolate(u16x8 *restrict sum, const u16x8 *small) {
  u16x8 products[2 * QUARTER * POINTS], pieces[POINTS][2 * QUARTER];
  count(&tally.interpolations, WAYS);
  join_twice(products, small, POINTS);
  toom_pieces(pieces, NULL, products);
  UNROLLED for (size_t piece = 0; piece < POINTS; piece++) {
    fold_in(sum, pieces[piece], piece * QUARTER, 2 * QUARTER);
  }
}

#endif
