/* Running one input, gate by gate, with nothing to compile first. Bits are held one to a byte. */
#ifndef ROUNDSCOPE_TRACE_H
#define ROUNDSCOPE_TRACE_H

#include "circuit.h"

/* What a trace holds for each step: the state after it, its side input and its named values. */
size_t trace_width(const circuit *c);

/* Takes `state`, which has room for MAX_WIDTH bits, from one position to a later one. `trace` may be NULL. */
void run_steps(const circuit *c, size_t from, size_t to, uint8_t *state, const uint8_t *key, uint8_t *trace);

#endif
