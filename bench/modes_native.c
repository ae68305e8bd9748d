/* The native side of bench/modes.ts: the same exports, timed the same way.
 * Usage: modes_native TRIES COUNT seal SCHEME LENGTH, or modes_native TRIES COUNT rounds PROCRASTINATES.
 * Prints the seconds of the fastest try, then the answer in hex. */
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "../wasm/api/api.h"

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  bool seals = argc == 6 && strcmp(argv[3], "seal") == 0;
  if (!seals && !(argc == 5 && strcmp(argv[3], "rounds") == 0)) return 2;
  uint32_t count = (uint32_t)strtoul(argv[2], NULL, 10);
  size_t choice = strtoul(argv[4], NULL, 10), length = seals ? strtoul(argv[5], NULL, 10) : 0;
  double fastest = 1e9;
  for (size_t tries = strtoul(argv[1], NULL, 10); tries > 0; tries--) {
    double start = now();
    if (!(seals ? rs_seal_many(choice, length, count) : rs_ring_rounds(count, choice))) return 1;
    double seconds = now() - start;
    if (seconds < fastest) fastest = seconds;
  }
  printf("%.9f ", fastest);
  for (size_t i = 0; i < rs_answer_length(); i++)
    printf("%02x", rs_answer()[i]);
  printf("\n");
}
