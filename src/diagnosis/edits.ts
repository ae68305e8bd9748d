/** Edits to a circuit, as wasm/circuit/flaw.h takes them. */

const KINDS = [
  'skip',
  'like',
  'invert',
  'gather-in',
  'gather-side',
  'gather-out',
  'add',
  'key-stage',
  'gate',
  'in-place',
  'table',
] as const;

/** As the source of a bit in a gather. */
export const fixedBit = (value: number): number => 0xfffe + value;

/** The place of the key schedule's step that makes a stage. */
export const inSchedule = (stage: number): number => 0x8000 + stage;

export function edit(
  kind: (typeof KINDS)[number],
  places: readonly number[],
  data: readonly number[] = [],
): number[] {
  return [KINDS.indexOf(kind), places.length, ...places, data.length, ...data];
}

/** A gather's data, from the source of every bit. */
export function gathering(sources: readonly number[]): number[] {
  const data: number[] = [];
  sources.forEach((source, bit) => source !== bit && data.push(bit, source));
  return data;
}

/** Makes a move, or any step, do nothing but take each bit from its source. */
export function moveInstead(places: readonly number[], sources: readonly number[]): number[] {
  return [...edit('skip', places), ...edit('gather-out', places, gathering(sources))];
}

/** Makes a step add another constant. Its bit i is bit i of the number. */
export function constantInstead(place: number, value: bigint, width: number): number[] {
  const sources = Array.from({ length: width }, (_, bit) => fixedBit(Number((value >> BigInt(bit)) & 1n)));
  return edit('gather-side', [place], gathering(sources));
}
