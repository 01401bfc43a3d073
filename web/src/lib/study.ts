import * as wasm from "../../generated/partscore_wasm.js";
import { Comparison, measureList } from "./comparison.ts";
import { type Entries, encode } from "./encode.ts";
import { refusal } from "./errors.ts";
import type { Choices, OnProgress } from "./options.ts";
import { type Recipe, withStudy } from "./runtime.ts";
import type * as data from "./types.ts";

/** Adds `export`, which scores the runs again and writes them as the command line does. */
export type Exportable<Data> = Data & { export(format: data.Format): string };

/** Unlisted, the method leaves the result plain data that can be cloned or compared. */
function exportable<Data>(ask: (format?: string) => unknown): Exportable<Data> {
  const value = (format: data.Format) => ask(String(format));
  return Object.defineProperty(ask() as Exportable<Data>, "export", { value });
}

/** @internal */
export function recipeFor(
  runs: Map<string, Entries>,
  choices: Choices,
  gt?: Entries,
  weights?: Entries,
): Recipe {
  const columns = encode(
    [...runs.values(), ...[gt, weights].filter((entries) => entries !== undefined)],
    true,
  );
  const [gtColumn, weightColumn] = columns.splice(runs.size);
  const names = [...runs.keys()];
  const { unmatched, missing, noise, noiseLabel } = choices;
  return () =>
    wasm.Study.ofColumns(names, columns, gtColumn, weightColumn, { unmatched, missing, noise, noiseLabel });
}

/** Runs, with or without a ground truth, ready to be scored. */
export class Study {
  /** The name of each run. */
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
    return new Comparison(this.recipe, position);
  }

  /** Every run against the ground truth. The best is named by the first measure. */
  compareMany(measures?: data.Measures, onProgress?: OnProgress): Exportable<data.Ranking> {
    const ids = measureList(measures);
    return exportable((format) => withStudy(this.recipe, (study) => study.ranking(ids, format, onProgress)));
  }

  /** Every run against every other. */
  pairwise(measure: string, onProgress?: OnProgress): Exportable<data.Pairwise> {
    const id = String(measure);
    return exportable((format) => withStudy(this.recipe, (study) => study.pairwise(id, format, onProgress)));
  }

  /** For each item of the first run, its mean element-centric score over the pairs of runs. */
  stability(onProgress?: OnProgress): (number | null)[] {
    return withStudy(this.recipe, (study) => study.stability(onProgress));
  }
}
