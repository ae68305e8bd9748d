#include "wiring.h"

static bool table_reads(const table *t, unsigned out_bit, unsigned in_bit) {
  for (unsigned in = 0; in < 1U << t->bits; in++)
    if ((t->entries[in] ^ t->entries[in ^ 1U << in_bit]) >> out_bit & 1) return true;
  return false;
}

bit_matrix layer_sources(arena *memory, const layer *l) {
  arena scratch = {0};
  size_t inputs = first_gate(l);
  /* An input that is XORed in twice drops out; one that has passed a non-linear gate stays. */
  bit_matrix summed = matrix_new(&scratch, wire_count(l), inputs);
  bit_matrix mixed = matrix_new(&scratch, wire_count(l), inputs);
  size_t words = summed.row_words;
  for (size_t w = 0; w < inputs; w++)
    set_add(matrix_row(summed, w), w);
  for (size_t w = inputs; w < wire_count(l); w++) {
    gate g = l->gates[w - inputs];
    wire operands[MAX_TABLE_BITS] = {g.a, g.b};
    size_t count = g.kind == GATE_LOOKUP ? 0 : 2;
    if (g.kind == GATE_LOOKUP) {
      const box *b = &l->boxes[g.a];
      for (unsigned in = 0; in < b->table->bits; in++)
        if (table_reads(b->table, g.b, in)) operands[count++] = b->in[in];
    }
    for (size_t i = 0; i < count; i++) {
      set_or(matrix_row(mixed, w), matrix_row(mixed, operands[i]), words);
      if (g.kind == GATE_XOR)
        set_xor(matrix_row(summed, w), matrix_row(summed, operands[i]), words);
      else
        set_or(matrix_row(mixed, w), matrix_row(summed, operands[i]), words);
    }
  }
  bit_matrix sources = matrix_new(memory, l->out_width, inputs);
  for (size_t bit = 0; bit < l->out_width; bit++) {
    set_or(matrix_row(sources, bit), matrix_row(summed, l->out[bit]), words);
    set_or(matrix_row(sources, bit), matrix_row(mixed, l->out[bit]), words);
  }
  arena_free(&scratch);
  return sources;
}

size_t wire_terms(const layer *l, wire root, wire *terms) {
  arena scratch = {0};
  bool *named = NEW(&scratch, bool, wire_count(l));
  bool *present = NEW(&scratch, bool, wire_count(l));
  for (size_t v = 0; v < l->value_count; v++)
    for (size_t i = 0; i < l->values[v].width; i++)
      named[l->values[v].wires[i]] = true;
  named[root] = false;
  present[root] = true;
  for (size_t w = wire_count(l); w-- > first_gate(l);) {
    gate g = l->gates[w - first_gate(l)];
    if (!present[w] || named[w] || g.kind != GATE_XOR) continue;
    present[w] = false;
    present[g.a] = !present[g.a];
    present[g.b] = !present[g.b];
  }
  size_t count = 0;
  for (size_t w = 0; w <= root; w++)
    if (present[w]) terms[count++] = (wire)w;
  arena_free(&scratch);
  return count;
}

/* Rounds share layers, so their sources are worked out once. */
typedef struct {
  arena *memory;
  struct known_sources {
    const layer *layer;
    bit_matrix sources;
  } *known;
  size_t count;
} source_cache;

static bit_matrix cached_sources(source_cache *cache, const layer *l) {
  for (size_t i = 0; i < cache->count; i++)
    if (cache->known[i].layer == l) return cache->known[i].sources;
  bit_matrix sources = layer_sources(cache->memory, l);
  APPEND(cache->memory, cache->known, cache->count, (struct known_sources){l, sources});
  return sources;
}

/* ORs into each row of `after` the rows of `before` that feed it, these being wires first to first + count.
 */
static void carry(bit_matrix after, size_t width, bit_matrix sources, bit_matrix before, size_t first,
                  size_t count) {
  for (size_t bit = 0; bit < width; bit++)
    for (size_t from = 0; from < count; from++)
      if (set_has(matrix_row(sources, bit), first + from))
        set_or(matrix_row(after, bit), matrix_row(before, from), after.row_words);
}

static bit_matrix identity(arena *memory, size_t width) {
  bit_matrix m = matrix_new(memory, width, width);
  for (size_t bit = 0; bit < width; bit++)
    set_add(matrix_row(m, bit), bit);
  return m;
}

bit_matrix *schedule_sources(arena *memory, const circuit *c) {
  source_cache cache = {.memory = memory};
  bit_matrix *stages = NEW(memory, bit_matrix, c->schedule.count + 1);
  stages[0] = identity(memory, c->key_width);
  for (size_t i = 0; i < c->schedule.count; i++) {
    const layer *l = c->schedule.items[i].layer;
    stages[i + 1] = matrix_new(memory, l->out_width, c->key_width);
    carry(stages[i + 1], l->out_width, cached_sources(&cache, l), stages[i], 0, l->in_width);
  }
  return stages;
}

static bool sets_meet(const uint64_t *a, const uint64_t *b, size_t words) {
  for (size_t i = 0; i < words; i++)
    if (a[i] & b[i]) return true;
  return false;
}

bit_matrix bit_cone(arena *memory, const circuit *c, size_t position, size_t bit) {
  source_cache cache = {.memory = memory};
  /* Wide enough for any row of sources, so that the two can be combined whole. */
  bit_matrix cone = matrix_new(memory, c->steps.count + 1, (size_t)2 * MAX_WIDTH);
  set_add(matrix_row(cone, position), bit);
  for (size_t p = position; p > 0; p--) {
    const layer *l = c->steps.items[p - 1].layer;
    bit_matrix sources = cached_sources(&cache, l);
    uint64_t wires[2 * MAX_WIDTH / 64] = {0};
    for (size_t out = 0; out < l->out_width; out++)
      if (set_has(matrix_row(cone, p), out)) set_or(wires, matrix_row(sources, out), sources.row_words);
    for (size_t in = 0; in < l->in_width; in++)
      if (set_has(wires, in)) set_add(matrix_row(cone, p - 1), in);
  }
  for (size_t p = position; p < c->steps.count; p++) {
    const layer *l = c->steps.items[p].layer;
    bit_matrix sources = cached_sources(&cache, l);
    for (size_t out = 0; out < l->out_width; out++)
      if (sets_meet(matrix_row(sources, out), matrix_row(cone, p), sources.row_words))
        set_add(matrix_row(cone, p + 1), out);
  }
  return cone;
}
