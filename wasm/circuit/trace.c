#include "trace.h"

tracer *tracer_new(circuit *c) {
  stop *stops = NEW(&c->memory, stop, c->steps.count);
  for (size_t i = 0; i < c->steps.count; i++)
    stops[i] = (stop){i + 1, SHOW_STEP};
  tracer *t = NEW(&c->memory, tracer, 1);
  t->program = compile(&c->memory, c, stops, c->steps.count);
  t->slots = slots_new(&c->memory, &t->program);
  t->given_width = c->in_width + c->key_width;
  for (size_t i = 0; i < c->steps.count; i++)
    t->trace_width += t->program.segments[i].output_count;
  return t;
}

/* The input is sample 0 of a batch. */
void tracer_run(const tracer *t, const uint8_t *given, uint8_t *trace) {
  for (size_t i = 0; i < t->given_width; i++)
    input_slots(t->slots)[i].words[0][0] = given[i];
  for (size_t i = 0; i < t->program.segment_count; i++) {
    const segment *s = &t->program.segments[i];
    run_segment(s, t->slots);
    for (size_t bit = 0; bit < s->output_count; bit++)
      *trace++ = slot_at(t->slots, s->outputs[bit])->words[0][0] & 1;
  }
}
