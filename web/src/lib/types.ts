// Results are plain data, with the field names of the JSON that the command line writes.

export type Label = string | number | bigint | boolean | symbol;
export type MaybeLabel = Label | null | undefined;
export type Side = "partition" | "gt";
export type Format = "text" | "json" | "csv" | "markdown" | "latex";
/** Measure ids, `"all"`, or nothing for those that cost one pass over the table. */
export type Measures = string | readonly string[];

export interface Measure {
  id: string;
  name: string;
  family: string;
  /** `null` where there is no bound. */
  lower: number | null;
  upper: number | null;
  higher_is_better: boolean;
  symmetric: boolean;
  chance_corrected: boolean;
  /** Whether it is cheap enough to be reported unasked. */
  default: boolean;
  meaning: string;
  formula: string;
  citation: string;
}

/** Where the items went. */
export interface Coverage {
  joined_by: "id" | "position";
  scored: number;
  partition_items: number;
  gt_items: number;
  only_in_partition: number;
  only_in_gt: number;
  missing_in_partition: number;
  missing_in_gt: number;
  noise_in_partition: number;
  noise_in_gt: number;
}

export interface Report {
  name: string;
  n: number;
  clusters: number;
  classes: number;
  /** A measure with no value for this input has a reason. */
  scores: { id: string; value: number | null; reason: string | null }[];
  coverage: Coverage;
  notes: string[];
}

/** Pairs of items: together on both sides, in the partition only, in the ground truth only, on neither. */
export interface Pairs {
  tp: bigint;
  fp: bigint;
  fn: bigint;
  tn: bigint;
}

export interface Entropies {
  partition: number;
  gt: number;
  joint: number;
  partition_given_gt: number;
  gt_given_partition: number;
  mutual_information: number;
}

export interface Table {
  clusters: Label[];
  classes: Label[];
  /** The cells that have items, by index into `clusters` and `classes`. */
  cells: { cluster: number; gt_class: number; count: number }[];
}

export interface Chance {
  baselines: {
    measure: string;
    observed: number | null;
    /** The mean when the partition's labels are shuffled among the items. */
    shuffled: number | null;
    /** Whether `shuffled` comes from a closed form, and not from seeded shufflings. */
    exact: boolean;
    singletons: number | null;
    one_cluster: number | null;
  }[];
  /** How many standard deviations the shared pairs lie above their mean under shuffling. */
  z_score: number | null;
}

export interface Interval {
  measure: string;
  value: number;
  level: number;
  /** `null`, with a reason, where no interval would hold its level. */
  low: number | null;
  high: number | null;
  reason: string | null;
  standard_error: number | null;
  /** What the interval does and does not cover. */
  covers: string;
}

/** An interval around `a - b`. */
export interface Difference extends Interval {
  a: number;
  b: number;
  p_value: number | null;
  better: "a" | "b" | null;
}

/** A cluster of the partition or a class of the ground truth. */
export interface Group {
  side: Side;
  /** Its row or column in the table. */
  index: number;
  label: Label;
  size: number;
}

export interface Part {
  group: Group;
  overlap: number;
}

export interface Finding {
  kind: "merged" | "split" | "absorbed" | "recovered";
  subject: Group;
  /** The largest of its `part_count` parts. */
  parts: Part[];
  part_count: number;
  outnumbered_by: Part | null;
  false_pairs: bigint;
  missed_pairs: bigint;
  /** Its fraction of all missed pairs if it is a split, or else of all false pairs. */
  share: number;
  text: string;
}

export interface Explanation {
  reading: {
    ari: number;
    agreement: string;
    homogeneity: number;
    completeness: number;
    lean: string;
    text: string;
  };
  summary: string[];
  false_pairs: bigint;
  missed_pairs: bigint;
  mostly_recovered: number;
  /** Merges and splits, worst first. */
  findings: Finding[];
  absorbed: Finding[];
  recovered: Finding[];
  /** What the lists leave out. */
  unlisted: Record<Finding["kind"], number> & {
    false_pairs: bigint;
    missed_pairs: bigint;
    text: string | null;
  };
}

export interface BestMatch {
  group: Group;
  best_match: Group;
  overlap: number;
  precision: number;
  recall: number;
  f1: number;
  part_count: number;
  wrong_pairs: bigint;
}

export interface Matching {
  pairs: { cluster: Group; gt_class: Group; overlap: number }[];
  unmatched_clusters: Group[];
  unmatched_classes: Group[];
  matched_items: number;
}

/** Columns with a row for each scored item. `cluster` and `gt_class` index the table. */
export interface ItemScores {
  id: unknown[];
  cluster: number[];
  gt_class: number[];
  precision: number[];
  recall: number[];
  element_centric: number[];
}

export interface Ranking {
  /** One a run, in the order given. */
  reports: Report[];
  /** By the first measure asked for. */
  best: { run: number; measure: string; value: number } | null;
  notes: string[];
}

export interface Pairwise {
  measure: string;
  names: string[];
  /** Entry `[i][j]` scores run `i` with run `j` as its ground truth. */
  matrix: (number | null)[][];
  /** Over the entries off the diagonal. */
  mean: number | null;
  run_means: (number | null)[];
  /** The run that agrees best with the others. */
  medoid: number | null;
}

/** How a file was read. */
export interface Reading {
  name: string;
  side: Side;
  summary: string;
  layout: string;
  layout_reason: string;
  separator: string | null;
  header: boolean | null;
  header_reason: string | null;
  columns: string[];
  /** `null` if the items go by row order. */
  id_column: string | null;
  label_columns: string[];
  weight_column: string | null;
  items: number;
  notes: string[];
  warnings: string[];
}

/** The top of a file. With no columns, each row is one whole line. */
export interface Preview {
  columns: string[];
  rows: string[][];
}
