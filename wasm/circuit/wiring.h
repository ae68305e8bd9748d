/* Questions that are answered by reading a circuit, without running it. */
#ifndef ROUNDSCOPE_WIRING_H
#define ROUNDSCOPE_WIRING_H

#include "bitset.h"
#include "circuit.h"

/* For each output bit, the state and side wires that feed it. Terms that cancel in an XOR do not count. */
bit_matrix layer_sources(arena *memory, const layer *l);

/* A wire's equation: it is the XOR of the wires written to `terms`, each an input, a named value or a
 * non-linear gate. `terms` needs room for every wire of the layer. Returns their number. */
size_t wire_terms(const layer *l, wire root, wire *terms);

/* For each stage of the key schedule and each of its bits, the key bits that feed it. */
bit_matrix *schedule_sources(arena *memory, const circuit *c);

/* Row p is the set of state bits at position p that feed the given bit, or that it feeds. */
bit_matrix bit_cone(arena *memory, const circuit *c, size_t position, size_t bit);

#endif
