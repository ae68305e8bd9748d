#ifndef ROUNDSCOPE_HANDLE_H
#define ROUNDSCOPE_HANDLE_H

#include "../circuit/trace.h"
#include "../primitives/primitive.h"
#include "../statistics/sampler.h"
#include "api.h"

struct handle {
  const primitive *primitive;
  settings settings;
  circuit *circuit;
  unsigned round_count; /* before any edit */
  sampler *sampler;     /* for the last measurement asked for */
  round_keys *keys;     /* for the last key that the debugger tried */
};

/* The step that leads to a position, or NULL. */
static inline const step *step_before(const handle *h, size_t position) {
  const step_list *steps = &h->circuit->steps;
  return position >= 1 && position <= steps->count ? &steps->items[position - 1] : NULL;
}

#endif
