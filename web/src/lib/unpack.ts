import xz from "xz-decompress";

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** @internal A WebAssembly module, from the text that the build packed it in. */
export function unpack(packed: string): Promise<ArrayBuffer> {
  // Not through a Blob, which WebKit lets no worker read on a page opened from disk.
  const stream = new Response(fromBase64(packed)).body as ReadableStream<Uint8Array>;
  return new Response(new xz.XzReadableStream(stream)).arrayBuffer();
}
