#include "../circuit/builder.h"
#include "primitive.h"

extern const primitive saturnin, subterranean, xoodoo, orthros, aes;

const primitive *const primitives[] = {&saturnin, &subterranean, &xoodoo, &orthros, &aes};
const size_t primitive_count = sizeof primitives / sizeof(const primitive *);

settings standard_settings(const primitive *p) {
  settings s = {0};
  for (size_t i = 0; i < p->parameter_count; i++)
    s.of[i] = p->parameters[i].standard;
  return s;
}

static bool values_valid(const parameter *p, const uint16_t *values) {
  for (size_t i = 0; i < p->length; i++) {
    if (values[i] < p->least || values[i] > p->most) return false;
    for (size_t earlier = 0; p->is_permutation && earlier < i; earlier++)
      if (values[earlier] == values[i]) return false;
  }
  return true;
}

bool settings_valid(const primitive *p, const settings *s) {
  for (size_t i = 0; i < p->parameter_count; i++)
    if (!values_valid(&p->parameters[i], s->of[i])) return false;
  return true;
}

circuit *build_circuit(const primitive *p, const settings *s) {
  circuit *c = circuit_new(p->in_width, p->key_width);
  p->build(c, s);
  return c;
}
