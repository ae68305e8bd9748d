#include "xoodoo.h"

#include <stddef.h>

enum { LANES = 12 };

uint32_t xoodoo_constant(unsigned rounds_after) {
  static const uint32_t pattern[7] = {0x9, 0xd, 0xf, 0xe, 0xb, 0xc, 0xa};
  static const unsigned shift[6] = {1, 5, 4, 6, 2, 3};
  return pattern[rounds_after % 7] << shift[rounds_after % 6];
}

static uint32_t rotate_left(uint32_t lane, unsigned by) { return lane << by | lane >> (32 - by); }

static void one_round(uint32_t a[LANES], uint32_t constant) {
  uint32_t b[LANES];
  for (size_t x = 0; x < 4; x++) { /* theta, rho-west */
    size_t west = (x + 3) % 4;
    uint32_t parity = a[west] ^ a[4 + west] ^ a[8 + west];
    uint32_t effect = rotate_left(parity, 5) ^ rotate_left(parity, 14);
    b[x] = a[x] ^ effect;
    b[4 + (x + 1) % 4] = a[4 + x] ^ effect;
    b[8 + x] = rotate_left(a[8 + x] ^ effect, 11);
  }
  b[0] ^= constant;                /* iota */
  for (size_t x = 0; x < 4; x++) { /* chi, rho-east */
    a[x] = b[x] ^ (~b[4 + x] & b[8 + x]);
    a[4 + x] = rotate_left(b[4 + x] ^ (~b[8 + x] & b[x]), 1);
    a[8 + (x + 2) % 4] = rotate_left(b[8 + x] ^ (~b[x] & b[4 + x]), 8);
  }
}

void xoodoo_permute(uint8_t state[XOODOO_BYTES], unsigned n, unsigned last_round) {
  uint32_t lanes[LANES] = {0};
  for (size_t i = 0; i < XOODOO_BYTES; i++)
    lanes[i / 4] |= (uint32_t)state[i] << 8 * (i % 4);
  for (unsigned round = 1; round <= last_round; round++)
    one_round(lanes, xoodoo_constant(n - round));
  for (size_t i = 0; i < XOODOO_BYTES; i++)
    state[i] = (uint8_t)(lanes[i / 4] >> 8 * (i % 4));
}
