/* Polynomials modulo X^256 + 1. Coefficients wrap at 2^16, a multiple of every modulus in Saber, so they are
 * reduced only where they are packed or shifted. */
#ifndef ROUNDSCOPE_RING_H
#define ROUNDSCOPE_RING_H

#include <stddef.h>
#include <stdint.h>

enum { COEFFICIENTS = 256, Q_BITS = 13 };

typedef struct {
  uint16_t at[COEFFICIENTS];
} polynomial;

static inline size_t packed_length(size_t count, unsigned bits) { return count * bits * (COEFFICIENTS / 8); }

/* Adds a times b to the sum. */
void multiply_add(polynomial *restrict sum, const polynomial *a, const polynomial *b);

/* The low `bits` bits of each coefficient, low bit first. Both return the end of the bytes. */
uint8_t *pack(uint8_t *out, const polynomial *in, size_t count, unsigned bits);
const uint8_t *unpack(polynomial *out, const uint8_t *in, size_t count, unsigned bits);

/* Each coefficient takes `mu` bits: the ones in their first half, less the ones in their second. */
void sample_binomial(polynomial *out, const uint8_t *in, size_t count, unsigned mu);

#endif
