/* The evaluator for statistics. A circuit is compiled to runs of identical operations on slots; each slot
 * holds one bit for a whole batch of samples. */
#ifndef ROUNDSCOPE_PROGRAM_H
#define ROUNDSCOPE_PROGRAM_H

#include "graph.h"

typedef uint64_t simd_word __attribute__((vector_size(16)));

/* With 16 words, counting needs a fifth fewer instructions than with 8, though a state outgrows the first
 * cache. */
enum { BATCH_WORDS = 16, BATCH_SAMPLES = 128 * BATCH_WORDS };

typedef struct {
  simd_word words[BATCH_WORDS];
} batch;

/* Slots are given as byte offsets, which spares the evaluator a multiplication. */
typedef uint32_t slot;

typedef struct {
  slot result, operands[3];
} instruction;

typedef struct {
  operation op;
  uint32_t length;
} run;

/* A stretch of the program, after which the slots in `outputs` may be read. */
typedef struct {
  const run *runs;
  const instruction *instructions;
  const slot *outputs;
  size_t run_count, output_count;
} segment;

typedef struct {
  const segment *segments;
  size_t segment_count, slot_count;
} program;

/* Where a program stops to be read, and what it shows there. */
typedef struct {
  size_t position;
  enum {
    SHOW_STATE,
    SHOW_ENDING /* the state after the circuit's ending, as if the rounds stopped here */
  } show;
} stop;

/* One segment for each stop. The stops must be in order of position. */
program compile(arena *memory, const circuit *c, const stop *stops, size_t stop_count);

/* Slots with the constants in place. Running overwrites the inputs. */
batch *slots_new(arena *memory, const program *p);
/* The input's bits, followed by the key's. */
static inline batch *input_slots(batch *slots) { return slots + FIRST_INPUT_NODE; }
static inline batch *slot_at(batch *slots, slot offset) { return (batch *)((char *)slots + offset); }
void run_segment(const segment *s, batch *slots);

#endif
