#include "subterranean.h"

#include <string.h>

enum { RING = 257, WORDS = 5 };

/* The ring written out twice, so that every rotation of it is a window. */
typedef struct {
  uint64_t words[2 * WORDS];
} two_laps;

static two_laps unroll(const uint64_t ring[WORDS]) {
  two_laps laps = {{ring[0], ring[1], ring[2], ring[3], ring[4] | ring[0] << 1}};
  for (size_t i = 1; i < WORDS; i++)
    laps.words[4 + i] = ring[i] << 1 | ring[i - 1] >> 63;
  return laps;
}

/* Word `index` of the ring whose bit q is the old bit q + offset. */
static uint64_t window(const two_laps *laps, size_t index, unsigned offset) {
  const uint64_t *from = laps->words + index + offset % RING / 64;
  unsigned shift = offset % RING % 64;
  return from[0] >> shift | from[1] << 1 << (63 - shift);
}

void subterranean_round(subterranean_state *state) {
  uint64_t *u = state->stored;
  unsigned m = state->multiplier;
  two_laps laps = unroll(u);
  for (size_t i = 0; i < WORDS; i++) /* chi */
    u[i] ^= ~window(&laps, i, m) & window(&laps, i, 2 * m);
  u[4] &= 1;
  u[0] ^= 1; /* iota */
  laps = unroll(u);
  for (size_t i = 0; i < WORDS; i++) /* theta */
    u[i] ^= window(&laps, i, 3 * m) ^ window(&laps, i, 8 * m);
  u[4] &= 1;
  state->multiplier = 12 * m % RING; /* in place of pi */
}

subterranean_state subterranean_load(const uint8_t bytes[SUBTERRANEAN_BYTES]) {
  subterranean_state state = {.multiplier = 1};
  for (size_t i = 0; i < SUBTERRANEAN_BYTES; i++)
    state.stored[i / 8] |= (uint64_t)bytes[i] << 8 * (i % 8);
  state.stored[4] &= 1;
  return state;
}

void subterranean_store(uint8_t bytes[SUBTERRANEAN_BYTES], const subterranean_state *state) {
  memset(bytes, 0, SUBTERRANEAN_BYTES);
  for (size_t i = 0; i < RING; i++) {
    size_t q = state->multiplier * i % RING;
    bytes[i / 8] |= (uint8_t)((state->stored[q / 64] >> q % 64 & 1) << i % 8);
  }
}

unsigned subterranean_tap(unsigned j) {
  unsigned position = 1;
  for (; j > 0; j--)
    position = 176 * position % RING;
  return position;
}

void subterranean_inject(subterranean_state *state, uint64_t block) {
  for (unsigned q = state->multiplier; block != 0; block >>= 1, q = 176 * q % RING)
    state->stored[q / 64] ^= (block & 1) << q % 64;
}

uint32_t subterranean_extract(const subterranean_state *state) {
  const uint64_t *u = state->stored;
  uint32_t word = 0;
  for (unsigned j = 0, q = state->multiplier; j < 32; j++, q = 176 * q % RING)
    word |= (uint32_t)((u[q / 64] >> q % 64 ^ u[(RING - q) / 64] >> (RING - q) % 64) & 1) << j;
  return word;
}
