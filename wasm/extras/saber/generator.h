/* The generator behind NIST's known-answer files: AES-256 CTR DRBG (SP 800-90A), with no derivation function
 * and no personalisation. */
#ifndef ROUNDSCOPE_GENERATOR_H
#define ROUNDSCOPE_GENERATOR_H

#include <stddef.h>
#include <stdint.h>

enum { GENERATOR_SEED_BYTES = 48 };

/* For the debugger: bits that can be set together. */
enum { COUNTS_LATE = 1, COUNTS_LITTLE_ENDIAN = 2 };

typedef struct {
  uint8_t key[32], counter[16];
  unsigned mistakes;
} generator;

void generator_start(generator *g, const uint8_t seed[GENERATOR_SEED_BYTES], unsigned mistakes);
/* The key changes after each read, so two short reads differ from one long one. */
void generator_read(generator *g, uint8_t *out, size_t length);

void aes256_encrypt(uint8_t out[16], const uint8_t in[16], const uint8_t key[32]);

#endif
