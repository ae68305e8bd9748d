/** How many bytes the two have in common before they first differ. */
export function commonStart(a: Uint8Array, b: Uint8Array): number {
  const length = Math.min(a.length, b.length);
  let index = 0;
  while (index < length && a[index] === b[index]) index++;
  return index;
}

export function equals(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && commonStart(a, b) === a.length;
}
