#include "events.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_EVENT = 5 + 5 * 256 };

void log_event(event_log *log, const event *e) {
  if (log->used + LONGEST_EVENT > log->capacity) {
    log->capacity = 2 * (log->used + LONGEST_EVENT);
    uint8_t *larger = realloc(log->bytes, log->capacity);
    if (!larger) abort();
    log->bytes = larger;
  }
  uint8_t *next = log->bytes + log->used;
  const size_t head[] = {e->kind, e->role, e->number, e->multiplier, e->multiplier >> 8};
  for (size_t i = 0; i < 5; i++)
    *next++ = (uint8_t)head[i];
  const bytes strings[] = {e->data, e->input, e->key, e->state, e->stored};
  for (size_t i = 0; i < 5; i++) {
    *next++ = (uint8_t)strings[i].length;
    if (strings[i].length > 0) memcpy(next, strings[i].at, strings[i].length);
    next += strings[i].length;
  }
  log->used = (size_t)(next - log->bytes);
}
