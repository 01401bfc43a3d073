// The scores of every cut of a hierarchy.

import type * as wasm from "../../generated/partscore_wasm.js";
import { Comparison, measureList } from "./comparison.ts";
import { refusal } from "./errors.ts";
import { type PictureOptions, widthOf } from "./pictures.ts";
import { type Recipe, withStudy } from "./runtime.ts";
import type * as data from "./types.ts";

/** One row of a sweep. */
export interface Cut {
  row: number;
  threshold: number | null;
  clusters: number;
  scores: Record<string, number | null>;
  /** Everything that `compare` gives for this cut. It is worked out when it is read. */
  readonly comparison: Comparison;
}

/** A row for each cut, in the order of the merges. Nothing is merged in the first. */
export class Sweep {
  /** The number of items scored. */
  readonly n: number;
  /** The score or height of each row's last merge, and `null` in the first. */
  readonly thresholds: (number | null)[];
  /** Each row's number of clusters that have a scored item. */
  readonly clusters: Float64Array;
  /** Each measure's column. It is `null` if the measure has no value here, for one of the `reasons`. */
  readonly scores: Record<string, Float64Array | null> = {};
  readonly reasons: Record<string, string> = {};
  readonly #recipe: Recipe;
  readonly #measures: string[];

  /** @internal */
  constructor(recipe: Recipe, measures?: data.Measures) {
    this.#recipe = recipe;
    this.#measures = measureList(measures);
    const [n, thresholds, clusters, columns] = this.#ask((study, ids) => study.sweepColumns(ids));
    this.n = n;
    this.thresholds = Array.from(thresholds as Float64Array, (level) => (Number.isNaN(level) ? null : level));
    this.clusters = clusters;
    for (const [id, column] of columns as [string, Float64Array | string][]) {
      this.scores[id] = typeof column === "string" ? null : column;
      if (typeof column === "string") this.reasons[id] = column;
    }
  }

  #ask<T>(question: (study: wasm.Study, measures: string[]) => T): T {
    return withStudy(this.#recipe, (study) => question(study, this.#measures));
  }

  /** The cut in a row. */
  at(row: number): Cut {
    const [threshold, clusters, recipe] = [this.thresholds[row], this.clusters[row], this.#recipe];
    if (threshold === undefined || clusters === undefined)
      throw refusal("invalid", `There is no row ${row}.`);
    const scores = Object.entries(this.scores).map(([id, column]) => [id, column?.[row] ?? null]);
    const cut = { row, threshold, clusters, scores: Object.fromEntries(scores) };
    return Object.defineProperty(cut, "comparison", { get: () => new Comparison(recipe, row) }) as Cut;
  }

  /** The best cut by this measure, or by the first that has scores. Another breaks a tie. */
  best(measure?: string): Cut {
    return this.at(this.#ask((study, ids) => study.bestCut(ids, measure?.toString())));
  }

  /** What a reader of the scores should know, such as which items were left out. */
  notes(): string[] {
    return this.#ask((study, ids) => study.sweepNotes(ids));
  }

  /** The scores as lines, in SVG. */
  curve(options?: PictureOptions): string {
    const width = widthOf(options);
    return this.#ask((study, ids) => study.curve(ids, width));
  }

  /** As the command line writes it. CSV and JSON have every row, and the others a few. */
  export(format: data.Format): string {
    return this.#ask((study, ids) => study.writeSweep(ids, String(format)));
  }
}
