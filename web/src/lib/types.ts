// Results are plain data. Their types come from Rust, but for the few that are put together here.

import type { Label, MembershipCounts, ScoreColumns } from "../generated/results.ts";

export type * from "../generated/results.ts";

export type MaybeLabel = Label | null | undefined;
/** Measure ids, `"all"`, or nothing for those that cost one pass over the table. */
export type Measures = string | readonly string[];

/** Pairs of items: together on both sides, in the partition only, in the ground truth only, on neither. */
export interface Pairs {
  tp: bigint;
  fp: bigint;
  fn: bigint;
  tn: bigint;
}

export interface Table {
  clusters: Label[];
  classes: Label[];
  /** The cells that have items, by index into `clusters` and `classes`. */
  cells: { cluster: number; gt_class: number; count: number }[];
}

/** Columns with a row for each scored item. `cluster` and `gt_class` index the table. */
export type ItemScores = ScoreColumns & { id: unknown[] };

/** Columns with a row for each item: how many clusters hold it, and how many classes. */
export type Memberships = Omit<MembershipCounts, "item"> & { id: unknown[] };
