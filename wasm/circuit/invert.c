#include "bitset.h"
#include "builder.h"
#include "edit.h"
#include "wiring.h"

static layer *blank_inverse(circuit *c, const layer *l) { return layer_new(c, l->id, l->kind, l->in_width); }

/* Gauss-Jordan elimination. Row i of the result lists the outputs whose XOR is input i. */
static bool invert_matrix(bit_matrix forward, bit_matrix inverse, size_t width) {
  size_t words = forward.row_words;
  for (size_t i = 0; i < width; i++)
    set_add(matrix_row(inverse, i), i);
  for (size_t column = 0; column < width; column++) {
    size_t pivot = column;
    while (pivot < width && !set_has(matrix_row(forward, pivot), column))
      pivot++;
    if (pivot == width) return false;
    if (pivot != column) {
      set_xor(matrix_row(forward, column), matrix_row(forward, pivot), words);
      set_xor(matrix_row(inverse, column), matrix_row(inverse, pivot), words);
    }
    for (size_t row = 0; row < width; row++) {
      if (row == column || !set_has(matrix_row(forward, row), column)) continue;
      set_xor(matrix_row(forward, row), matrix_row(forward, column), words);
      set_xor(matrix_row(inverse, row), matrix_row(inverse, column), words);
    }
  }
  return true;
}

/* The XOR of the inputs in `subset` of the group that starts at `first`; `known` keeps each sum made. */
static wire sum_of_subset(layer *l, wire *known, size_t first, unsigned subset) {
  size_t lowest = first + (size_t)__builtin_ctz(subset);
  unsigned rest = subset & (subset - 1);
  if (rest == 0) return (wire)lowest;
  if (!known[subset]) known[subset] = xor2(l, lowest, sum_of_subset(l, known, first, rest));
  return known[subset];
}

/* Inverses are dense, so the sums within each small group of inputs are shared between the rows. */
static void add_matrix_gates(layer *l, bit_matrix rows, arena *scratch) {
  enum { GROUP = 8, SUBSETS = 1 << GROUP };
  wire *known = NEW(scratch, wire, (l->in_width / GROUP + 1) * SUBSETS);
  for (size_t row = 0; row < l->out_width; row++) {
    bool started = false;
    for (size_t first = 0; first < l->in_width; first += GROUP) {
      unsigned subset = matrix_row(rows, row)[first / 64] >> first % 64 & (SUBSETS - 1);
      if (subset == 0) continue;
      wire part = sum_of_subset(l, known + first / GROUP * SUBSETS, first, subset);
      l->out[row] = started ? xor2(l, l->out[row], part) : part;
      started = true;
    }
  }
}

/* Moves are linear too, and come out with no gates. */
static const layer *invert_linear(circuit *c, const layer *l) {
  arena scratch = {0};
  layer *inverse = NULL;
  bit_matrix rows = matrix_new(&scratch, l->in_width, l->in_width);
  if (invert_matrix(layer_sources(&scratch, l), rows, l->in_width)) {
    inverse = blank_inverse(c, l);
    add_matrix_gates(inverse, rows, &scratch);
  }
  arena_free(&scratch);
  return inverse;
}

static const table *invert_table(circuit *c, const table *t) {
  uint16_t entries[1 << MAX_TABLE_BITS] = {0};
  bool seen[1 << MAX_TABLE_BITS] = {0};
  for (unsigned in = 0; in < 1U << t->bits; in++) {
    if (seen[t->entries[in]]) return NULL;
    seen[t->entries[in]] = true;
    entries[t->entries[in]] = (uint16_t)in;
  }
  return table_new(c, t->name, t->bits, entries);
}

/* For a layer that `substitute` alone has made. */
static const layer *invert_substitution(circuit *c, const layer *l) {
  for (size_t i = 0; i < l->gate_count; i++)
    if (l->gates[i].kind != GATE_LOOKUP) return NULL;
  layer *inverse = blank_inverse(c, l);
  for (size_t i = 0; i < l->box_count; i++) {
    size_t same = 0;
    while (l->boxes[same].table != l->boxes[i].table)
      same++;
    const table *t = same < i ? inverse->boxes[same].table : invert_table(c, l->boxes[i].table);
    if (!t) return NULL;
    substitute(inverse, t, l->boxes[i].in);
  }
  return inverse;
}

static const layer *derive_inverse(circuit *c, const layer *l) {
  if (l->in_width != l->out_width) return NULL;
  if (l->kind == STEP_INJECT) return l;
  return l->kind == STEP_NONLINEAR ? invert_substitution(c, l) : invert_linear(c, l);
}

const layer *inverse_of(circuit *c, const layer *l) {
  if (!l->inverse) ((layer *)l)->inverse = derive_inverse(c, l);
  return l->inverse;
}

const layer *invert_circuit(circuit *c) {
  if (c->ending) return c->ending;
  size_t count = c->steps.count;
  step *reversed = NULL;
  size_t done = 0;
  while (done < count) {
    step s = c->steps.items[count - 1 - done];
    const layer *inverse = inverse_of(c, s.layer);
    if (!inverse) return s.layer;
    s.layer = inverse;
    s.round = c->steps.items[count - 1].round + 1 - s.round;
    APPEND(&c->memory, reversed, done, s);
  }
  c->steps.items = reversed;
  return NULL;
}
