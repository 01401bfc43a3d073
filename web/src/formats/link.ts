// Where the main WebAssembly module finds the readers of binary and XML files. Each has a bundle of its
// own, so they meet in a global.

/** Gives `length` bytes of the file from `offset` on, unless they cannot be read. */
type Read = (offset: number, length: number) => Uint8Array | undefined;
type Readers = (request: Uint8Array, size: number, read: Read) => Uint8Array;

const READERS: unique symbol = Symbol.for("partscore.formats");
const host = globalThis as { [READERS]?: Readers };

export function provideReaders(readers: Readers): void {
  host[READERS] = readers;
}

/** Called from wasm. The request lies in memory that a read may move, so it is copied. */
export function callReaders(request: Uint8Array, size: number, read: Read): Uint8Array | undefined {
  return host[READERS]?.(request.slice(), size, read);
}
