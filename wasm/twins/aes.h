#ifndef ROUNDSCOPE_AES_H
#define ROUNDSCOPE_AES_H

#include <stdint.h>

enum { AES_BYTES = 16, AES_ROUNDS = 10 };

extern const uint16_t AES_SBOX[256];

/* Multiplies by x in GF(2^8). */
uint8_t aes_double(uint8_t byte);
/* Before round 10, the last round keeps its mix-columns. */
void aes_encrypt(uint8_t out[AES_BYTES], const uint8_t in[AES_BYTES], const uint8_t key[AES_BYTES],
                 unsigned last_round);

/* The same in two halves, for many blocks under one key. */
typedef struct {
  uint32_t words[4 * (AES_ROUNDS + 1)];
} aes_schedule;

void aes_expand(aes_schedule *schedule, const uint8_t key[AES_BYTES]);
void aes_encrypt_expanded(uint8_t out[AES_BYTES], const uint8_t in[AES_BYTES], const aes_schedule *schedule,
                          unsigned last_round);

#endif
