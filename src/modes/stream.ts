/** Running a mode on a message of any size, a piece at a time. */
import { joinBytes } from '../bits.ts';
import { PIECE_UNIT, type Session } from '../engine/scheme.ts';
import { FieldError, InputError } from '../errors.ts';
import { counted } from '../words.ts';
import { checkMessage, checkSealed } from './lengths.ts';
import type { ModeExperiment } from './mode-experiment.ts';
import { openSession } from './mode.ts';

/** Gives the message from its start, each time it is called. */
export type Source = () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The tag, or a padding that stands for it, is not what the key and the ciphertext give. */
export class WrongTag extends Error {
  override name = 'WrongTag';

  constructor(message = 'The tag is wrong, so nothing is released.') {
    super(message);
  }
}

const LONGEST_PIECE = 256 * PIECE_UNIT;

/** Cuts a stream into the pieces that a session takes. The last holds more than `kept` bytes, if there are so many. */
async function* piecesOf(source: Source, kept: number): AsyncGenerator<{ piece: Uint8Array; more: boolean }> {
  let rest: Uint8Array = new Uint8Array();
  for await (const chunk of source()) {
    rest = joinBytes([rest, chunk]);
    while (rest.length > PIECE_UNIT + kept) {
      const length = Math.min(LONGEST_PIECE, Math.floor((rest.length - kept - 1) / PIECE_UNIT) * PIECE_UNIT);
      yield { piece: rest.subarray(0, length), more: true };
      rest = rest.subarray(length);
    }
  }
  yield { piece: rest, more: false };
}

async function* onePass(
  experiment: ModeExperiment,
  session: Session,
  source: Source,
): AsyncGenerator<Uint8Array> {
  const { scheme, key, nonce, messages, length, decrypt } = experiment;
  session.start(key, nonce);
  if (scheme.kind === 'aead') session.call('absorb', messages[0].ad);
  const verb = decrypt ? 'decrypt' : scheme.kind === 'aead' ? 'encrypt' : 'absorb';
  let total = 0;
  for await (const { piece, more } of piecesOf(source, decrypt ? length : 0)) {
    total += piece.length;
    const most = scheme.mostMessageBytes;
    if (more && total > most + length)
      throw new FieldError(
        'message',
        `${scheme.name} takes at most ${counted(most, 'byte')} of message; this is far longer.`,
      );
    if (decrypt) checkSealed(scheme, total + (more ? length : 0), length);
    else checkMessage(scheme, total);
    const end = piece.length - (decrypt && !more ? length : 0);
    const { output } = session.call(verb, piece.subarray(0, end), more);
    if (decrypt && !more && session.call('verify', piece.subarray(end)).hasRejected) throw new WrongTag();
    if (output.length > 0) yield output;
  }
  if (!decrypt) yield session.call('squeeze', length).output;
}

/** Decrypting reads the source twice: first to check the tag, and only then to release the plaintext. */
export async function* streamMode(
  experiment: ModeExperiment,
  source: Source,
  onCircuit = false,
): AsyncGenerator<Uint8Array> {
  const { scheme, design, messages, decrypt } = experiment;
  if (messages.length !== 1)
    throw new InputError(`A file is one message, which ${scheme.name} cannot take here.`);
  const session = openSession(scheme, design, { onCircuit });
  try {
    if (decrypt) for await (const withheld of onePass(experiment, session, source)) void withheld;
    try {
      yield* onePass(experiment, session, source);
    } catch (error) {
      if (!(error instanceof WrongTag)) throw error;
      throw new WrongTag('The ciphertext changed after its tag was checked. Throw away what was written.');
    }
  } finally {
    session.close();
  }
}
