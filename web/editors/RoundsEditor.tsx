import type { JSX } from 'react';
import type { Parameter } from '../../src/engine/engine.ts';
import { capitalised } from '../../src/words.ts';
import { useTyping, type EditorProps } from './editor.ts';
import { Field } from './Field.tsx';

export function ParameterField({
  parameter: { name, least, most, standard },
  ...props
}: EditorProps & { parameter: Parameter }): JSX.Element {
  const type = useTyping(props);
  const { params, primitive } = props.experiment;
  return (
    <Field
      field={name}
      label={name}
      value={params[name].join(', ')}
      rows={standard.length > 8 ? Math.min(6, Math.ceil(standard.length / 14)) : undefined}
      apply={(text) => type({ params: { [name]: text } }).params[name].join(', ')}
    >
      {capitalised(primitive.parameterWords[name])}; {least} to {most}.
    </Field>
  );
}

export function RoundsEditor(props: EditorProps): JSX.Element {
  const type = useTyping(props);
  const { primitive, rounds, roundRange } = props.experiment;
  const variants = primitive.parameters.filter(({ alters }) => alters === undefined);
  return (
    <>
      <Field
        field="rounds"
        label="Stop after round"
        value={String(rounds)}
        apply={(text) => String(type({ rounds: text }).rounds)}
      >
        {roundRange.least} to {roundRange.most}.
        {variants.length > 0 && ' Stopping early keeps the constants of the whole design.'}
      </Field>
      {variants.map((parameter) => (
        <ParameterField key={parameter.name} parameter={parameter} {...props} />
      ))}
    </>
  );
}
