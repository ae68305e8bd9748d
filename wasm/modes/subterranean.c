/* Subterranean's duplex object and its three modes (Daemen, Massolino, Mehrdad, Rotella, ToSC 2020). */
#include <string.h>

#include "mode.h"

enum { KEYED_BLOCK = 4, UNKEYED_BLOCK = 1, BLANK_CALLS = 8 };

/* Adds the state, true and stored, to an event. */
static __attribute__((noinline)) void report(const session *s, event e) {
  uint8_t state[SUBTERRANEAN_BYTES], stored[SUBTERRANEAN_BYTES];
  subterranean_state unread = s->ring;
  unread.multiplier = 1;
  subterranean_store(state, &s->ring);
  subterranean_store(stored, &unread);
  e.state = (bytes){state, SUBTERRANEAN_BYTES};
  e.stored = (bytes){stored, s->circuits[0] ? 0 : SUBTERRANEAN_BYTES};
  e.multiplier = s->ring.multiplier;
  log_event(s->log, &e);
}

static __attribute__((noinline)) void watched_round(session *s) {
  uint8_t before[SUBTERRANEAN_BYTES], after[SUBTERRANEAN_BYTES];
  subterranean_store(before, &s->ring);
  if (call_circuit(s, 0, after, before, NULL))
    s->ring = subterranean_load(after);
  else
    subterranean_round(&s->ring);
  if (s->log) report(s, (event){EVENT_PERMUTE, .input = {before, SUBTERRANEAN_BYTES}});
}

/* A block and its padding enter at once, unless each is to be shown. */
static __attribute__((noinline)) void watched_inject(session *s, role what, bytes block, uint64_t bits,
                                                     uint64_t padding) {
  subterranean_inject(&s->ring, bits);
  report(s, (event){EVENT_ABSORB, what, .data = block});
  subterranean_inject(&s->ring, padding);
  report(s, (event){EVENT_PAD, what, block.length, .data = {(const uint8_t[]){0x01}, 1}});
}

/* The round comes first; then the block enters, and a padding 1 after it. */
HOT void duplex(session *s, role what, const uint8_t *block, size_t length) {
  if (is_reporting(s) || s->circuits[0])
    watched_round(s);
  else
    subterranean_round(&s->ring);
  uint64_t bits = length == KEYED_BLOCK ? load_word(block) : 0, padding = (uint64_t)1 << 8 * length;
  for (size_t i = 0; i < length % KEYED_BLOCK; i++)
    bits |= (uint64_t)block[i] << 8 * i;
  if (is_reporting(s))
    watched_inject(s, what, (bytes){block, length}, bits, padding);
  else
    subterranean_inject(&s->ring, bits | padding);
}

HOT void extract(const session *s, uint8_t out[KEYED_BLOCK]) {
  store_word(out, subterranean_extract(&s->ring));
}

static void blank(session *s) {
  for (size_t i = 0; i < BLANK_CALLS; i++)
    duplex(s, ROLE_BLANK, NULL, 0);
}

/* A string ends with a block that is not full, and so with an empty one if it fills the others. */
static size_t block_count(piece string, size_t block) { return string.length / block + string.is_last; }

static void absorb_as(session *s, role what, piece string) {
  size_t block = s->is_keyed ? KEYED_BLOCK : UNKEYED_BLOCK;
  for (size_t i = 0, count = block_count(string, block); i < count; i++) {
    duplex(s, what, string.at + i * block, smaller(block, string.length - i * block));
    if (!s->is_keyed) duplex(s, ROLE_BLANK, NULL, 0);
  }
}

static bool start(session *s, bytes key, bytes nonce, bytes counter) {
  (void)counter;
  s->ring = (subterranean_state){.multiplier = 1};
  if (key.length > 0) absorb_as(s, ROLE_KEY, whole(key));
  if (nonce.length > 0) {
    absorb_as(s, ROLE_NONCE, whole(nonce));
    blank(s);
  }
  return true;
}

static void absorb(session *s, piece string) { absorb_as(s, s->scheme->absorbs, string); }

static size_t crypt(session *s, uint8_t *out, piece text, bool decrypts) {
  for (size_t i = 0, count = block_count(text, KEYED_BLOCK); i < count; i++) {
    size_t done = i * KEYED_BLOCK, length = smaller(KEYED_BLOCK, text.length - done);
    uint8_t stream[KEYED_BLOCK];
    extract(s, stream);
    if (length > 0) apply_keystream(s, out + done, text.at + done, stream, length, decrypts);
    duplex(s, ROLE_PLAINTEXT, (decrypts ? out : text.at) + done, length);
  }
  return text.length;
}

/* The call after the last extraction matters only to the next message of a session. */
static void squeeze(session *s, uint8_t *out, size_t length) {
  blank(s);
  for (size_t done = 0; done < length; done += KEYED_BLOCK) {
    uint8_t word[KEYED_BLOCK];
    size_t taken = smaller(KEYED_BLOCK, length - done);
    extract(s, word);
    memcpy(out + done, word, taken);
    REPORT(s, EVENT_SQUEEZE, s->scheme->squeezes, .data = {word, taken});
    duplex(s, ROLE_BLANK, NULL, 0);
  }
}

#define DUPLEX                                                                                               \
  .primitive = &subterranean, .variants = &(const variant){.rounds = 1}, .variant_count = 1, .start = start, \
  .absorb = absorb, .squeeze = squeeze

const scheme subterranean_hash = {"subterranean-hash",     DUPLEX,
                                  .kind = "hash",          .tag = {1, ANY_LENGTH},
                                  .standard_tag = 32,      .message_block = UNKEYED_BLOCK,
                                  .absorbs = ROLE_MESSAGE, .squeezes = ROLE_DIGEST};
const scheme subterranean_sae = {"subterranean-sae",
                                 DUPLEX,
                                 .kind = "aead",
                                 .key = {16, 16},
                                 .nonce = {16, 16},
                                 .tag = {16, 16},
                                 .standard_tag = 16,
                                 .ad_block = KEYED_BLOCK,
                                 .message_block = KEYED_BLOCK,
                                 .absorbs = ROLE_AD,
                                 .squeezes = ROLE_TAG,
                                 .crypt = crypt};
const scheme subterranean_deck = {"subterranean-deck",
                                  DUPLEX,
                                  .kind = "deck",
                                  .key = {16, ANY_LENGTH},
                                  .tag = {1, ANY_LENGTH},
                                  .standard_tag = 32,
                                  .message_block = KEYED_BLOCK,
                                  .absorbs = ROLE_MESSAGE,
                                  .squeezes = ROLE_OUTPUT};
