// Written by ./dev generate from the Rust types. Do not edit.

export type Label = string | number | bigint | boolean | symbol;

/**
 * It indexes any pair of things, the partition's first.
 */
export type Side = "partition" | "gt";

/**
 * Any input of a comparison, as a message names it.
 */
export type Operand = "weights" | "groups" | Side;

export type ErrorKind = "type" | "invalid" | "alignment" | "choice" | "limit" | "cancelled";

export type ErrorDetails = { kind: ErrorKind,
/**
 * Whole sentences that name no option, since each interface spells those its own way.
 */
message: string,
/**
 * The file or run at fault.
 */
input: string | null, line: number | null, side: Operand | null,
/**
 * How many items are affected.
 */
count: number | null, };

export type Measure = { id: string, name: string, family: string,
/**
 * `None` where there is no bound.
 */
lower: number | null, upper: number | null, higher_is_better: boolean, symmetric: boolean,
/**
 * Whether shuffled labels score zero on average.
 */
chance_corrected: boolean,
/**
 * Whether it is cheap enough to be reported unasked.
 */
default: boolean, meaning: string, formula: string, citation: string, };

export type JoinedBy = "id" | "position";

/**
 * How the classes of a ground truth were drawn, if it holds only a sample of them.
 */
export type SampleDesign = "uniform" | "by_size";

/**
 * Where the items went. Weights count, except in the numbers of ids of a join by id.
 */
export type Coverage = { joined_by: JoinedBy, scored: number, partition_items: number, gt_items: number, only_in_partition: number, only_in_gt: number, missing_in_partition: number, missing_in_gt: number, noise_in_partition: number, noise_in_gt: number,
/**
 * How the ground truth was drawn, if it is a sample of classes.
 */
sample: SampleDesign | null,
/**
 * The partition's items that lie outside the sampled classes.
 */
outside_sample: number,
/**
 * Whether items could lie in several clusters, or in none.
 */
as_covers: boolean,
/**
 * The scored items that lie in several clusters of a side.
 */
overlapping_in_partition: number, overlapping_in_gt: number,
/**
 * The scored items that lie in none.
 */
unassigned_in_partition: number, unassigned_in_gt: number, };

export type Scored = { id: string, value: number | null,
/**
 * Why there is no value.
 */
reason: string | null, };

export type Report = { name: string, n: number, clusters: number, classes: number, scores: Array<Scored>, coverage: Coverage, notes: Array<string>, };

/**
 * Entropies in a chosen base.
 */
export type Entropies = { partition: number, gt: number, joint: number, partition_given_gt: number, gt_given_partition: number, mutual_information: number, };

export type Baseline = { measure: string, observed: number | null,
/**
 * The mean when the partition's labels are shuffled among the items.
 */
shuffled: number | null,
/**
 * Whether `shuffled` comes from a closed form, and not from seeded shufflings.
 */
exact: boolean, singletons: number | null, one_cluster: number | null, };

export type Chance = { baselines: Array<Baseline>,
/**
 * How many standard deviations the shared pairs lie above their mean under shuffling.
 * `None` if shuffling cannot change them.
 */
z_score: number | null, };

export type Interval = { measure: string, value: number, level: number,
/**
 * `None`, with a reason, where no interval would hold its level.
 */
low: number | null, high: number | null, reason: string | null, standard_error: number | null,
/**
 * What the interval does and does not cover.
 */
covers: string, };

export type Difference = {
/**
 * Each side's score, or its mean over the runs.
 */
a: number, b: number, p_value: number | null,
/**
 * `a` or `b`, if the interval excludes zero.
 */
better: "a" | "b" | null,
/**
 * The classes that `a` finds better than `b` does, and those that it finds worse. The most come first.
 */
gained: Array<ClassChange>, lost: Array<ClassChange>, measure: string, value: number, level: number,
/**
 * `None`, with a reason, where no interval would hold its level.
 */
low: number | null, high: number | null, reason: string | null, standard_error: number | null,
/**
 * What the interval does and does not cover.
 */
covers: string, };

export type Best = {
/**
 * The run's position.
 */
run: number, measure: string, value: number, };

export type Ranking = {
/**
 * One a run, in the order given.
 */
reports: Array<Report>,
/**
 * By the first measure asked for, that every row has.
 */
best: Best | null,
/**
 * Sums the rows up, and says what that does not show.
 */
notes: Array<string>,
/**
 * Whether each row is a group of one run's items.
 */
are_groups: boolean,
/**
 * One for each measure.
 */
averages: Array<Average>, };

export type Pairwise = { measure: string, names: Array<string>,
/**
 * Entry `[i][j]` scores run `i` with run `j` as its ground truth.
 */
matrix: Array<Array<number | null>>,
/**
 * Over the entries off the diagonal that have a value.
 */
mean: number | null,
/**
 * Each run's mean against the others.
 */
run_means: Array<number | null>,
/**
 * The run that agrees best with the others.
 */
medoid: number | null, };

/**
 * A cluster of the partition or a class of the ground truth.
 */
export type Group = {
/**
 * The partition for a cluster, and the ground truth for a class.
 */
side: Side,
/**
 * Its row or column in the table.
 */
index: number, label: Label, size: number, };

/**
 * A group of the other side, and the items it shares with a finding's subject.
 */
export type Part = { group: Group, overlap: number, };

export type FindingKind = "merged" | "split" | "absorbed" | "recovered" | "missed" | "spurious";

export type Finding = { kind: FindingKind,
/**
 * The cluster that merges, or else the class.
 */
subject: Group,
/**
 * The subject's largest parts, largest first. An absorbed or recovered class names one. Items
 * outside a sampled ground truth are one part, which comes last.
 */
parts: Array<Part>,
/**
 * How many parts the subject has, named or not.
 */
part_count: number,
/**
 * For an absorbed class, the largest class of the absorbing cluster.
 */
outnumbered_by: Part | null,
/**
 * Those of an absorbed class are also among those of its cluster's merge. In covers a pair may lie in
 * several groups, so no finding has any of its own.
 */
false_pairs: bigint | null, missed_pairs: bigint | null,
/**
 * This finding's fraction of all missed pairs if it is a split, or else of all false pairs. In
 * covers it is the subject's fraction of its side's memberships.
 */
share: number, text: string, };

/**
 * ARI's band, as a rule of thumb.
 */
export type Agreement = "identical" | "strong" | "moderate" | "weak" | "near_chance" | "worse_than_chance";

/**
 * Which kind of error weighs more, if either does by enough to matter.
 */
export type Lean = "over_clustering" | "under_clustering" | "balanced";

/**
 * The scores are `None` for covers, and if the ground truth is a sample.
 */
export type Verdict = { ari: number | null, agreement: Agreement | null, homogeneity: number | null, completeness: number | null, lean: Lean,
/**
 * All of the above as one line.
 */
text: string, };

/**
 * The findings that `top` left out.
 */
export type Unlisted = { merged: number, split: number, absorbed: number, recovered: number, missed: number, spurious: number,
/**
 * In the merges left out.
 */
false_pairs: bigint | null,
/**
 * In the splits left out.
 */
missed_pairs: bigint | null,
/**
 * `None` if everything is listed.
 */
text: string | null, };

export type Explanation = { reading: Verdict,
/**
 * Sentences on the totals.
 */
summary: Array<string>,
/**
 * Together in the partition only. Covers may be too costly to count.
 */
false_pairs: bigint | null,
/**
 * Together in the ground truth only.
 */
missed_pairs: bigint | null,
/**
 * The classes that share most, but not all, of their items with a cluster that is mostly theirs.
 */
mostly_recovered: number,
/**
 * Merges and splits, by the pairs that each gets wrong or, in covers, by size.
 */
findings: Array<Finding>,
/**
 * A list of their own, because a small class can vanish at the cost of few pairs.
 */
absorbed: Array<Finding>,
/**
 * In covers, the missed classes and spurious clusters, largest first.
 */
missed: Array<Finding>,
/**
 * Largest first.
 */
recovered: Array<Finding>, unlisted: Unlisted, };

/**
 * A cluster or class, and the group of the other side with which it shares the most items. In
 * covers it is the one with the highest F1, and there may be none.
 */
export type BestMatch = { group: Group, best_match: Group | null, overlap: number, precision: number, recall: number, f1: number,
/**
 * How many groups of the other side share items with it.
 */
part_count: number,
/**
 * A cluster's false pairs, or a class's missed pairs. `None` in covers.
 */
wrong_pairs: bigint | null,
/**
 * Only in covers.
 */
outcome: GroupOutcome | null, };

export type GroupOutcome = "exact" | "found" | "split" | "merged" | "missed" | "spurious";

export type ClassChange = { label: Label, size: number,
/**
 * The F1 of its best cluster on each side, or the mean of that over the runs.
 */
a: number, b: number, };

/**
 * Over the rows that have a value, each counting once.
 */
export type Average = { id: string, mean: number | null,
/**
 * The standard deviation, which divides by one less than those rows.
 */
std: number | null, };

/**
 * Columns with a row for each scored item.
 */
export type MembershipCounts = {
/**
 * The item's index, for [`Comparison::id`].
 */
item: Array<number>,
/**
 * How many clusters hold it.
 */
clusters: Array<number>, classes: Array<number>, };

export type MatchedPair = { cluster: Group, gt_class: Group, overlap: number, };

/**
 * The one-to-one matching that covers the most items.
 */
export type Matching = {
/**
 * In the table's order of clusters.
 */
pairs: Array<MatchedPair>, unmatched_clusters: Array<Group>, unmatched_classes: Array<Group>,
/**
 * The items that the pairs share.
 */
matched_items: number, };

export type ScoreColumns = {
/**
 * The row in the table.
 */
cluster: Array<number>,
/**
 * The column in the table.
 */
gt_class: Array<number>, precision: Array<number>, recall: Array<number>, element_centric: Array<number>, };

/**
 * The scored items. Those of one cell have the same scores, which are held once.
 */
export type ScoredItems = {
/**
 * Their indexes in [`Comparison::items`], unless that is all of them.
 */
items: Array<number> | null,
/**
 * Each one's place in the columns.
 */
cells: Array<number>, by_cell: ScoreColumns, };

export type Layout = "table" | "labels" | "clusters" | "named" | "memberships" | "gmt" | "orthogroups" | "pairs" | "links" | "printed" | "json" | "tree" | "cdhit" | "gml" | "graphml" | "gexf" | "workbook" | "parquet" | "h5ad" | "npy";

export type Separator = "tab" | "semicolon" | "comma" | "space" | "pipe" | "single_space";

/**
 * How one file was read for one side of a comparison.
 */
export type Reading = { name: string, side: Side,
/**
 * The main facts in one line.
 */
summary: string, layout: Layout,
/**
 * The evidence for the layout, as a clause.
 */
layout_reason: string, separator: Separator | null,
/**
 * `None` for layouts that never have a header.
 */
header: boolean | null, header_reason: string | null,
/**
 * Every column. One with no name goes by its number.
 */
columns: Array<string>,
/**
 * The first of `id_columns`.
 */
id_column: string | null,
/**
 * Those that form the id. There are none if the items go by row order.
 */
id_columns: Array<string>, label_columns: Array<string>, weight_column: string | null,
/**
 * The column that groups the items.
 */
by_column: string | null,
/**
 * In a file of pairs, whose ends are the id columns.
 */
score_column: string | null, items: number,
/**
 * Sentences about what was passed over or chosen.
 */
notes: Array<string>,
/**
 * Sentences about what may be a mistake.
 */
warnings: Array<string>, };

/**
 * The top of a file, for a user who must answer a question about it.
 */
export type Preview = {
/**
 * Empty if the file could not be split into columns. Each row is then one whole line.
 */
columns: Array<string>,
/**
 * Printable cells. Empty if the file is not text.
 */
rows: Array<Array<string>>, };

export type Format = "text" | "json" | "csv" | "markdown" | "latex" | "html";

/**
 * A value of an option, and what choosing it does.
 */
export type OptionValue = { value: string, meaning: string, };

/**
 * One way to settle an error.
 */
export type Answer = {
/**
 * The options to add to the call.
 */
options: Record<string, string | number | (string | number)[]>, meaning: string, };

/**
 * What an error asks.
 */
export type Question = {
/**
 * The option that it is about, such as `unmatched`.
 */
option: string, ask: string,
/**
 * The values of that option that would settle it.
 */
choices: Array<OptionValue>,
/**
 * Every way to settle it, the likeliest first. Some set other options, or several.
 */
answers: Array<Answer>, };

/**
 * All that a host's exception carries.
 */
export type Refusal = { details: ErrorDetails, question: Question | null,
/**
 * The place and what is wrong, without the question.
 */
statement: string, text: string, };
