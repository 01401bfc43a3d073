// Written by ./dev generate from the Rust types. Do not edit.

import type { FindingKind, Measure, OptionValue, Question, Side } from "./results.ts";

export type ExampleFile = { name: string, text: string, };

export type Example = { title: string, lesson: string,
/**
 * Every label column is a run.
 */
runs: ExampleFile, gt: ExampleFile,
/**
 * Whether it is scored as covers.
 */
overlaps: boolean, };

/**
 * What the worker says once it has started.
 */
export type Catalogue = { measures: Array<Measure>,
/**
 * Each measure's range and properties as a sentence, by id.
 */
traits: { [key in string]: string }, layouts: Array<OptionValue>, separators: Array<OptionValue>, examples: Array<Example>, };

/**
 * The choices for noise, which stay in sight whenever an item has a noise label.
 */
export type NoiseOffer = { statement: string, question: Question, chosen: string, };

export type ShownScore = { id: string, value: number | null, text: string, reason: string | null, };

export type Headline = { run: string,
/**
 * The scores in words, the main sentence first.
 */
verdict: Array<string>,
/**
 * What was scored, and then what a reader should know.
 */
notes: Array<string>, scores: Array<ShownScore>, };

export type ShownBaseline = { shuffled: ShownScore, singletons: ShownScore, one_cluster: ShownScore, };

/**
 * What puts one leading score in context.
 */
export type Context = { level: number, low: ShownScore, high: ShownScore,
/**
 * Why there is no interval.
 */
reason: string | null, covers: string,
/**
 * `None` if the ground truth is a sample.
 */
chance: ShownBaseline | null, };

export type ShownFinding = { kind: FindingKind, text: string, share: number | null,
/**
 * The cluster or class that it is about.
 */
side: Side, index: number, };

export type Differences = { is_large: boolean,
/**
 * Covers have no flow diagram, and no one class for each cluster's items.
 */
has_flow: boolean, summary: Array<string>, findings: Array<ShownFinding>, unlisted: string | null, };

export type NamedGroup = { side: Side, index: number, title: string, };

export type ListedItem = { id: string,
/**
 * Where the other side puts it.
 */
group: string | null, };

export type ItemList = { title: string, items: Array<ListedItem>, notes: Array<string>, };

export type StudyShape = "alone" | "peers" | "run" | "runs" | "groups" | "hierarchy";

export type Outline = { shape: StudyShape, noise: NoiseOffer | null,
/**
 * Whether the runs can be drawn as one flow.
 */
has_flow: boolean,
/**
 * The measure of the matrix, unless another is chosen.
 */
matrix_measure: string, };

export type Gap = "clear" | "unclear" | "untested";

/**
 * Two runs against the same ground truth.
 */
export type Versus = { gap: Gap,
/**
 * How the second stands to the first, in a few words.
 */
brief: string, paragraphs: Array<string>, };

/**
 * The rows at the top by one measure.
 */
export type Leaders = { measure: string,
/**
 * Several if they tie.
 */
runs: Array<number>, badge: string,
/**
 * Those to test the first against, the nearest first.
 */
rivals: Array<number>, notes: Array<string>, };

export type RunRow = { run: number, name: string,
/**
 * Short enough for a table, and unlike the other rows' all the same.
 */
short_name: string,
/**
 * Its place when the rows are sorted by name.
 */
place: number, n: number, clusters: number, scores: Array<ShownScore>, };

export type RunsView = { gt: string,
/**
 * Whether each row is a group of one run's items.
 */
are_groups: boolean,
/**
 * Whether two rows can be tested against each other.
 */
have_tests: boolean, rows: Array<RunRow>,
/**
 * Until they are sorted.
 */
order: Array<number>,
/**
 * For each measure that a row has, the one to go by at first leading.
 */
leaders: Array<Leaders>, };

export type MatrixView = { measure: string, title: string, mean: string | null, picture: string, };

/**
 * A cut that the curve shows.
 */
export type CutPoint = { cut: number,
/**
 * From the left of the picture, in its own units.
 */
x: number, name: string, threshold: string, clusters: number, scores: Array<ShownScore>,
/**
 * The measures by which it is the best.
 */
best_by: Array<string>, };

export type SweepView = { summary: Array<string>, cuts: number, curve: string,
/**
 * The top and the bottom of the plot in the picture.
 */
span: [number, number],
/**
 * From left to right.
 */
points: Array<CutPoint>,
/**
 * The cut to show first.
 */
best: number, };

/** The options that each side has for itself, by their names for the partition. */
export const SIDED_OPTIONS = ["column", "idColumn", "layout", "header", "separator", "level", "scoreColumn", "threshold", "sheet", "encoding", "blankLines", "literal"];
