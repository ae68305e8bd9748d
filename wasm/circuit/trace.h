/* Running one input and keeping everything on the way. Bits are held one to a byte. */
#ifndef ROUNDSCOPE_TRACE_H
#define ROUNDSCOPE_TRACE_H

#include "program.h"

typedef struct {
  program program;
  batch *slots;
  size_t given_width, trace_width;
} tracer;

/* It lives as long as the circuit, and does not follow later edits. */
tracer *tracer_new(circuit *c);

/* `given` is the input, then the key. For each step, `trace` gets the state after it, its side input and its
 * named values: trace_width bits in all. */
void tracer_run(const tracer *t, const uint8_t *given, uint8_t *trace);

#endif
