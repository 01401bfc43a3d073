// The public API. `partition` is what is being judged, and `gt` is the reference.

import * as wasm from "../../generated/partscore_wasm.js";
import { Comparison } from "./comparison.ts";
import { classOf, type Entries, encode } from "./encode.ts";
import { refusal } from "./errors.ts";
import { type Bytes, cellsOf, entriesOf, fileColumn, type Partition, type Weights } from "./inputs.ts";
import {
  CHOICES,
  type Choices,
  checkOptions,
  FILES_OPTIONS,
  type FilesOptions,
  forReader,
  type OnProgress,
} from "./options.ts";
import { guarded, withStudy } from "./runtime.ts";
import { type Exportable, recipeFor, Study } from "./study.ts";
import type * as data from "./types.ts";

export { type ErrorDetails, type ErrorKind, PartscoreError, type Question } from "./errors.ts";
export { type Bytes, fromClusters, fromFile, type Input, type Partition, type Weights } from "./inputs.ts";
export type { Choices, FileOptions, FilesOptions, OnProgress } from "./options.ts";
export type * from "./types.ts";
export type { Comparison, Exportable, Study };

export type ScoreOptions = Choices & { weights?: Weights };
export type MeanOptions = ScoreOptions & { averageMethod?: "arithmetic" | "geometric" | "min" | "max" };
export type CompareOptions = ScoreOptions & { gt: Partition };
/** Partitions by position or by name. */
export type Runs =
  readonly Partition[] | ReadonlyMap<string, Partition> | Readonly<Record<string, Partition>>;

export interface NamedFile {
  name: string;
  content: Bytes;
}

const SCORE_OPTIONS = [...CHOICES, "weights"];
const MEAN_OPTIONS = [...SCORE_OPTIONS, "averageMethod"];

function quickScores(
  ids: string[],
  inputs: Partition[],
  options: MeanOptions,
  known: string[],
): Float64Array {
  checkOptions(options, known);
  const given: unknown[] = options.weights == null ? inputs : [...inputs, options.weights];
  const [partition, gt, weights] = encode(given.map(entriesOf), false);
  return guarded(() =>
    wasm.quickScores(partition, gt, weights, options, ids, options.averageMethod?.toString()),
  );
}

/** The adjusted Rand index. Like `ami`, `nmi`, `f1` and `gtMetrics`, it scores the ids that both sides have. */
export function ari(partition: Partition, gt: Partition, options: ScoreOptions = {}): number {
  return quickScores(["ari"], [partition, gt], options, SCORE_OPTIONS)[0] as number;
}

/** Mutual information, adjusted for chance. */
export function ami(partition: Partition, gt: Partition, options: MeanOptions = {}): number {
  return quickScores(["ami"], [partition, gt], options, MEAN_OPTIONS)[0] as number;
}

/** Mutual information over the mean of the two entropies. */
export function nmi(partition: Partition, gt: Partition, options: MeanOptions = {}): number {
  return quickScores(["nmi"], [partition, gt], options, MEAN_OPTIONS)[0] as number;
}

/** The harmonic mean of precision and recall over pairs of items. */
export function f1(partition: Partition, gt: Partition, options: ScoreOptions = {}): number {
  return quickScores(["f1"], [partition, gt], options, SCORE_OPTIONS)[0] as number;
}

/** Four scores from one pass over the items. */
export function gtMetrics(
  partition: Partition,
  gt: Partition,
  options: ScoreOptions = {},
): { nmi: number; ami: number; ari: number; f1: number } {
  const scores = quickScores(["nmi", "ami", "ari", "f1"], [partition, gt], options, SCORE_OPTIONS);
  const [nmi = 0, ami = 0, ari = 0, f1 = 0] = scores;
  return { nmi, ami, ari, f1 };
}

function namedRuns(runs: Runs): Map<string, Entries> {
  const kind = classOf(runs);
  if (!["Array", "Map", "Object"].includes(kind)) {
    throw refusal("type", `Runs must be an array, Map or object of partitions, not ${kind}.`);
  }
  const entries = kind === "Map" ? [...(runs as Map<string, Partition>)] : Object.entries(runs);
  if (entries.some(([name]) => typeof name !== "string"))
    throw refusal("type", "A run's name must be a string.");
  return new Map(entries.map(([name, run]) => [name, entriesOf(run)]));
}

function againstGt(runs: Runs, options: CompareOptions, extra: string[]): Study {
  checkOptions(options, [...SCORE_OPTIONS, ...extra], ["gt"]);
  const weights = options.weights == null ? undefined : entriesOf(options.weights);
  return new Study(recipeFor(namedRuns(runs), options, entriesOf(options.gt), weights));
}

/** Everything about one partition against its ground truth. A choice that matters is an error until it is made. */
export function compare(partition: Partition, options: CompareOptions): Comparison {
  return againstGt({ partition }, options, []).compare();
}

/** `compare` for a contingency table, whose rows are the partition's clusters. */
export function compareTable(
  counts: Iterable<Iterable<number | bigint>>,
  options: Choices & { clusters?: readonly data.Label[]; classes?: readonly data.Label[] } = {},
): Comparison {
  checkOptions(options, [...CHOICES, "clusters", "classes"]);
  const [clusters, classes, weights] = cellsOf(counts, options);
  return new Comparison(recipeFor(new Map([["table", clusters]]), options, classes, weights), 0);
}

/** Many runs against one ground truth. */
export function compareMany(
  runs: Runs,
  options: CompareOptions & { measures?: data.Measures; onProgress?: OnProgress },
): Exportable<data.Ranking> {
  return againstGt(runs, options, ["measures", "onProgress"]).compareMany(
    options.measures,
    options.onProgress,
  );
}

/** Every run against every other, with no ground truth. */
export function pairwise(
  runs: Runs,
  measure: string,
  options: Choices & { onProgress?: OnProgress } = {},
): Exportable<data.Pairwise> {
  checkOptions(options, [...CHOICES, "onProgress"]);
  return new Study(recipeFor(namedRuns(runs), options)).pairwise(measure, options.onProgress);
}

/** Whether `a` really scores better than `b`. Each is a list: one run, or replicates such as seeds. */
export function difference(
  a: readonly Partition[],
  b: readonly Partition[],
  options: CompareOptions & { measure?: string; level?: number },
): data.Difference {
  if (!Array.isArray(a) || !Array.isArray(b)) throw refusal("type", "difference takes two arrays of runs.");
  const { recipe } = againstGt([...a, ...b], options, ["measure", "level"]);
  return withStudy(recipe, (study) =>
    study.difference(a.length, String(options.measure ?? "ari"), options.level),
  );
}

/**
 * Reads files together as the command line does, so that each is evidence about the others' headers and ids.
 * With no `gt` but a `gtColumn`, the first file is also the ground truth. Leave the bytes as they are.
 */
export function readFiles(
  files: readonly NamedFile[],
  options: Choices & FilesOptions & { gt?: NamedFile } = {},
): Study {
  checkOptions(options, ["gt", ...CHOICES, ...FILES_OPTIONS]);
  const column = (file: NamedFile) => fileColumn(String(file.name), file.content);
  const { gt, ...how } = options;
  const [runs, truth] = [files.map(column), gt && column(gt)];
  return new Study(() => wasm.Study.ofFiles(runs, truth, forReader(how), how));
}

/** The catalogue: each measure's id, range, meaning, formula and citation. */
export function measures(): data.Measure[] {
  return guarded(wasm.measures);
}

/** A score as every partscore report prints it. */
export function formatScore(score: number | null): string {
  return guarded(() => wasm.rounded(score));
}
