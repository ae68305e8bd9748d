import { loadEngine } from '../engine/engine.ts';
import { InputError } from '../errors.ts';
import { findPrimitive, makeExperiment, type Choices, type Experiment } from '../experiment/experiment.ts';
import { readLink } from '../links/link.ts';

/** A primitive with choices, or a link that holds them all. */
export type ExperimentOptions = (Choices & { readonly primitive: string }) | { readonly link: string };

const CHOICE_NAMES = [
  'primitive',
  'input',
  'key',
  'inputAs',
  'keyAs',
  'rounds',
  'params',
  'flip',
  'skip',
  'fault',
  'inverse',
];

/** `others` are the caller's own options. A misspelt one would silently give another experiment's answer. */
export async function experimentOf(
  options: ExperimentOptions,
  others: readonly string[],
): Promise<Experiment> {
  const engine = await loadEngine();
  const given = Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : [name]));
  const isLink = given.includes('link');
  const stray = given.find((name) => ![...(isLink ? ['link'] : CHOICE_NAMES), ...others].includes(name));
  if (stray !== undefined) {
    const clashes = isLink && CHOICE_NAMES.includes(stray);
    throw new InputError(
      clashes
        ? `A link holds the whole experiment, so ${stray} cannot be given too.`
        : `There is no option ${stray}.`,
    );
  }
  if ('link' in options && isLink) return readLink(engine, options.link).experiment;
  if ('primitive' in options && given.includes('primitive')) {
    return makeExperiment(findPrimitive(engine, options.primitive), options);
  }
  throw new InputError(
    `Name a primitive (${engine.primitives.map(({ id }) => id).join(', ')}), or give a link.`,
  );
}
