#include "arena.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, FIRST_CAPACITY = 8 };

struct arena_block {
  struct arena_block *older;
};

/* Each piece is an allocation of its own, so that the address sanitiser sees an overrun. */
void *arena_alloc(arena *memory, size_t count, size_t size) {
  size_t lines = (count * size + CACHE_LINE - 1) / CACHE_LINE;
  struct arena_block *block = aligned_alloc(CACHE_LINE, (lines + 1) * CACHE_LINE);
  if (!block) abort();
  block->older = memory->newest;
  memory->newest = block;
  return memset((char *)block + CACHE_LINE, 0, count * size);
}

void *arena_grow(arena *memory, void *items, size_t count, size_t size) {
  if (count == 0) return arena_alloc(memory, FIRST_CAPACITY, size);
  if (count < FIRST_CAPACITY || (count & (count - 1)) != 0) return items;
  return memcpy(arena_alloc(memory, 2 * count, size), items, count * size);
}

void arena_free(arena *memory) {
  while (memory->newest) {
    struct arena_block *older = memory->newest->older;
    free(memory->newest);
    memory->newest = older;
  }
}
