// What all pictures share. Each is SVG text, whose colours a page may set.

import * as wasm from "../../generated/partscore_wasm.js";
import { guarded } from "./runtime.ts";

/** The most pixels from side to side. `narrow` is a phone's width. */
export type PictureOptions = { width?: number; narrow?: boolean };

/** @internal */
export function widthOf({ width, narrow }: PictureOptions = {}): number | undefined {
  return width ?? (narrow ? guarded(wasm.narrowWidth) : undefined);
}

/** A picture with plain colours, as a file should have it: many viewers draw custom properties black. */
export function plainSvg(svg: string): string {
  return guarded(() => wasm.plainSvg(String(svg)));
}
