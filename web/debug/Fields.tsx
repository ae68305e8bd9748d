/** What the program was given. Each field may be left empty. */
import { useState, type JSX } from 'react';
import { toHex } from '../../src/bits.ts';
import type { Engine, Primitive } from '../../src/engine/engine.ts';
import type { Scheme } from '../../src/engine/scheme.ts';
import { countingHex } from '../../src/designs/layout.ts';
import { shapeOf, type Space } from '../../src/experiment/experiment.ts';
import {
  BYTE_FIELDS,
  modeFieldsOf,
  type ByteField,
  type Entries,
  type Plan,
} from '../../src/finding/entries.ts';
import { clamp } from '../../src/figures/geometry.ts';
import { ANY_SCHEME } from '../../src/links/debug-view.ts';
import { findScheme } from '../../src/modes/mode-experiment.ts';
import { readBytes } from '../../src/text/read-bytes.ts';
import { readingsOf, readState } from '../../src/text/read-state.ts';
import { capitalised, counted } from '../../src/words.ts';
import { useIsNarrow } from '../ui/measure.ts';
import { Segmented } from '../ui/Segmented.tsx';
import { TextField } from '../ui/TextField.tsx';
import { enter } from './store.ts';

const [FIELD_COLUMNS, MOST_ROWS] = [28, 4];

const rowsFor = ({ length }: string, least: number): number =>
  clamp(Math.ceil(length / FIELD_COLUMNS), least, MOST_ROWS);

interface Props {
  primitive: Primitive;
  entries: Entries;
  problems: Plan['problems'];
}

function StateField({ space, primitive, entries, problems }: Props & { space: Space }): JSX.Element {
  const { bare, readAs } = entries;
  const [text = '', error, shape] = [bare[space], problems[space], shapeOf(primitive, space)];
  const isEmpty = text.trim() === '';
  const current = isEmpty || error ? undefined : readState(text, shape, readAs[space]).reading;
  const others = isEmpty
    ? []
    : readingsOf(text, shape).filter(({ bytes }) => !current || toHex(bytes) !== toHex(current.bytes));
  const type = (typed: string): void =>
    enter({ bare: { ...bare, [space]: typed }, readAs: { ...readAs, [space]: undefined } });
  const byteLength = Math.floor(shape.bitCount / 8);
  const spare = shape.bitCount % 8 > 0;
  const fillers = {
    zero: '00'.repeat(byteLength) + (spare ? '00' : ''),
    '00 01…': countingHex(byteLength) + (spare ? '01' : ''),
  };
  const choices = others.map(({ id, description }) => (
    <button key={id} className="text-button" onClick={() => enter({ readAs: { ...readAs, [space]: id } })}>
      Read it as {description}
    </button>
  ));
  return (
    <div>
      <TextField
        label={capitalised(space)}
        text={text}
        rows={rowsFor(text, 2)}
        placeholder="not given"
        error={error}
        onType={type}
      >
        {current ? `Read as ${current.description}.` : 'Sought in the log. Or:'}
        {isEmpty &&
          Object.entries(fillers).map(([label, hex], index) => (
            <span key={label}>
              {index === 0 ? ' ' : ', '}
              <button
                className="text-button"
                aria-label={`${label} as the ${space}`}
                onClick={() => type(hex)}
              >
                {label}
              </button>
            </span>
          ))}
      </TextField>
      {choices.length > 0 && (
        <details className="quiet other-readings" open={error !== undefined}>
          <summary>Other ways to read the {space}</summary>
          {choices}
        </details>
      )}
    </div>
  );
}

function BareFields(props: Props): JSX.Element {
  const { primitive, entries, problems } = props;
  const numberField = (name: string, label: string, placeholder: string): JSX.Element => (
    <TextField
      key={name}
      {...{ label, placeholder }}
      text={entries.bare[name] ?? ''}
      error={problems[name]}
      onType={(text) => enter({ bare: { ...entries.bare, [name]: text } })}
    />
  );
  return (
    <>
      <StateField space="input" {...props} />
      {primitive.keyBits > 0 && <StateField space="key" {...props} />}
      {numberField('rounds', 'Last round', primitive.standardRounds === undefined ? 'all' : 'any')}
      {primitive.variantParameters.map(({ name, standard }) =>
        numberField(name, `Variant ${name}`, standard.join()),
      )}
    </>
  );
}

const LABELS: Record<ByteField, string> = {
  key: 'Key',
  nonce: 'Nonce',
  counter: 'Counter',
  ad: 'Associated data',
  message: 'Message',
};
const FORMS = [
  { value: 'text', label: 'Text' },
  { value: 'hex', label: 'Hex' },
] as const;

function ModeFields({ scheme, entries, problems }: Props & { scheme: Scheme }): JSX.Element {
  const { mode, asText, decrypt } = entries;
  const names = modeFieldsOf(scheme);
  const shared = (name: string): { text: string; error?: string; onType: (text: string) => void } => ({
    text: mode[name] ?? '',
    error: problems[name],
    onType: (text) => enter({ mode: { ...mode, [name]: text } }),
  });
  const isOpening = decrypt && scheme.kind === 'aead';
  const byteField = (name: ByteField): JSX.Element => {
    const [{ text, error }, isText] = [shared(name), asText.includes(name)];
    const label = name === 'message' && isOpening ? 'Ciphertext and tag' : LABELS[name];
    const { bytes, note } = isText || error ? { bytes: new TextEncoder().encode(text) } : readBytes(text);
    const others = asText.filter((each) => each !== name);
    const isZeroed = scheme.kind !== 'calls' && (name === 'key' || name === 'nonce');
    return (
      <div key={name} className="debug-bytes">
        <Segmented
          label={`${label} as`}
          value={isText ? 'text' : 'hex'}
          choices={FORMS}
          onChange={(form) => enter({ asText: form === 'text' ? [...others, name] : others })}
        />
        <TextField
          label={label}
          rows={rowsFor(text, 1)}
          placeholder={isZeroed ? 'not given' : 'empty'}
          {...shared(name)}
        >
          {text && `${counted(bytes.length, 'byte')}${isText ? ' of UTF-8' : ''}. ${note ?? ''}`}
        </TextField>
      </div>
    );
  };
  return (
    <>
      {scheme.kind === 'aead' && (
        <Segmented
          label="Direction"
          value={decrypt ? 'decrypt' : 'encrypt'}
          choices={[
            { value: 'encrypt', label: 'It encrypts' },
            { value: 'decrypt', label: 'It decrypts' },
          ]}
          onChange={(way) => enter({ decrypt: way === 'decrypt' })}
        />
      )}
      {BYTE_FIELDS.filter((name) => names.includes(name)).map(byteField)}
      {names.includes('call') && (
        <TextField
          label="Calls, one to a line"
          rows={3}
          placeholder={'absorb:616263\nsqueeze:16'}
          {...shared('call')}
        />
      )}
      {names.includes('length') && (
        <TextField
          label={scheme.kind === 'aead' ? 'Bytes of tag' : 'Bytes of output'}
          placeholder={String(scheme.tagBytes.standard)}
          {...shared('length')}
        />
      )}
    </>
  );
}

export function Fields({ engine, ...props }: Props & { engine: Engine }): JSX.Element {
  const { scheme } = props.entries;
  const isNarrow = useIsNarrow();
  const [isOpen, setOpen] = useState(false);
  const fields = (
    <div className="debug-fields">
      {scheme === undefined && <BareFields {...props} />}
      {scheme !== undefined && scheme !== ANY_SCHEME && (
        <ModeFields scheme={findScheme(engine, scheme)} {...props} />
      )}
    </div>
  );
  if (!isNarrow || scheme === ANY_SCHEME) return fields;
  // In one column they fold away, to keep the answer near the log.
  const given = Object.values(scheme ? props.entries.mode : props.entries.bare).filter(Boolean).length;
  const isRefused = Object.keys(props.problems).length > 0;
  return (
    <details
      className="debug-folded"
      open={isOpen || isRefused}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <strong>What the program was given</strong>{' '}
        <span className="quiet">{given > 0 ? `${given} filled in` : 'optional'}</span>
      </summary>
      {fields}
    </details>
  );
}
