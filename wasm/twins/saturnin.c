#include "saturnin.h"

#include <stdbool.h>
#include <stddef.h>

enum { REGISTERS = 16 };

saturnin_constants saturnin_start_constants(unsigned super_rounds, unsigned domain) {
  uint16_t start = (uint16_t)(0xfe00 + 16 * super_rounds + domain);
  return (saturnin_constants){start, start};
}

static uint16_t clock_16_times(uint16_t lfsr, uint16_t feedback) {
  for (size_t i = 0; i < 16; i++)
    lfsr = (uint16_t)(lfsr << 1 ^ (lfsr >> 15) * feedback);
  return lfsr;
}

saturnin_constants saturnin_next_constants(saturnin_constants rc) {
  return (saturnin_constants){clock_16_times(rc.rc0, 0x2d), clock_16_times(rc.rc1, 0x53)};
}

static void sbox(uint16_t r[REGISTERS]) {
  for (size_t y = 0; y < 4; y++) {
    uint16_t *v = r + 4 * y;
    uint16_t a = v[0], b = v[1], c = v[2], d = v[3];
    a ^= b & c;
    b ^= a | d;
    d ^= b | c;
    c ^= b & d;
    b ^= a | c;
    a ^= b | d;
    if (y % 2 == 0)
      v[0] = b, v[1] = c, v[2] = d, v[3] = a;
    else
      v[0] = d, v[1] = b, v[2] = a, v[3] = c;
  }
}

static void add_layer(uint16_t to[4], const uint16_t other[4]) {
  for (size_t b = 0; b < 4; b++)
    to[b] ^= other[b];
}

static void alpha(uint16_t v[4]) {
  uint16_t top = v[0] ^ v[1];
  v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = top;
}

static void mds(uint16_t r[REGISTERS]) {
  uint16_t *a = r, *b = r + 4, *c = r + 8, *d = r + 12;
  add_layer(a, b), add_layer(c, d);
  alpha(b), alpha(d);
  add_layer(b, c), add_layer(d, a);
  alpha(a), alpha(a), alpha(c), alpha(c);
  add_layer(a, b), add_layer(c, d);
  add_layer(b, c), add_layer(d, a);
}

static uint16_t rotate_left(uint16_t v, unsigned by) { return (uint16_t)(v << by | v >> (16 - by)); }

static uint16_t rotate_each_digit(uint16_t v, unsigned by) {
  unsigned wrapped = 0x1111U * ((1U << by) - 1);
  return (uint16_t)(((unsigned)v << by & ~wrapped) | ((unsigned)v >> (4 - by) & wrapped));
}

/* Slides layer y by y times `direction`, which is 1, or 3 to undo it. */
static void shift_rows(uint16_t r[REGISTERS], bool in_slices, unsigned direction) {
  for (unsigned i = 4; i < REGISTERS; i++) {
    unsigned by = i / 4 * direction % 4;
    r[i] = in_slices ? rotate_each_digit(r[i], by) : rotate_left(r[i], 4 * by);
  }
}

void saturnin_encrypt(uint8_t out[SATURNIN_BYTES], const uint8_t in[SATURNIN_BYTES],
                      const uint8_t key[SATURNIN_BYTES], unsigned super_rounds, unsigned domain,
                      unsigned last_round) {
  uint16_t r[REGISTERS], k[REGISTERS];
  for (size_t i = 0; i < REGISTERS; i++) {
    k[i] = (uint16_t)(key[2 * i] | key[2 * i + 1] << 8);
    r[i] = (uint16_t)(in[2 * i] | in[2 * i + 1] << 8) ^ k[i];
  }
  saturnin_constants rc = saturnin_start_constants(super_rounds, domain);
  for (unsigned round = 1; round <= last_round; round++) {
    sbox(r);
    if (round % 2 == 1) {
      mds(r);
      continue;
    }
    bool in_slices = round % 4 == 2;
    shift_rows(r, in_slices, 1);
    mds(r);
    shift_rows(r, in_slices, 3);
    rc = saturnin_next_constants(rc);
    r[0] ^= rc.rc0;
    r[8] ^= rc.rc1;
    for (size_t i = 0; i < REGISTERS; i++)
      r[i] ^= in_slices ? rotate_left(k[i], 11) : k[i];
  }
  for (size_t i = 0; i < SATURNIN_BYTES; i++)
    out[i] = (uint8_t)(r[i / 2] >> 8 * (i % 2));
}

static void inverse_sbox(uint16_t r[REGISTERS]) {
  for (size_t y = 0; y < 4; y++) {
    uint16_t *v = r + 4 * y;
    uint16_t a = v[y % 2 ? 2 : 3], b = v[y % 2 ? 1 : 0], c = v[y % 2 ? 3 : 1], d = v[y % 2 ? 0 : 2];
    a ^= b | d;
    b ^= a | c;
    c ^= b & d;
    d ^= b | c;
    b ^= a | d;
    a ^= b & c;
    v[0] = a, v[1] = b, v[2] = c, v[3] = d;
  }
}

static void inverse_alpha(uint16_t v[4]) {
  uint16_t bottom = v[3] ^ v[0];
  v[3] = v[2], v[2] = v[1], v[1] = v[0], v[0] = bottom;
}

static void inverse_mds(uint16_t r[REGISTERS]) {
  uint16_t *a = r, *b = r + 4, *c = r + 8, *d = r + 12;
  add_layer(b, c), add_layer(d, a);
  add_layer(a, b), add_layer(c, d);
  inverse_alpha(a), inverse_alpha(a), inverse_alpha(c), inverse_alpha(c);
  add_layer(b, c), add_layer(d, a);
  inverse_alpha(b), inverse_alpha(d);
  add_layer(a, b), add_layer(c, d);
}

void saturnin_decrypt(uint8_t out[SATURNIN_BYTES], const uint8_t in[SATURNIN_BYTES],
                      const uint8_t key[SATURNIN_BYTES], unsigned super_rounds, unsigned domain) {
  uint16_t r[REGISTERS], k[REGISTERS];
  for (size_t i = 0; i < REGISTERS; i++) {
    k[i] = (uint16_t)(key[2 * i] | key[2 * i + 1] << 8);
    r[i] = (uint16_t)(in[2 * i] | in[2 * i + 1] << 8);
  }
  saturnin_constants rc[32] = {saturnin_start_constants(super_rounds, domain)};
  for (unsigned super = 1; super <= super_rounds; super++)
    rc[super] = saturnin_next_constants(rc[super - 1]);
  for (unsigned super = super_rounds; super > 0; super--) {
    bool in_slices = super % 2 == 1;
    for (size_t i = 0; i < REGISTERS; i++)
      r[i] ^= in_slices ? rotate_left(k[i], 11) : k[i];
    r[0] ^= rc[super].rc0;
    r[8] ^= rc[super].rc1;
    shift_rows(r, in_slices, 1);
    inverse_mds(r);
    shift_rows(r, in_slices, 3);
    inverse_sbox(r);
    inverse_mds(r);
    inverse_sbox(r);
  }
  for (size_t i = 0; i < SATURNIN_BYTES; i++)
    out[i] = (uint8_t)((r[i / 2] ^ k[i / 2]) >> 8 * (i % 2));
}
