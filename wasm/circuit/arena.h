/* Memory that is given out piece by piece and freed all at once. */
#ifndef ROUNDSCOPE_ARENA_H
#define ROUNDSCOPE_ARENA_H

#include <stddef.h>

typedef struct arena {
  struct arena_block *newest;
} arena;

/* Zeroed, and aligned to a cache line. Aborts when memory runs out. */
void *arena_alloc(arena *memory, size_t count, size_t size);
/* Returns `items`, or a larger copy, with room for one more than `count`. Start from NULL and 0. */
void *arena_grow(arena *memory, void *items, size_t count, size_t size);
void arena_free(arena *memory);

#define NEW(memory, type, count) ((type *)arena_alloc(memory, count, sizeof(type)))
#define APPEND(memory, items, count, ...)                                                                    \
  ((items) = (__typeof__(items))arena_grow(memory, (void *)(items), count, sizeof(__typeof__(*(items)))),    \
   (items)[(count)++] = (__VA_ARGS__))

#endif
