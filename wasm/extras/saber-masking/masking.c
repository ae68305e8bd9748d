#include "masking.h"

static uint16_t draw(machine *m) { return m->random[m->done.random++]; }

static uint16_t addition(machine *m, int result) {
  m->done.additions++;
  return (uint16_t)result;
}

static uint16_t logic(machine *m, int result) {
  if (m->probes) m->probes[m->done.logic] = (uint16_t)result;
  m->done.logic++;
  return (uint16_t)result;
}

/* Goubin's method ("A sound method for switching between Boolean and arithmetic masking", CHES 2001).
 * a + r is a ^ r ^ carries, and the carries are what u = 2 (u & a ^ u & r ^ a & r) settles on, one bit in
 * each pass. They depend on the secret, so the passes run on u ^ 2 gamma. The order of the XORs keeps a mask
 * on. */
uint16_t to_boolean(machine *m, uint16_t a, uint16_t r, unsigned bits) {
  const uint16_t gamma = draw(m), carry_mask = logic(m, gamma << 1), masked_a = logic(m, a ^ carry_mask);

  /* gamma ^ carry_mask & (a ^ r) ^ a & r: supplies a & r to a pass, and renews the mask. */
  uint16_t omega = logic(m, gamma & logic(m, gamma ^ r));
  omega = logic(m, omega ^ logic(m, r & logic(m, gamma ^ masked_a)));
  omega = logic(m, omega ^ logic(m, a & carry_mask));

  uint16_t masked_carries = carry_mask;
  for (unsigned settled = 1; settled < bits; settled++) {
    uint16_t partial = logic(m, omega ^ logic(m, masked_carries & r));
    masked_carries = logic(m, logic(m, partial ^ logic(m, masked_carries & a)) << 1);
  }
  return logic(m, masked_a ^ masked_carries);
}

static polynomial inner_product(machine *m, const ciphertext *ct, const polynomial *secret) {
  polynomial v = {0};
  for (size_t j = 0; j < ct->l; j++) {
    multiply_add(&v, &ct->b[j], &secret[j]);
    m->done.products += COEFFICIENTS * COEFFICIENTS;
  }
  return v;
}

/* h2, less c in the top bits. Anyone can work it out, so it needs no mask. */
static uint16_t public_part(const ciphertext *ct, size_t k) {
  unsigned h2 = (1U << (ct->ep - 2)) - (1U << (ct->ep - ct->et - 1)) + (1U << (Q_BITS - ct->ep - 1));
  return (uint16_t)(h2 - ((unsigned)ct->c.at[k] << (ct->ep - ct->et)));
}

void decrypt_masked(machine *m, share shares[2], const polynomial *secret, const ciphertext *ct) {
  share *first = &shares[0], *second = &shares[1];
  for (size_t j = 0; j < ct->l; j++)
    for (size_t k = 0; k < COEFFICIENTS; k++) {
      second->secret[j].at[k] = draw(m);
      first->secret[j].at[k] = addition(m, secret[j].at[k] - second->secret[j].at[k]);
    }

  first->x = inner_product(m, ct, first->secret);
  second->x = inner_product(m, ct, second->secret);

  for (size_t k = 0; k < COEFFICIENTS; k++) {
    /* A crafted b', such as one of even numbers, would leave the products' shares less than uniform. */
    uint16_t fresh = draw(m);
    uint16_t a = first->x.at[k] = addition(m, addition(m, first->x.at[k] + fresh) + public_part(ct, k));
    uint16_t r = second->x.at[k] = addition(m, second->x.at[k] - fresh);
    first->message.at[k] = logic(m, to_boolean(m, a, r, ct->ep) >> (ct->ep - 1));
    second->message.at[k] = logic(m, r >> (ct->ep - 1));
  }
}

void decrypt_plain(machine *m, polynomial *message, const polynomial *secret, const ciphertext *ct) {
  polynomial v = inner_product(m, ct, secret);
  for (size_t k = 0; k < COEFFICIENTS; k++)
    message->at[k] = logic(m, addition(m, v.at[k] + public_part(ct, k)) >> (ct->ep - 1));
}
