/** What a reader or writer must know about an input, key or state. */
export interface ValueShape {
  /** The subject of a message: "Xoodoo", "Saturnin's key". */
  readonly name: string;
  /** Need not be a multiple of 8; spare high bits of the last canonical byte are zero. */
  readonly bitCount: number;
  /** How the design makes words and integers of its canonical bytes. */
  readonly endianness: 'little' | 'big';
  /** The size of the design's own word. */
  readonly wordBits: 8 | 16 | 32 | 64;
}
