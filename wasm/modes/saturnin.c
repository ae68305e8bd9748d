/* Saturnin's modes: CTR-Cascade, Short and Hash from its specification (v1.1), and QCB (Bhaumik et al.,
 * ASIACRYPT 2021). Each use of the cipher has a domain of its own. */
#include <string.h>

#include "mode.h"

enum { BLOCK = SATURNIN_BYTES, NONCE = 16, COUNTER_BYTES = BLOCK - NONCE - 1 };

#define CIPHER(super_rounds, domain, inverse) {{super_rounds, domain}, 2, 0, inverse}

/* In a cascade, the last block takes the variant after that of the others. */
enum { CTR, AD_BLOCK, LAST_AD_BLOCK, TEXT_BLOCK, LAST_TEXT_BLOCK };
static const variant CTR_CASCADE[] = {CIPHER(10, 1, false), CIPHER(10, 2, false), CIPHER(10, 3, false),
                                      CIPHER(10, 4, false), CIPHER(10, 5, false)};
static const variant SHORT[] = {CIPHER(10, 6, false), CIPHER(10, 6, true)};
static const variant HASH[] = {CIPHER(16, 7, false), CIPHER(16, 8, false)};
enum { QCB_TEXT, QCB_LAST_TEXT, QCB_AD, QCB_LAST_AD, QCB_CHECKSUM, QCB_UNDO, QCB_UNDO_LAST };
static const variant QCB[] = {CIPHER(16, 9, false),  CIPHER(16, 10, false), CIPHER(16, 11, false),
                              CIPHER(16, 12, false), CIPHER(16, 13, false), CIPHER(16, 9, true),
                              CIPHER(16, 10, true)};

static void cipher(const session *s, size_t variant_index, uint8_t out[BLOCK], const uint8_t in[BLOCK],
                   const uint8_t key[BLOCK]) {
  const variant *v = &s->scheme->variants[variant_index];
  REPORT(s, EVENT_DOMAIN, .data = {(const uint8_t[]){(uint8_t)v->values[1]}, 1});
  if (!call_circuit(s, variant_index, out, in, key)) {
    if (v->is_inverse)
      saturnin_decrypt(out, in, key, v->values[0], v->values[1]);
    else
      saturnin_encrypt(out, in, key, v->values[0], v->values[1], 2U * v->values[0]);
  }
  REPORT(s, EVENT_PERMUTE, .number = variant_index, .input = {in, BLOCK}, .key = {key, BLOCK},
         .state = {out, BLOCK});
}

static void put(const session *s, role what, uint8_t block[BLOCK], size_t offset, const uint8_t *data,
                size_t length) {
  if (length > 0) memcpy(block + offset, data, length);
  REPORT(s, EVENT_ABSORB, what, offset, .data = {data, length});
}

static void pad(const session *s, role what, uint8_t block[BLOCK], size_t from, size_t to) {
  memset(block + from, 0, to - from);
  block[from] = 0x80;
  REPORT(s, EVENT_PAD, what, from, .data = {block + from, to - from});
}

/* Block i of a string: whole blocks, then a padded one, which is there even when nothing remains. */
static bool take_block(const session *s, role what, uint8_t block[BLOCK], piece string, size_t i) {
  size_t length = smaller(BLOCK, string.length - i * BLOCK);
  put(s, what, block, 0, string.at + i * BLOCK, length);
  if (length < BLOCK) pad(s, what, block, length, BLOCK);
  return length < BLOCK;
}

static size_t block_count(piece string) { return string.length / BLOCK + string.is_last; }

static void number_nonce(const session *s, uint8_t block[BLOCK], uint64_t number) {
  memcpy(block, s->saturnin.nonce, NONCE);
  block[NONCE] = 0x80;
  store_big_endian(block + NONCE + 1, number, COUNTER_BYTES);
}

/* The chaining value is the key; adding the block back makes the step one-way. */
static void chain(session *s, size_t variant_index, const uint8_t block[BLOCK]) {
  uint8_t out[BLOCK];
  cipher(s, variant_index, out, block, s->saturnin.chain);
  xor_bytes(s->saturnin.chain, out, block, BLOCK);
  REPORT(s, EVENT_CHAIN, .state = {s->saturnin.chain, BLOCK});
}

static void cascade_block(session *s, role what, size_t variant_index, piece string, size_t i) {
  uint8_t block[BLOCK];
  bool is_padded = take_block(s, what, block, string, i);
  chain(s, variant_index + is_padded, block);
}

static bool start(session *s, bytes key, bytes nonce, bytes counter) {
  (void)counter;
  s->saturnin = (saturnin_state){0};
  if (key.length > 0) {
    memcpy(s->saturnin.key, key.at, BLOCK);
    memcpy(s->saturnin.nonce, nonce.at, NONCE);
  }
  return true;
}

static void squeeze(session *s, uint8_t *out, size_t length) {
  if (length == 0) return;
  memcpy(out, s->saturnin.chain, length);
  REPORT(s, EVENT_SQUEEZE, s->scheme->squeezes, .data = {out, length});
}

static void absorb_into_cascade(session *s, piece string) {
  for (size_t i = 0; i < block_count(string); i++)
    cascade_block(s, s->scheme->absorbs, s->is_keyed ? AD_BLOCK : 0, string, i);
}

/* CTR-Cascade */

static bool start_cascade(session *s, bytes key, bytes nonce, bytes counter) {
  start(s, key, nonce, counter);
  memcpy(s->saturnin.chain, key.at, BLOCK);
  uint8_t block[BLOCK];
  take_block(s, ROLE_NONCE, block, whole(nonce), 0);
  chain(s, AD_BLOCK, block);
  return true;
}

static size_t crypt_ctr_cascade(session *s, uint8_t *out, piece text, bool decrypts) {
  piece ciphertext = {decrypts ? text.at : out, text.length, text.is_first, text.is_last};
  for (size_t i = 0; i < block_count(text); i++) {
    size_t length = smaller(BLOCK, text.length - i * BLOCK);
    if (length > 0) {
      uint8_t block[BLOCK], stream[BLOCK];
      number_nonce(s, block, ++s->saturnin.blocks_done);
      REPORT(s, EVENT_ABSORB, ROLE_NONCE, .data = {block, NONCE});
      REPORT(s, EVENT_PAD, ROLE_NONCE, NONCE, .data = {block + NONCE, 1});
      REPORT(s, EVENT_ABSORB, ROLE_COUNTER, NONCE + 1, .data = {block + NONCE + 1, COUNTER_BYTES});
      cipher(s, CTR, stream, block, s->saturnin.key);
      apply_keystream(s, out + i * BLOCK, text.at + i * BLOCK, stream, length, decrypts);
    }
    cascade_block(s, ROLE_CIPHERTEXT, TEXT_BLOCK, ciphertext, i);
  }
  return text.length;
}

/* Short */

/* The length of what comes before the padding in a decrypted block. Bad padding is rejected. */
static size_t unpadded_length(session *s, const uint8_t *padded, size_t length) {
  size_t end = length;
  while (end > 0 && padded[end - 1] == 0)
    end--;
  bool is_sound = end > 0 && padded[end - 1] == 0x80;
  size_t kept = end > 0 ? end - 1 : 0;
  uint8_t expected[BLOCK] = {0x80};
  s->has_rejected |= !is_sound;
  REPORT(s, EVENT_VERIFY, ROLE_PADDING, is_sound, .data = {expected, length - kept},
         .input = {padded + kept, length - kept});
  return kept;
}

static void absorb_nothing(session *s, piece string) { (void)s, (void)string; }

/* The nonce and the padding, found again on decrypting, do the work of a tag. */
static size_t crypt_short(session *s, uint8_t *out, piece text, bool decrypts) {
  uint8_t block[BLOCK];
  const saturnin_state *m = &s->saturnin;
  if (!decrypts) {
    put(s, ROLE_NONCE, block, 0, m->nonce, NONCE);
    put(s, ROLE_PLAINTEXT, block, NONCE, text.at, text.length);
    pad(s, ROLE_PLAINTEXT, block, NONCE + text.length, BLOCK);
    cipher(s, 0, out, block, m->key);
    REPORT(s, EVENT_SQUEEZE, ROLE_CIPHERTEXT, .data = {out, BLOCK});
    return BLOCK;
  }
  REPORT(s, EVENT_ABSORB, ROLE_CIPHERTEXT, .data = {text.at, BLOCK});
  cipher(s, 1, block, text.at, m->key);
  REPORT(s, EVENT_SQUEEZE, ROLE_PLAINTEXT, .data = {block, BLOCK});
  bool has_nonce = memcmp(block, m->nonce, NONCE) == 0;
  s->has_rejected |= !has_nonce;
  REPORT(s, EVENT_VERIFY, ROLE_NONCE, has_nonce, .data = {m->nonce, NONCE}, .input = {block, NONCE});
  memcpy(out, block + NONCE, BLOCK - NONCE);
  return unpadded_length(s, out, BLOCK - NONCE);
}

/* QCB. The 80 after the nonce, the big-endian block number, and the number 0 where there is no whole block
 * are conventions: the paper leaves them open. */

static void tweaked(const session *s, size_t variant_index, uint64_t number, uint8_t out[BLOCK],
                    const uint8_t in[BLOCK]) {
  uint8_t key[BLOCK];
  number_nonce(s, key, number);
  xor_bytes(key, key, s->saturnin.key, BLOCK);
  cipher(s, variant_index, out, in, key);
}

/* Whole blocks count from 0, and the padded block shares the number of the last of them. */
static uint64_t next_number(session *s, bool is_padded) {
  uint64_t done = s->saturnin.blocks_done;
  s->saturnin.blocks_done += !is_padded;
  return is_padded && done > 0 ? done - 1 : done;
}

static void add_to_tag(session *s, size_t variant_index, uint64_t number, const uint8_t block[BLOCK]) {
  uint8_t out[BLOCK], before[BLOCK];
  tweaked(s, variant_index, number, out, block);
  memcpy(before, s->saturnin.chain, BLOCK);
  xor_bytes(s->saturnin.chain, before, out, BLOCK);
  REPORT(s, EVENT_SUM, .input = {before, BLOCK}, .state = {s->saturnin.chain, BLOCK});
}

static void absorb_qcb(session *s, piece string) {
  for (size_t i = 0; i < block_count(string); i++) {
    uint8_t block[BLOCK];
    bool is_padded = take_block(s, ROLE_AD, block, string, i);
    add_to_tag(s, QCB_AD + is_padded, next_number(s, is_padded), block);
  }
}

static size_t crypt_qcb(session *s, uint8_t *out, piece text, bool decrypts) {
  if (text.is_first) s->saturnin.blocks_done = 0;
  size_t count = decrypts ? text.length / BLOCK : block_count(text);
  for (size_t i = 0; i < count; i++) {
    uint8_t block[BLOCK], *result = out + i * BLOCK;
    bool is_padded = text.is_last && i == count - 1;
    take_block(s, decrypts ? ROLE_CIPHERTEXT : ROLE_PLAINTEXT, block, text, i);
    tweaked(s, (size_t)(decrypts ? QCB_UNDO : QCB_TEXT) + is_padded, next_number(s, is_padded), result,
            block);
    REPORT(s, EVENT_SQUEEZE, decrypts ? ROLE_PLAINTEXT : ROLE_CIPHERTEXT, .data = {result, BLOCK});
    xor_bytes(s->saturnin.checksum, s->saturnin.checksum, decrypts ? result : block, BLOCK);
  }
  if (!decrypts || !text.is_last) return count * BLOCK;
  return (count - 1) * BLOCK + unpadded_length(s, out + (count - 1) * BLOCK, BLOCK);
}

static void squeeze_qcb(session *s, uint8_t *out, size_t length) {
  REPORT(s, EVENT_ABSORB, ROLE_CHECKSUM, .data = {s->saturnin.checksum, BLOCK});
  add_to_tag(s, QCB_CHECKSUM, next_number(s, true), s->saturnin.checksum);
  squeeze(s, out, length);
}

#define OVER(list)                                                                                           \
  .primitive = &saturnin, .variants = (list), .variant_count = sizeof(list) / sizeof(variant),               \
  .message_block = BLOCK
#define AEAD                                                                                                 \
  .kind = "aead", .key = {BLOCK, BLOCK}, .nonce = {NONCE, NONCE}, .absorbs = ROLE_AD, .squeezes = ROLE_TAG
#define FULL_TAG .tag = {BLOCK, BLOCK}, .standard_tag = BLOCK

const scheme saturnin_ctr_cascade = {"saturnin-ctr-cascade",
                                     OVER(CTR_CASCADE),
                                     AEAD,
                                     FULL_TAG,
                                     .ad_block = BLOCK,
                                     .start = start_cascade,
                                     .absorb = absorb_into_cascade,
                                     .crypt = crypt_ctr_cascade,
                                     .squeeze = squeeze};
const scheme saturnin_short = {"saturnin-short",
                               OVER(SHORT),
                               AEAD,
                               .most_message = BLOCK - NONCE - 1,
                               .pads_ciphertext = true,
                               .start = start,
                               .absorb = absorb_nothing,
                               .crypt = crypt_short,
                               .squeeze = squeeze};
const scheme saturnin_hash = {"saturnin-hash",
                              OVER(HASH),
                              FULL_TAG,
                              .kind = "hash",
                              .absorbs = ROLE_MESSAGE,
                              .squeezes = ROLE_DIGEST,
                              .start = start,
                              .absorb = absorb_into_cascade,
                              .squeeze = squeeze};
const scheme saturnin_qcb = {"saturnin-qcb",
                             OVER(QCB),
                             AEAD,
                             FULL_TAG,
                             .ad_block = BLOCK,
                             .pads_ciphertext = true,
                             .start = start,
                             .absorb = absorb_qcb,
                             .crypt = crypt_qcb,
                             .squeeze = squeeze_qcb};
