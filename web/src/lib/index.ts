// The public API. `partition` is what is being judged, and `gt` is the reference.

import * as wasm from "../../generated/partscore_wasm.js";
import type { Choices, FilesOptions, Mean } from "../generated/options.ts";
import { Comparison, type GroupAt } from "./comparison.ts";
import { classOf, type Entries, encode } from "./encode.ts";
import { refusal } from "./errors.ts";
import { type Bytes, entriesOf, fileColumn, type Partition, type Weights } from "./inputs.ts";
import { checked, type OnProgress, optionEntries } from "./options.ts";
import type { PictureOptions } from "./pictures.ts";
import { guarded, withStudy } from "./runtime.ts";
import {
  type Exportable,
  type Paired,
  type Ranked,
  recipeAgainstGt,
  recipeFor,
  Study,
  tableRecipe,
} from "./study.ts";
import type * as data from "./types.ts";

export type * from "../generated/options.ts";
export { PartscoreError } from "./errors.ts";
export {
  type Bytes,
  fromClusters,
  fromFile,
  type Input,
  type Partition,
  type Seekable,
  type Weights,
} from "./inputs.ts";
export type { OnProgress } from "./options.ts";
export { plainSvg } from "./pictures.ts";
export * from "./sweep.ts";
export type * from "./types.ts";
export type { Comparison, Exportable, GroupAt, Paired, PictureOptions, Ranked, Study };

export type ScoreOptions = Choices & { weights?: Weights };
export type MeanOptions = ScoreOptions & { averageMethod?: Mean };
export type CompareOptions = ScoreOptions & { gt: Partition };
/** Partitions by position or by name. */
export type Runs =
  readonly Partition[] | ReadonlyMap<string, Partition> | Readonly<Record<string, Partition>>;

export interface NamedFile {
  name: string;
  content: Bytes;
}

function quickScores(name: string, inputs: Partition[], options: ScoreOptions, mean?: Mean): Float64Array {
  const { weights, ...choices } = checked(options);
  const entries = optionEntries(choices);
  const given: unknown[] = weights == null ? inputs : [...inputs, weights];
  const [partition, gt, counts] = encode(given.map(entriesOf), false);
  return guarded(() =>
    wasm.quickScores(name, partition, gt, counts, entries.length ? entries : undefined, mean?.toString()),
  );
}

function averaged(name: string, inputs: Partition[], options: MeanOptions): number {
  const { averageMethod, ...rest } = checked(options);
  return quickScores(name, inputs, rest, averageMethod)[0] as number;
}

/**
 * The adjusted Rand index. Between two Maps or objects it scores the ids that both have, as `ami`, `nmi`,
 * `f1` and `gtMetrics` do.
 */
export function ari(partition: Partition, gt: Partition, options: ScoreOptions = {}): number {
  return quickScores("ari", [partition, gt], options)[0] as number;
}

/** Mutual information, adjusted for chance. */
export function ami(partition: Partition, gt: Partition, options: MeanOptions = {}): number {
  return averaged("ami", [partition, gt], options);
}

/** Mutual information over the mean of the two entropies. */
export function nmi(partition: Partition, gt: Partition, options: MeanOptions = {}): number {
  return averaged("nmi", [partition, gt], options);
}

/** The harmonic mean of precision and recall over pairs of items. */
export function f1(partition: Partition, gt: Partition, options: ScoreOptions = {}): number {
  return quickScores("f1", [partition, gt], options)[0] as number;
}

/** Four scores from one pass over the items. */
export function gtMetrics(
  partition: Partition,
  gt: Partition,
  options: ScoreOptions = {},
): { nmi: number; ami: number; ari: number; f1: number } {
  const [nmi = 0, ami = 0, ari = 0, f1 = 0] = quickScores("gt_metrics", [partition, gt], options);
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

function againstGt(runs: Runs, options: CompareOptions, by?: Entries): Study {
  return new Study(recipeAgainstGt(namedRuns(runs), options, by));
}

/** Everything about one partition against its ground truth. A choice that matters is an error until it is made. */
export function compare(partition: Partition, options: CompareOptions): Comparison {
  return againstGt({ partition }, options).compare();
}

/** `compare` for a contingency table, whose rows are the partition's clusters. */
export function compareTable(
  counts: Iterable<Iterable<number | bigint>>,
  options: Choices & { clusters?: readonly data.Label[]; classes?: readonly data.Label[] } = {},
): Comparison {
  const { clusters, classes, ...choices } = checked(options);
  return new Comparison(tableRecipe(counts, { clusters, classes }, choices), 0);
}

/** Many runs against one ground truth. */
export function compareMany(
  runs: Runs,
  options: CompareOptions & { measures?: data.Measures; onProgress?: OnProgress },
): Ranked {
  const { measures, onProgress, ...rest } = checked(options);
  return againstGt(runs, rest).compareMany(measures, onProgress);
}

/** Each group of items on its own, such as each batch. `by` gives each item's group, and is joined like labels. */
export function compareBy(
  partition: Partition,
  options: CompareOptions & { by: Partition; measures?: data.Measures; onProgress?: OnProgress },
): Ranked {
  const { by, measures, onProgress, ...rest } = checked(options);
  if (by === undefined) throw refusal("type", "The option by is required. Pass { by: … }.");
  return againstGt({ partition }, rest, entriesOf(by)).compareMany(measures, onProgress);
}

/** Every run against every other, with no ground truth. */
export function pairwise(
  runs: Runs,
  measure?: string,
  options: Choices & { onProgress?: OnProgress } = {},
): Paired {
  const { onProgress, ...choices } = checked(options);
  return new Study(recipeFor(namedRuns(runs), choices)).pairwise(measure, onProgress);
}

/** One flow diagram across a series of runs, such as resolutions, levels or time slices, as SVG. */
export function flow(
  runs: Runs,
  options: Choices & PictureOptions & { onProgress?: OnProgress } = {},
): string {
  const { width, narrow, onProgress, ...choices } = checked(options);
  return new Study(recipeFor(namedRuns(runs), choices)).flow({ width, narrow }, onProgress);
}

/** Whether `a` really scores better than `b`. Each is a list: one run, or replicates such as seeds. */
export function difference(
  a: readonly Partition[],
  b: readonly Partition[],
  options: CompareOptions & { measure?: string; level?: number },
): data.Difference {
  if (!Array.isArray(a) || !Array.isArray(b)) throw refusal("type", "difference takes two arrays of runs.");
  const { measure, level, ...rest } = checked(options);
  const { recipe } = againstGt([...a, ...b], rest);
  return withStudy(recipe, (study) => study.difference(a.length, measure?.toString(), level));
}

/**
 * Reads files together as the command line does, so that each is evidence about the others' headers and ids.
 * With no `gt` but a `gtColumn`, the first file is also the ground truth. Leave the bytes as they are.
 */
export function readFiles(
  files: readonly NamedFile[],
  options: Choices & FilesOptions & { gt?: NamedFile } = {},
): Study {
  const column = (file: NamedFile) => fileColumn(String(file.name), file.content);
  const { gt, ...how } = checked(options);
  const [runs, truth, entries] = [files.map(column), gt && column(gt), optionEntries(how)];
  return new Study(() => wasm.Study.ofFiles(runs, truth, entries));
}

/** The catalogue: each measure's id, range, meaning, formula and citation. */
export function measures(): data.Measure[] {
  return guarded(wasm.measures);
}

/** A score as every partscore report prints it. */
export function formatScore(score: number | null): string {
  return guarded(() => wasm.rounded(score));
}
