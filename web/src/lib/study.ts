import * as wasm from "../../generated/partscore_wasm.js";
import { Comparison, measureList } from "./comparison.ts";
import { type Entries, encode, encodeValues } from "./encode.ts";
import { refusal } from "./errors.ts";
import { isIterable } from "./inputs.ts";
import { type OnProgress, optionEntries } from "./options.ts";
import { type Recipe, withStudy } from "./runtime.ts";
import { Sweep } from "./swept.ts";
import type * as data from "./types.ts";

/** Adds `export`, which scores the runs again and writes them as the command line does. */
export type Exportable<Data> = Data & { export(format: data.Format): string };

/** A ranking. `comparison` gives everything about one row, by its position or name, or else about the best. */
export type Ranked = Exportable<data.Ranking> & { comparison(row?: number | string): Comparison };

/** Unlisted, the method leaves the result plain data that can be cloned or compared. */
function exportable<Data>(ask: (format?: string) => unknown): Exportable<Data> {
  const value = (format: data.Format) => ask(String(format));
  return Object.defineProperty(ask() as Exportable<Data>, "export", { value });
}

/** @internal */
export function recipeFor(
  runs: Map<string, Entries>,
  choices: object,
  gt?: Entries,
  weights?: Entries,
  by?: Entries,
): Recipe {
  const columns = encode(
    [...runs.values(), ...[gt, weights, by].filter((entries) => entries !== undefined)],
    true,
  );
  const others = columns.splice(runs.size);
  const [gtColumn, weightColumn, byColumn] = [gt, weights, by].map((given) => given && others.shift());
  const names = [...runs.keys()];
  const options = optionEntries(choices);
  return () => wasm.Study.ofColumns(names, columns, gtColumn, weightColumn, byColumn, options);
}

/** @internal */
export function tableRecipe(
  counts: unknown,
  names: { clusters?: readonly data.Label[]; classes?: readonly data.Label[] },
  choices: object,
): Recipe {
  const listed = (values: unknown) => {
    if (isIterable(values)) return [...values];
    throw refusal("type", "A table must be an array of rows of counts, and its names must be arrays.");
  };
  const rows = listed(counts).map(listed);
  const [cells, widths] = [encodeValues(rows.flat(), true), Uint32Array.from(rows, (row) => row.length)];
  const [clusters, classes] = [names.clusters, names.classes].map(
    (given) => given && encodeValues(listed(given), true),
  );
  const options = optionEntries(choices);
  return () => wasm.Study.ofMatrix(cells, widths, clusters, classes, options);
}

/** Runs, with or without a ground truth, ready to be scored. */
export class Study {
  /** The name of each run or, with `by`, of each group. */
  readonly names: string[];
  /** The name of the ground truth, if there is one. */
  readonly gt: string | null;
  /** How each file was read, the ground truth's last. */
  readonly readings: data.Reading[];
  /** The first rows of each file. */
  readonly previews: data.Preview[];
  /** @internal */
  readonly recipe: Recipe;

  /** @internal */
  constructor(recipe: Recipe) {
    const contents = withStudy(recipe, (study) => study.contents());
    this.names = contents.names;
    this.gt = contents.gt;
    this.readings = contents.readings;
    this.previews = contents.previews;
    this.recipe = recipe;
  }

  /** One run, by its position or name, against the ground truth. */
  compare(run: number | string = 0): Comparison {
    const position = typeof run === "string" ? this.names.indexOf(run) : run;
    if (this.names[position] === undefined)
      throw refusal("invalid", `There is no run ${JSON.stringify(run)}.`);
    withStudy(this.recipe, (study) => study.checkIsCut());
    return new Comparison(this.recipe, position);
  }

  /** For one file of scored pairs that was read with no threshold, every threshold against the ground truth. */
  sweep(measures?: data.Measures): Sweep {
    return new Sweep(this.recipe, measures);
  }

  /** Every run against the ground truth. The best is named by the first measure. */
  compareMany(measures?: data.Measures, onProgress?: OnProgress): Ranked {
    const ids = measureList(measures);
    const ranking = exportable<data.Ranking>((format) => withStudy(this.recipe, (study) => study.ranking(ids, format, onProgress)));
    const value = (row = ranking.best?.run) => this.compare(row);
    return Object.defineProperty(ranking as Ranked, "comparison", { value });
  }

  /** Every run against every other, by AMI unless a measure is named. */
  pairwise(measure?: string, onProgress?: OnProgress): Exportable<data.Pairwise> {
    const id = measure?.toString();
    return exportable((format) => withStudy(this.recipe, (study) => study.pairwise(id, format, onProgress)));
  }

  /** For each item of the first run, its mean element-centric score over the pairs of runs. */
  stability(onProgress?: OnProgress): (number | null)[] {
    return withStudy(this.recipe, (study) => study.stability(onProgress));
  }
}
