/* Diffusion read from the wiring, with no sampling. */
#ifndef ROUNDSCOPE_REACH_H
#define ROUNDSCOPE_REACH_H

#include "sampler.h"

/* By position and row: how many bits of the window a wire leads to from the row's flipped bits, or 0 where
 * the state has no such window. Random flips count as all the bits that they might be. */
void count_reach(const circuit *c, const flips *f, window w, uint16_t *counts);

#endif
