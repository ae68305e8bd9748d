/* Saber's exported functions. Each returns false if its parameters or its input's length are out of range. */
#ifndef ROUNDSCOPE_SABER_API_H
#define ROUNDSCOPE_SABER_API_H

#include "../../api/answer.h"

typedef enum { KEYGEN, ENCAPSULATE, DECAPSULATE } saber_operation;

/* The input is seed_A, seed_s and z; or pk and the coins; or sk and ct. The answer is a list of named byte
 * strings: the stages if they are wanted, and then pk and sk; or ct and ss; or ss. Each is its name, a zero,
 * its length in two bytes, low byte first, and its bytes. The mistakes are the bits of mistakes.h. */
bool EXPORT(rs_saber)(saber_operation operation, unsigned l, unsigned mu, unsigned ep, unsigned et,
                      bool wants_stages, uint32_t low_mistakes, uint32_t high_mistakes);

/* The input is a seed of NIST's generator. The answer is `count` reads of `length` bytes. */
bool EXPORT(rs_generate)(size_t count, size_t length, unsigned mistakes);

typedef enum { SHA3_256, SHA3_512, SHAKE128 } hash_function;

/* Only SHAKE128 heeds `out_length`. */
bool EXPORT(rs_hash)(hash_function function, size_t length, size_t out_length);

#endif
