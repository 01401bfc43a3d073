// Starts the WebAssembly module, and owns its memory so that users have none to free.

import { packed } from "../../generated/packed.ts";
import init, * as wasm from "../../generated/partscore_wasm.js";
import { PartscoreError, refusal } from "./errors.ts";
import type { Refusal } from "./types.ts";
import { unpack } from "./unpack.ts";

await init({ module_or_path: await unpack(packed) });

// The generated types leave this export out.
const { __wbg_reset_state: restart } = wasm as unknown as { __wbg_reset_state(): void };

/** The one study in wasm memory, and its recipe. A WeakRef would keep each recipe until the script yields. */
let held: { recipe: WeakSet<Recipe>; study: wasm.Study } | undefined;
let running = false;

/** @internal */
export type Recipe = () => wasm.Study;

/** @internal */
export function outOfMemory(): PartscoreError {
  return refusal(
    "limit",
    "The input is too large for WebAssembly, which has at most 4 GB of memory. " +
      "The Python package and its command line have no such limit.",
  );
}

/** @internal Runs a call into wasm. A refusal leaves the module sound; after anything else it is restarted. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (thrown instanceof PartscoreError) throw thrown;
    if (thrown instanceof Object && "details" in thrown && "statement" in thrown)
      throw new PartscoreError(thrown as Refusal);
    held = undefined;
    restart();
    const exhausted = thrown instanceof WebAssembly.RuntimeError || /capacity overflow/.test(String(thrown));
    throw exhausted ? outOfMemory() : thrown;
  }
}

/** @internal Only the latest study stays in wasm memory. An earlier one is built again when it is used. */
export function withStudy<T>(recipe: Recipe, use: (study: wasm.Study) => T): T {
  if (running) throw refusal("invalid", "A progress callback cannot call partscore.");
  running = true;
  try {
    return guarded(() => {
      if (!held?.recipe.has(recipe)) {
        held?.study.free();
        held = undefined;
        held = { recipe: new WeakSet([recipe]), study: recipe() };
      }
      return use(held.study);
    });
  } finally {
    running = false;
  }
}
