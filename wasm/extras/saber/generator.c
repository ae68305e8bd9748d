#include "generator.h"

#include "../../twins/aes.h"

#include <string.h>

enum { AES256_ROUNDS = 14, SCHEDULE_BYTES = AES_BYTES * (AES256_ROUNDS + 1) };

static void expand_key(uint8_t schedule[SCHEDULE_BYTES], const uint8_t key[32]) {
  memcpy(schedule, key, 32);
  for (size_t word = 8; word < SCHEDULE_BYTES / 4; word++)
    for (size_t i = 0; i < 4; i++) {
      unsigned added = schedule[4 * (word - 1) + (word % 8 == 0 ? (i + 1) % 4 : i)];
      if (word % 4 == 0) added = AES_SBOX[added];
      if (word % 8 == 0 && i == 0) added ^= 1U << (word / 8 - 1);
      schedule[4 * word + i] = (uint8_t)(schedule[4 * (word - 8) + i] ^ added);
    }
}

static uint8_t mixed_byte(const uint8_t column[4], size_t row) {
  uint8_t next = column[(row + 1) % 4];
  return aes_double(column[row] ^ next) ^ next ^ column[(row + 2) % 4] ^ column[(row + 3) % 4];
}

void aes256_encrypt(uint8_t out[16], const uint8_t in[16], const uint8_t key[32]) {
  uint8_t schedule[SCHEDULE_BYTES], shifted[AES_BYTES];
  expand_key(schedule, key);
  for (size_t i = 0; i < AES_BYTES; i++)
    out[i] = in[i] ^ schedule[i];
  for (size_t round = 1; round <= AES256_ROUNDS; round++) {
    for (size_t i = 0; i < AES_BYTES; i++)
      shifted[i] = (uint8_t)AES_SBOX[out[(i + 4 * (i % 4)) % AES_BYTES]];
    for (size_t i = 0; i < AES_BYTES; i++) {
      uint8_t mixed = round < AES256_ROUNDS ? mixed_byte(shifted + i - i % 4, i % 4) : shifted[i];
      out[i] = mixed ^ schedule[AES_BYTES * round + i];
    }
  }
}

static void count(generator *g) {
  for (size_t i = 0; i < AES_BYTES; i++)
    if (++g->counter[g->mistakes & COUNTS_LITTLE_ENDIAN ? i : AES_BYTES - 1 - i] != 0) break;
}

static void fill(generator *g, uint8_t *out, size_t length) {
  for (size_t done = 0; done < length; done += AES_BYTES) {
    uint8_t block[AES_BYTES];
    if (!(g->mistakes & COUNTS_LATE)) count(g);
    aes256_encrypt(block, g->counter, g->key);
    if (g->mistakes & COUNTS_LATE) count(g);
    memcpy(out + done, block, length - done < AES_BYTES ? length - done : AES_BYTES);
  }
}

static void update(generator *g, const uint8_t data[GENERATOR_SEED_BYTES]) {
  uint8_t next[GENERATOR_SEED_BYTES];
  fill(g, next, sizeof next);
  for (size_t i = 0; i < sizeof next; i++)
    next[i] ^= data[i];
  memcpy(g->key, next, sizeof g->key);
  memcpy(g->counter, next + sizeof g->key, sizeof g->counter);
}

void generator_start(generator *g, const uint8_t seed[GENERATOR_SEED_BYTES], unsigned mistakes) {
  *g = (generator){.mistakes = mistakes};
  update(g, seed);
}

void generator_read(generator *g, uint8_t *out, size_t length) {
  static const uint8_t zeros[GENERATOR_SEED_BYTES];
  fill(g, out, length);
  update(g, zeros);
}
