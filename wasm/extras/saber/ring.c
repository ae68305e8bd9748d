#include "ring.h"

/* As many sums as stay in vector registers. */
enum { BLOCK = 64 };

void multiply_add(polynomial *restrict sum, const polynomial *a, const polynomial *b) {
  /* X^256 is -1, so a term that wraps round reads a negated copy. */
  uint16_t signed_a[2 * COEFFICIENTS];
  for (size_t i = 0; i < COEFFICIENTS; i++) {
    signed_a[i] = (uint16_t)-a->at[i];
    signed_a[COEFFICIENTS + i] = a->at[i];
  }
  for (size_t first = 0; first < COEFFICIENTS; first += BLOCK) {
    uint16_t block[BLOCK] = {0};
    for (size_t j = 0; j < COEFFICIENTS; j++)
      for (size_t k = 0; k < BLOCK; k++)
        block[k] += (uint16_t)((uint32_t)signed_a[COEFFICIENTS + first + k - j] * b->at[j]);
    for (size_t k = 0; k < BLOCK; k++)
      sum->at[first + k] += block[k];
  }
}

uint8_t *pack(uint8_t *out, const polynomial *in, size_t count, unsigned bits) {
  uint32_t waiting = 0;
  unsigned waiting_bits = 0;
  for (size_t i = 0; i < count * COEFFICIENTS; i++) {
    waiting |= (in[i / COEFFICIENTS].at[i % COEFFICIENTS] & ((1U << bits) - 1)) << waiting_bits;
    for (waiting_bits += bits; waiting_bits >= 8; waiting_bits -= 8, waiting >>= 8)
      *out++ = (uint8_t)waiting;
  }
  return out;
}

typedef struct {
  const uint8_t *next;
  uint32_t waiting;
  unsigned waiting_bits;
} bit_reader;

/* At most 16 bits. */
static uint16_t take_bits(bit_reader *r, unsigned bits) {
  for (; r->waiting_bits < bits; r->waiting_bits += 8)
    r->waiting |= (uint32_t)*r->next++ << r->waiting_bits;
  uint16_t taken = (uint16_t)(r->waiting & ((1U << bits) - 1));
  r->waiting >>= bits;
  r->waiting_bits -= bits;
  return taken;
}

const uint8_t *unpack(polynomial *out, const uint8_t *in, size_t count, unsigned bits) {
  bit_reader reader = {.next = in};
  for (size_t i = 0; i < count * COEFFICIENTS; i++)
    out[i / COEFFICIENTS].at[i % COEFFICIENTS] = take_bits(&reader, bits);
  return reader.next;
}

static int count_ones(bit_reader *r, unsigned bits) {
  int ones = 0;
  for (; bits > 16; bits -= 16)
    ones += __builtin_popcount(take_bits(r, 16));
  return ones + __builtin_popcount(take_bits(r, bits));
}

void sample_binomial(polynomial *out, const uint8_t *in, size_t count, unsigned mu) {
  bit_reader reader = {.next = in};
  for (size_t i = 0; i < count * COEFFICIENTS; i++) {
    int added = count_ones(&reader, mu / 2);
    out[i / COEFFICIENTS].at[i % COEFFICIENTS] = (uint16_t)(added - count_ones(&reader, mu / 2));
  }
}
