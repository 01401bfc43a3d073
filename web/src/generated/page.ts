// Written by ./dev generate from the Rust types. Do not edit.

import type { FindingKind, Measure, OptionValue, Question } from "./results.ts";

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

export type ShownFinding = { kind: FindingKind, text: string, share: number | null, };

export type Differences = { heatmap: string,
/**
 * `None` for covers.
 */
flow: string | null, summary: Array<string>, findings: Array<ShownFinding>, unlisted: string | null, };

export type RunRow = { run: number, name: string, n: number, clusters: number, scores: Array<ShownScore>, };

export type RunsView = { gt: string,
/**
 * Whether each row is a group of one run's items.
 */
are_groups: boolean, rows: Array<RunRow>,
/**
 * The run to show first.
 */
best: number, notes: Array<string>, };

export type MatrixView = { measure: string,
/**
 * The first runs, of `count`.
 */
names: Array<string>, count: number, cells: Array<Array<ShownScore>>, mean: ShownScore, medoid: string | null, };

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
