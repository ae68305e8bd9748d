/* Each function returns false if its parameters or its input's length are out of range. Polynomials travel as
 * pack_13. "Factors" are a matrix and then a secret: one record's, or for BATCHED four records' in turn. */
#ifndef ROUNDSCOPE_SPEED_API_H
#define ROUNDSCOPE_SPEED_API_H

#include "../../api/answer.h"
#include "speed.h"

/* In place of a method: ring.c's own multiplication. */
enum { ENGINE = BATCHED + 1 };

/* The input is factors. The answer is the operation_counts, and then each record's product. */
bool EXPORT(rs_count)(method chosen, unsigned l, bool is_transposed);

/* The same product so many times over, with no counters. The answer is each record's product. */
bool EXPORT(rs_multiply)(unsigned chosen, unsigned l, bool is_transposed, unsigned repeats);

/* The input is four records' seeds of the matrix, then their seeds of the secret. The answer is their
 * factors. Only SHAKE128 is repeated. */
bool EXPORT(rs_expand)(bool is_batched, unsigned l, unsigned mu, unsigned repeats);

/* The input is two polynomials. The answer is their `workings`. */
bool EXPORT(rs_workings)(void);

#endif
