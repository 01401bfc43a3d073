import * as wasm from "../../generated/partscore_wasm.js";
import { Comparison, measureList } from "./comparison.ts";
import { type Entries, encode, encodeValues } from "./encode.ts";
import { refusal } from "./errors.ts";
import { entriesOf, isIterable, type Partition, type Weights } from "./inputs.ts";
import { checked, type OnProgress, optionEntries } from "./options.ts";
import { type PictureOptions, widthOf } from "./pictures.ts";
import { type Recipe, withStudy } from "./runtime.ts";
import { Sweep } from "./swept.ts";
import type * as data from "./types.ts";

/** Adds `export`, which scores the runs again and writes them as the command line does. */
export type Exportable<Data> = Data & { export(format: data.Format): string };

export type Ranked = data.Ranking & {
  /** With `intervals`, each leading or named measure has its interval and level of chance. */
  export(format: data.Format, options?: { intervals?: boolean }): string;
  /** Everything about one row, by its position or name, or else about the best. */
  comparison(row?: number | string): Comparison;
  /** The scores of each row, as SVG. */
  curve(options?: PictureOptions): string;
};

/** A matrix of runs. `heatmap` draws it as SVG. */
export type Paired = Exportable<data.Pairwise> & { heatmap(options?: PictureOptions): string };

/** Unlisted, the methods leave the result plain data that can be cloned or compared. */
function withMethods<Data, Methods extends object>(result: Data, methods: Methods): Data & Methods {
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(result, name, { value });
  return result as Data & Methods;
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
export function recipeAgainstGt(
  runs: Map<string, Entries>,
  options: { gt: Partition; weights?: Weights },
  by?: Entries,
): Recipe {
  const { gt, weights, ...choices } = checked(options);
  if (gt === undefined) throw refusal("type", "The option gt is required. Pass { gt: … }.");
  return recipeFor(runs, choices, entriesOf(gt), weights == null ? undefined : entriesOf(weights), by);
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
    const ranking: data.Ranking = withStudy(this.recipe, (study) => study.ranking(ids, onProgress));
    return withMethods(ranking, {
      export: (format: data.Format, { intervals = false } = {}) =>
        withStudy(this.recipe, (study) => study.writeRanking(ids, String(format), intervals, onProgress)),
      comparison: (row: number | string | undefined = ranking.best?.run) => this.compare(row),
      curve: (options?: PictureOptions) =>
        this.#draw(options, (study, width) => study.drawRanking(ids, width, onProgress)),
    });
  }

  /** Every run against every other, by AMI unless a measure is named. */
  pairwise(measure?: string, onProgress?: OnProgress): Paired {
    const id = measure?.toString();
    const ask = (format?: string) =>
      withStudy(this.recipe, (study) => study.pairwise(id, format, onProgress));
    return withMethods(ask() as data.Pairwise, {
      export: (format: data.Format): string => ask(String(format)),
      heatmap: (options?: PictureOptions) =>
        this.#draw(options, (study, width) => study.drawMatrix(id, width, onProgress)),
    });
  }

  /** One flow diagram across the runs in their order, as SVG. */
  flow(options?: PictureOptions, onProgress?: OnProgress): string {
    return this.#draw(options, (study, width) => study.drawSuccession(width, onProgress));
  }

  #draw(options: PictureOptions | undefined, draw: (study: wasm.Study, width?: number) => string): string {
    const width = widthOf(options);
    return withStudy(this.recipe, (study) => draw(study, width));
  }

  /** For each item of the first run, its mean element-centric score over the pairs of runs. */
  stability(onProgress?: OnProgress): (number | null)[] {
    return withStudy(this.recipe, (study) => study.stability(onProgress));
  }
}
