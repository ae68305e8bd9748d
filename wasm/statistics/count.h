/* What is counted about the differences between the two runs of each sample. The results must start at zero.
 */
#ifndef ROUNDSCOPE_COUNT_H
#define ROUNDSCOPE_COUNT_H

#include "sampler.h"

/* From `first` up to but not including `end`. */
typedef struct {
  uint32_t first, end;
} span;

/* By row, point and bit: in how many of the samples that bit differs. */
void count_flips(sampler *s, span rows, span samples, uint32_t *counts);

/* By row, point and sample: how many bits differ. */
void count_weights(sampler *s, span rows, span samples, uint16_t *weights);

/* At the last point, entry i * width + j for j < i: in how many of the samples just one of bits i and j
 * differs. Bit `width` stands for one that never does, so the last line counts the flips of each bit. */
void count_disagreements(sampler *s, size_t row, span samples, uint32_t *counts);

#endif
