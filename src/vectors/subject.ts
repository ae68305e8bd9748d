/** What a record can test: a scheme, or a bare primitive. */
import type { Engine, Primitive } from '../engine/engine.ts';
import type { Scheme } from '../engine/scheme.ts';
import { inField } from '../errors.ts';
import { readChoice } from '../experiment/fields.ts';
import type { TestKind } from './record.ts';

export interface Subject {
  readonly id: string;
  readonly name: string;
  readonly kind: TestKind;
  readonly primitive: Primitive;
  /** Absent for a bare primitive. */
  readonly scheme?: Scheme;
}

export function subjectsOf({ schemes, primitives }: Engine): Subject[] {
  const modes = schemes.flatMap((scheme): Subject[] => {
    const { id, name, kind, primitive } = scheme;
    return kind === 'calls' ? [] : [{ id, name, kind, primitive, scheme }];
  });
  const bare = primitives.map((primitive): Subject => ({
    id: primitive.id,
    name: `bare ${primitive.name}`,
    kind: 'block',
    primitive,
  }));
  return [...modes, ...bare];
}

export function findSubject(engine: Engine, name: string): Subject {
  const subjects = subjectsOf(engine);
  const ids = subjects.map(({ id }) => id);
  return subjects[ids.indexOf(inField('scheme', () => readChoice(name, ids, 'a scheme to check against')))];
}
