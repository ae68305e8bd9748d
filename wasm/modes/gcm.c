/* AES-128 in Galois/Counter Mode (NIST SP 800-38D). */
#include <string.h>

#include "mode.h"

enum { BLOCK = AES_BYTES, USUAL_NONCE = 12 };

HOT void cipher(const session *s, uint8_t out[BLOCK], const uint8_t in[BLOCK]) {
  if (!call_circuit(s, 0, out, in, s->gcm.key)) aes_encrypt_expanded(out, in, &s->gcm.schedule, AES_ROUNDS);
  REPORT(s, EVENT_PERMUTE, .input = {in, BLOCK}, .key = {s->gcm.key, BLOCK}, .state = {out, BLOCK});
}

/* A short block is filled with zeros, and an empty string adds no block. */
HOT void ghash_block(session *s, role what, const uint8_t *block, size_t length) {
  static const uint8_t zeros[BLOCK];
  gcm_state *g = &s->gcm;
  uint8_t factor[BLOCK];
  memcpy(factor, g->sum, BLOCK);
  xor_bytes(factor, factor, block, length);
  REPORT(s, EVENT_ABSORB, what, .data = {block, length});
  if (length < BLOCK) REPORT(s, EVENT_PAD, what, length, .data = {zeros, BLOCK - length});
  ghash_multiply(g->sum, factor, &g->table);
  REPORT(s, EVENT_MULTIPLY, .input = {factor, BLOCK}, .key = {g->hash_key, BLOCK}, .state = {g->sum, BLOCK});
}

static void ghash(session *s, role what, const uint8_t *string, size_t length) {
  for (size_t done = 0; done < length; done += BLOCK)
    ghash_block(s, what, string + done, smaller(BLOCK, length - done));
}

static void ghash_lengths(session *s, uint64_t first, uint64_t second) {
  uint8_t block[BLOCK];
  store_big_endian(block, 8 * first, 8);
  store_big_endian(block + 8, 8 * second, 8);
  ghash(s, ROLE_LENGTHS, block, BLOCK);
}

/* Only the last 32 bits count. */
HOT void encrypt_counter(const session *s, uint8_t out[BLOCK], uint64_t number) {
  uint8_t block[BLOCK];
  memcpy(block, s->gcm.first_counter, BLOCK);
  uint32_t first = __builtin_bswap32(load_word(block + USUAL_NONCE));
  store_word(block + USUAL_NONCE, __builtin_bswap32(first + (uint32_t)number));
  REPORT(s, EVENT_ABSORB, ROLE_NONCE, .data = {block, USUAL_NONCE});
  REPORT(s, EVENT_ABSORB, ROLE_COUNTER, USUAL_NONCE, .data = {block + USUAL_NONCE, 4});
  cipher(s, out, block);
}

static bool start(session *s, bytes key, bytes nonce, bytes counter) {
  (void)counter;
  gcm_state *g = &s->gcm;
  g->ad_length = g->text_length = 0;
  memset(g->sum, 0, BLOCK);
  memcpy(g->key, key.at, BLOCK);
  aes_expand(&g->schedule, g->key);
  REPORT(s, EVENT_ABSORB, ROLE_HASH_KEY, .data = {g->sum, BLOCK});
  cipher(s, g->hash_key, g->sum);
  REPORT(s, EVENT_SQUEEZE, ROLE_HASH_KEY, .data = {g->hash_key, BLOCK});
  ghash_expand(&g->table, g->hash_key);
  if (nonce.length == USUAL_NONCE) {
    memcpy(g->first_counter, nonce.at, USUAL_NONCE);
    store_big_endian(g->first_counter + USUAL_NONCE, 1, 4);
    return true;
  }
  ghash(s, ROLE_NONCE, nonce.at, nonce.length);
  ghash_lengths(s, 0, nonce.length);
  memcpy(g->first_counter, g->sum, BLOCK);
  REPORT(s, EVENT_SQUEEZE, ROLE_COUNTER, .data = {g->sum, BLOCK});
  memset(g->sum, 0, BLOCK);
  return true;
}

static void absorb(session *s, piece string) {
  ghash(s, ROLE_AD, string.at, string.length);
  s->gcm.ad_length += string.length;
}

HOT void crypt_block(session *s, uint8_t *out, const uint8_t *in, size_t length, bool decrypts) {
  uint8_t stream[BLOCK];
  encrypt_counter(s, stream, s->gcm.text_length / BLOCK + 1);
  apply_keystream(s, out, in, stream, length, decrypts);
  ghash_block(s, ROLE_CIPHERTEXT, decrypts ? in : out, length);
  s->gcm.text_length += length;
}

/* Whole blocks go apart so that their length is a constant: 88 MB/s in place of 81. */
static size_t crypt(session *s, uint8_t *out, piece text, bool decrypts) {
  size_t done = 0;
  for (; done + BLOCK <= text.length; done += BLOCK)
    crypt_block(s, out + done, text.at + done, BLOCK, decrypts);
  if (done < text.length) crypt_block(s, out + done, text.at + done, text.length - done, decrypts);
  return text.length;
}

static void squeeze(session *s, uint8_t *out, size_t length) {
  uint8_t mask[BLOCK];
  length = smaller(length, BLOCK); /* already so, which the static analyser cannot see */
  ghash_lengths(s, s->gcm.ad_length, s->gcm.text_length);
  encrypt_counter(s, mask, 0);
  xor_bytes(out, s->gcm.sum, mask, length);
  REPORT(s, EVENT_SQUEEZE, ROLE_KEYSTREAM, .data = {mask, length});
  REPORT(s, EVENT_COMBINE, ROLE_TAG, .data = {out, length}, .input = {s->gcm.sum, length});
}

const scheme aes_gcm = {"aes-gcm",
                        &aes,
                        "aead",
                        .key = {BLOCK, BLOCK},
                        .nonce = {1, ANY_LENGTH},
                        .tag = {4, BLOCK},
                        .standard_tag = BLOCK,
                        .ad_block = BLOCK,
                        .message_block = BLOCK,
                        .absorbs = ROLE_AD,
                        .squeezes = ROLE_TAG,
                        .variants = &(const variant){.rounds = 0},
                        .variant_count = 1,
                        .start = start,
                        .absorb = absorb,
                        .crypt = crypt,
                        .squeeze = squeeze};
