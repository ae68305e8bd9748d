#ifndef ROUNDSCOPE_BITSET_H
#define ROUNDSCOPE_BITSET_H

#include <stdbool.h>
#include <stdint.h>

#include "arena.h"

/* A matrix of bits; each row is a set. */
typedef struct {
  size_t row_words;
  uint64_t *words;
} bit_matrix;

static inline bit_matrix matrix_new(arena *memory, size_t rows, size_t columns) {
  size_t row_words = (columns + 63) / 64;
  return (bit_matrix){row_words, NEW(memory, uint64_t, rows *row_words)};
}

static inline uint64_t *matrix_row(bit_matrix m, size_t row) { return m.words + row * m.row_words; }

static inline bool set_has(const uint64_t *set, size_t member) { return set[member / 64] >> member % 64 & 1; }

static inline void set_add(uint64_t *set, size_t member) { set[member / 64] |= (uint64_t)1 << member % 64; }

static inline void set_or(uint64_t *set, const uint64_t *other, size_t words) {
  for (size_t i = 0; i < words; i++)
    set[i] |= other[i];
}

static inline void set_xor(uint64_t *set, const uint64_t *other, size_t words) {
  for (size_t i = 0; i < words; i++)
    set[i] ^= other[i];
}

#endif
