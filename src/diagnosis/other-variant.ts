/** A program may be right, for another variant than the one that it was held against. */
import { cross, range } from 'd3-array';
import { isSame } from '../bits.ts';
import type { ParameterValues } from '../designs/design.ts';
import { STATE_BYTES } from '../engine/wasm.ts';
import { valuesInOrder } from '../experiment/experiment.ts';
import { valueOf, type LineUp } from './line-up.ts';

/** Past any circuit's end, where a run stands still. */
const THE_END = 0xffff;

/** The variant of which the log's last state is the whole output, if there is one. */
export function otherVariantOf(lineUp: LineUp): ParameterValues | undefined {
  const { reading, truth, entries } = lineUp;
  const { primitive, params, key } = reading.lab.experiment;
  const last = entries[entries.length - 1];
  if (truth.start > 0 || last.isRight || primitive.variantParameters.length === 0) return undefined;
  const found = valueOf(lineUp, last);
  const given = new Uint8Array(2 * STATE_BYTES);
  given.set(key);
  given.set(truth.state(0), STATE_BYTES);

  const whole = primitive.circuit({ values: valuesInOrder(primitive, params) });
  const variants = primitive.variantParameters.reduce<ParameterValues[]>(
    (sofar, { name, least, most }) =>
      cross(sofar, range(least, most + 1), (others, value) => ({ ...others, [name]: [value] })),
    [{}],
  );
  return variants.find((variant) =>
    isSame(
      whole
        .tryFlaws(valuesInOrder(primitive, { ...params, ...variant }), [], 0, [THE_END], given)
        .subarray(0, found.length),
      found,
    ),
  );
}
