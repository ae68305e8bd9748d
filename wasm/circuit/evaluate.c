#include <string.h>

#include "program.h"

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
    for (size_t i = 0; i < BATCH_WORDS; i++) {
      if (op == OP_XOR2) result[i] = a[i] ^ b[i];
      if (op == OP_XOR3) result[i] = a[i] ^ b[i] ^ c[i];
      if (op == OP_XOR_AND) result[i] = a[i] ^ (b[i] & c[i]);
      if (op == OP_XOR_AND_NOT) result[i] = a[i] ^ (~b[i] & c[i]);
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
    next = end;
  }
}
