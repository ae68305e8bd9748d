enum { WAYS = 4, IS_COUNTED = 1 };
#include "methods.h"

void counted_batch(u16x8 *u, const u16x8 *a, const u16x8 *s, size_t l) { by_lazy_interpolation(u, a, s, l); }
