/* The buffer in which answers go back to the caller. */
#ifndef ROUNDSCOPE_ANSWER_H
#define ROUNDSCOPE_ANSWER_H

#include <stddef.h>
#include <stdint.h>

void answer_clear(void);
/* Appends so many bytes, for the caller to fill before it appends again. */
uint8_t *answer_extend(size_t length);
/* Appends JSON. In the pattern, # takes a size_t, $ takes a string that needs no escaping, and ' stands
 * for a double quote. A comma before a closing bracket is dropped, so every entry may end in one. */
void answer_json(const char *pattern, ...);
/* Appends a JSON list and a comma. */
void answer_numbers(const uint16_t *numbers, size_t count);

#endif
