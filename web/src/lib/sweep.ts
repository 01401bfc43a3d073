// The public API for pairs, hierarchies and sweeps.

import type { Choices } from "../generated/options.ts";
import { refusal } from "./errors.ts";
import { Hierarchy } from "./hierarchy.ts";
import type { Partition, Weights } from "./inputs.ts";
import { checked } from "./options.ts";
import { recipeAgainstGt } from "./study.ts";
import { Sweep } from "./swept.ts";
import type { Measures } from "./types.ts";

export { type Clusters, fromPairs, type MatchedPairs, type PairOptions } from "./hierarchy.ts";
export type { Cut } from "./swept.ts";
export { Hierarchy, type Sweep };

/** Every cut of a hierarchy against the ground truth, in one pass. The choices are those of `compare`. */
export function sweep(
  hierarchy: Hierarchy,
  options: Choices & { gt: Partition; weights?: Weights; measures?: Measures },
): Sweep {
  if (!(hierarchy instanceof Hierarchy)) {
    throw refusal("type", "A sweep needs a Hierarchy. Make one with Hierarchy.fromPairs or fromLinkage.");
  }
  const { measures, ...rest } = checked(options);
  const items = new Map([["hierarchy", { ...hierarchy.items, values: new Uint8Array(hierarchy.size) }]]);
  const study = recipeAgainstGt(items, rest);
  return new Sweep(() => study().withHierarchy(hierarchy.merges), measures);
}
