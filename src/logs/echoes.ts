/** A word that is printed in hex and then again in binary is one word. */

const ECHO =
  /\b(?:0x)?([\da-f]{2,16})\b([ \t]{0,4}[|=(:/-]?[ \t]{0,4}(?:0b)?([01][01 _]{7,80})\)?)(?=\r?$)/gim;

/** The text with spaces in place of the binary digits, so that every place stays where it is. */
export function withoutEchoes(text: string): string {
  if (!/[01]{4}[ _]?[01]{4}\)?[ \t]*$/m.test(text)) return text;
  return text.replace(ECHO, (all, hex: string, echo: string, binary: string) => {
    const bits = binary.replace(/[ _]/g, '');
    const isEcho = bits.length === 4 * hex.length && BigInt(`0b${bits}`) === BigInt(`0x${hex}`);
    return isEcho ? all.slice(0, -echo.length) + ' '.repeat(echo.length) : all;
  });
}
