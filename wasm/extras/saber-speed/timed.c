enum { WAYS = 1, IS_COUNTED = 0 };
#include "methods.h"

matrix_product *const TIMED[] = {by_schoolbook, by_karatsuba, by_toom_cook, by_lazy_interpolation};
