/* The three functions of FIPS 202 that Saber uses. */
#ifndef ROUNDSCOPE_KECCAK_H
#define ROUNDSCOPE_KECCAK_H

#include <stddef.h>
#include <stdint.h>

void sha3_256(uint8_t out[32], const uint8_t *in, size_t length);
void sha3_512(uint8_t out[64], const uint8_t *in, size_t length);
void shake128(uint8_t *out, size_t out_length, const uint8_t *in, size_t length);

#endif
