#include "keccak.h"
#include "saber.h"

#include <string.h>

typedef struct {
  uint8_t first[SEED_BYTES], second[SEED_BYTES];
} halves;

static halves joined(const uint8_t first[SEED_BYTES], const uint8_t second[SEED_BYTES]) {
  halves both;
  memcpy(both.first, first, SEED_BYTES);
  memcpy(both.second, second, SEED_BYTES);
  return both;
}

static void hash(const saber *set, const char *stage, uint8_t out[SEED_BYTES], const uint8_t *in,
                 size_t length) {
  sha3_256(out, in, length);
  report_bytes(set, stage, out, SEED_BYTES);
}

/* The first half is the pre-key, and the second seeds the sender's secret. */
static halves derive_coins(const saber *set, const uint8_t message[SEED_BYTES],
                           const uint8_t pk_hash[SEED_BYTES]) {
  halves in = joined(message, pk_hash), out;
  sha3_512((uint8_t *)&out, (const uint8_t *)&in, sizeof in);
  report_bytes(set, "derive-coins", (const uint8_t *)&out, sizeof out);
  return out;
}

static void derive_key(const saber *set, uint8_t ss[SEED_BYTES], const uint8_t pre_key[SEED_BYTES],
                       const uint8_t *ct) {
  uint8_t ct_hash[SEED_BYTES];
  hash(set, "hash-ciphertext", ct_hash, ct, ciphertext_length(set));
  halves in = joined(pre_key, ct_hash);
  hash(set, "derive-key", ss, (const uint8_t *)&in, sizeof in);
}

void saber_keygen(const saber *set, uint8_t *pk, uint8_t *sk, const uint8_t seed_a[SEED_BYTES],
                  const uint8_t seed_s[SEED_BYTES], const uint8_t z[SEED_BYTES]) {
  uint8_t *kept_pk = sk + packed_length(set->l, Q_BITS), *pk_hash = kept_pk + public_key_length(set);
  make_keys(set, pk, sk, seed_a, seed_s);
  memcpy(kept_pk, pk, public_key_length(set));
  hash(set, "hash-public-key", pk_hash, pk, public_key_length(set));
  memcpy(pk_hash + SEED_BYTES, z, SEED_BYTES);
}

void saber_encapsulate(const saber *set, uint8_t *ct, uint8_t ss[SEED_BYTES], const uint8_t *pk,
                       const uint8_t coins[SEED_BYTES]) {
  uint8_t message[SEED_BYTES], pk_hash[SEED_BYTES];
  hash(set, "hash-coins", message, coins, SEED_BYTES);
  hash(set, "hash-public-key", pk_hash, pk, public_key_length(set));
  halves derived = derive_coins(set, message, pk_hash);
  encrypt_message(set, ct, pk, message, derived.second);
  derive_key(set, ss, derived.first, ct);
}

void saber_decapsulate(const saber *set, uint8_t ss[SEED_BYTES], const uint8_t *sk, const uint8_t *ct) {
  const uint8_t *pk = sk + packed_length(set->l, Q_BITS), *pk_hash = pk + public_key_length(set);
  const uint8_t *z = pk_hash + SEED_BYTES;
  uint8_t message[SEED_BYTES], difference[MOST_CIPHERTEXT_BYTES], any_difference = 0;
  decrypt_message(set, message, sk, ct);
  halves derived = derive_coins(set, message, pk_hash);
  encrypt_message(set, difference, pk, message, derived.second);

  for (size_t i = 0; i < ciphertext_length(set); i++) {
    difference[i] ^= ct[i];
    any_difference |= difference[i];
  }
  report_bytes(set, "compare", difference, ciphertext_length(set));

  const uint8_t *chosen = any_difference ? z : derived.first;
  report_bytes(set, "select-key", chosen, SEED_BYTES);
  derive_key(set, ss, chosen, ct);
}
