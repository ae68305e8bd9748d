/** The caller's input is at fault; the message names the cause and is fit to show to a user. */
export class InputError extends Error {
  override name = 'InputError';
}
