/* A whole circuit lowered to the evaluator's few operations. Moves and constants have vanished into the
 * operands, and tables have become gates. */
#ifndef ROUNDSCOPE_GRAPH_H
#define ROUNDSCOPE_GRAPH_H

#include "circuit.h"

typedef uint32_t node_id;
enum { NODE_ZERO, NODE_ONE, FIRST_INPUT_NODE };

typedef enum {
  OP_GIVEN,       /* a constant or an input */
  OP_XOR2,        /* a ^ b */
  OP_XOR3,        /* a ^ b ^ c */
  OP_XOR_AND,     /* a ^ (b & c) */
  OP_XOR_AND_NOT, /* a ^ (~b & c) */
  OP_CHI3         /* made by the compiler, three in a row: chi on their three values of a ^ b */
} operation;

typedef struct {
  operation op;
  node_id operands[3]; /* an unused one is NODE_ZERO */
} node;

typedef struct {
  arena *memory;
  node *nodes;
  size_t count;
  struct lowered_table *tables;
  size_t table_count;
} graph;

/* The inputs are the nodes from FIRST_INPUT_NODE on. */
graph graph_new(arena *memory, size_t input_count);
node_id graph_add(graph *g, operation op, node_id a, node_id b, node_id c);
/* Returns a node for every wire of the layer. `side` is ignored if the step has a constant. */
node_id *graph_add_step(graph *g, const step *s, const node_id *state, const node_id *side);
/* Adds gates that compute the table. */
void graph_add_table(graph *g, const table *t, const node_id *in, node_id *out);

#endif
