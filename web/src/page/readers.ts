import type { PackedReaders } from "../formats/messages.ts";

/** They come last in the page, which starts before they have arrived. */
export async function packedReaders(): Promise<PackedReaders> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
  }
  return { packed: document.getElementById("readers")?.textContent ?? "" };
}
