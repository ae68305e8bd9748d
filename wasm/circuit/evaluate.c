#include <string.h>

#include "program.h"

#define UNROLLED _Pragma("GCC unroll 16")

batch *slots_new(arena *memory, const program *p) {
  batch *slots = NEW(memory, batch, p->slot_count);
  memset(&slots[NODE_ONE], 0xff, sizeof *slots);
  return slots;
}

/* Inlined once for each operation, so that the choice is made outside the loop. */
static inline __attribute__((always_inline)) void apply_run(operation op, const instruction *next,
                                                            const instruction *end, batch *slots) {
  for (; next < end; next++) {
    const simd_word *a = slot_at(slots, next->operands[0])->words;
    const simd_word *b = slot_at(slots, next->operands[1])->words;
    const simd_word *c = slot_at(slots, next->operands[2])->words;
    simd_word *result = slot_at(slots, next->result)->words;
    UNROLLED
    for (size_t i = 0; i < BATCH_WORDS; i++) {
      if (op == OP_XOR2) result[i] = a[i] ^ b[i];
      if (op == OP_XOR3) result[i] = a[i] ^ b[i] ^ c[i];
      if (op == OP_XOR_AND) result[i] = a[i] ^ (b[i] & c[i]);
      if (op == OP_XOR_AND_NOT) result[i] = a[i] ^ (~b[i] & c[i]);
    }
  }
}

/* A result may share its slot with an operand of its own or of an earlier instruction, so all are read first.
 */
static void apply_chi3(const instruction *next, const instruction *end, batch *slots) {
  for (; next < end; next += 3) {
    const simd_word *left[3], *right[3];
    simd_word *result[3];
    for (size_t k = 0; k < 3; k++) {
      left[k] = slot_at(slots, next[k].operands[0])->words;
      right[k] = slot_at(slots, next[k].operands[1])->words;
      result[k] = slot_at(slots, next[k].result)->words;
    }
    UNROLLED
    for (size_t i = 0; i < BATCH_WORDS; i++) {
      simd_word a = left[0][i] ^ right[0][i], b = left[1][i] ^ right[1][i], c = left[2][i] ^ right[2][i];
      result[0][i] = a ^ (~b & c);
      result[1][i] = b ^ (~c & a);
      result[2][i] = c ^ (~a & b);
    }
  }
}

void run_segment(const segment *s, batch *slots) {
  const instruction *next = s->instructions;
  for (size_t r = 0; r < s->run_count; r++) {
    const instruction *end = next + s->runs[r].length;
    operation op = s->runs[r].op;
    if (op == OP_XOR2) apply_run(OP_XOR2, next, end, slots);
    if (op == OP_XOR3) apply_run(OP_XOR3, next, end, slots);
    if (op == OP_XOR_AND) apply_run(OP_XOR_AND, next, end, slots);
    if (op == OP_XOR_AND_NOT) apply_run(OP_XOR_AND_NOT, next, end, slots);
    if (op == OP_CHI3) apply_chi3(next, end, slots);
    next = end;
  }
}
