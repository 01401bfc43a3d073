// Starts the readers' WebAssembly module.

import init, * as wasm from "../../generated/partscore_formats_wasm.js";
import { unpack } from "../lib/unpack.ts";
import { provideReaders } from "./link.ts";

// The generated types leave this export out.
const { __wbg_reset_state: restart } = wasm as unknown as { __wbg_reset_state(): void };

export async function installReaders(packed: string): Promise<void> {
  await init({ module_or_path: await unpack(packed) });
  provideReaders((request, size, read) => {
    try {
      return wasm.answer(request, BigInt(size), read);
    } catch (thrown) {
      // A trap is a lack of memory. Anything else is a library's panic, which no reply stands for.
      if (thrown instanceof WebAssembly.RuntimeError) throw thrown;
      return new Uint8Array();
    } finally {
      // The module keeps nothing between requests, and this gives its memory back.
      restart();
    }
  });
}
