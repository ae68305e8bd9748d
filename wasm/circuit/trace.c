#include "trace.h"

#include <string.h>

static uint8_t wires[UINT16_MAX + 1];

static unsigned entry_of(const box *b) {
  unsigned index = 0;
  for (unsigned bit = 0; bit < b->table->bits; bit++)
    index |= (unsigned)wires[b->in[bit]] << bit;
  return b->table->entries[index];
}

/* Leaves every wire's value in `wires`. */
static void apply(const step *s, uint8_t *state, const uint8_t *round_key) {
  const layer *l = s->layer;
  memcpy(wires, state, l->in_width);
  if (l->side_width > 0) memcpy(wires + l->in_width, s->constant ? s->constant : round_key, l->side_width);
  uint8_t *next = wires + first_gate(l);
  size_t last_box = SIZE_MAX;
  unsigned entry = 0;
  for (const gate *g = l->gates, *end = g + l->gate_count; g < end; g++) {
    if (g->kind == GATE_XOR) {
      *next++ = wires[g->a] ^ wires[g->b];
    } else if (g->kind == GATE_AND_NOT) {
      *next++ = (wires[g->a] ^ 1) & wires[g->b];
    } else {
      if (g->a != last_box) entry = entry_of(&l->boxes[last_box = g->a]);
      *next++ = entry >> g->b & 1;
    }
  }
  const wire *out = l->out;
  for (size_t bit = 0, width = l->out_width; bit < width; bit++)
    state[bit] = wires[out[bit]];
}

static uint8_t *note_step(uint8_t *trace, const layer *l, const uint8_t *state) {
  memcpy(trace, state, l->out_width);
  memcpy(trace + l->out_width, wires + l->in_width, l->side_width);
  trace += l->out_width + l->side_width;
  for (size_t v = 0; v < l->value_count; v++)
    for (size_t i = 0; i < l->values[v].width; i++)
      *trace++ = wires[l->values[v].wires[i]];
  return trace;
}

size_t trace_width(const circuit *c) {
  size_t width = 0;
  for (size_t i = 0; i < c->steps.count; i++) {
    const layer *l = c->steps.items[i].layer;
    width += l->out_width + l->side_width;
    for (size_t v = 0; v < l->value_count; v++)
      width += l->values[v].width;
  }
  return width;
}

void run_steps(const circuit *c, size_t from, size_t to, uint8_t *state, const uint8_t *key, uint8_t *trace) {
  static uint8_t stages[MAX_KEY_STAGES + 1][MAX_WIDTH];
  if (c->key_width > 0) memcpy(stages[0], key, c->key_width);
  size_t stages_done = 0;
  for (size_t position = from; position < to; position++) {
    const step *s = &c->steps.items[position];
    for (; stages_done < s->key_stage; stages_done++) {
      memcpy(stages[stages_done + 1], stages[stages_done], MAX_WIDTH);
      apply(&c->schedule.items[stages_done], stages[stages_done + 1], stages[0]);
    }
    apply(s, state, stages[s->key_stage]);
    if (trace) trace = note_step(trace, s->layer, state);
  }
}
