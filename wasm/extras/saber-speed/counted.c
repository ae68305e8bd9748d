enum { WAYS = 1, IS_COUNTED = 1 };
#include "methods.h"

operation_counts tally;

matrix_product *const COUNTED[] = {by_schoolbook, by_karatsuba, by_toom_cook, by_lazy_interpolation};

void show_workings(workings *shown, const u16x8 *a, const u16x8 *s) {
  memset(shown, 0, sizeof *shown);
  schoolbook_add(shown->product, a, s);

  karatsuba_halves((u16x8 *)shown->halves, a, s);
  for (size_t i = 0; i < WHOLE; i++)
    shown->halves[3][i] = shown->halves[2][i] - shown->halves[0][i] - shown->halves[1][i];

  toom_values(shown->values[0], a);
  toom_values(shown->values[1], s);
  toom_evaluate(a_factors, a);
  toom_evaluate(s_factors[0], s);
  small_products(small_sums, a_factors, s_factors[0], TOOM_PRODUCTS, false);
  join_twice((u16x8 *)shown->products, small_sums, POINTS);
  toom_pieces(shown->pieces, shown->dividend, (const u16x8 *)shown->products);
  for (size_t i = 0; i < 2 * QUARTER; i++)
    shown->quotient[i] = halved(shown->dividend[i], 3);
}
