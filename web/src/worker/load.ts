// Turns a job into something that can be scored.

import * as wasm from "../../generated/partscore_wasm.js";
import { type Preview, readFiles } from "../lib/index.ts";
import { fileColumn } from "../lib/inputs.ts";
import { optionEntries } from "../lib/options.ts";
import { guarded, type Recipe, withStudy } from "../lib/runtime.ts";
import { tableRecipe } from "../lib/study.ts";
import { type FileView, filesOf, type Job, type Progress, type Settings } from "../protocol.ts";
import { contentsOf } from "./contents.ts";

export interface Loaded {
  recipe: Recipe;
  files: FileView[];
  table?: Preview;
  snippet(measure?: string): string;
}

function namedContents(job: Job) {
  const files = filesOf(job);
  return contentsOf(job).map((content, at) => ({ name: files[at]?.name ?? "", content }));
}

/** The tops of files that could not be read. */
export function previewsOf(job: Job): FileView[] {
  return namedContents(job).map(({ name, content }, at) => {
    const file = fileColumn(name, content, optionEntries(job.settings));
    return { preview: guarded(() => wasm.preview(file, at === job.partitions.length, at)) };
  });
}

function loadFiles(job: Job): Loaded {
  const [files, count] = [namedContents(job), job.partitions.length];
  const { readings, previews, recipe } = readFiles(files.slice(0, count), {
    ...job.settings,
    gt: files[count],
  });
  // A browser gives no folders, so files that share a name are told apart by invented ones.
  const paths = readings.map(({ name }, at) =>
    files.filter((file) => file.name === name).length > 1 ? `folder_${at + 1}/${name}` : name,
  );
  return {
    recipe,
    files: readings.map((reading, at) => ({ reading, preview: previews[at] })),
    snippet: (measure) => withStudy(recipe, (held) => held.snippet(paths, measure)),
  };
}

function loadTable(text: string, settings: Settings): Loaded {
  const answers = [settings.rowNames?.toString(), settings.totals?.toString()] as const;
  const parsed: { clusters: string[]; classes: string[]; counts: number[][] } = guarded(() =>
    wasm.crosstab(text, ...answers),
  );
  const { clusters, classes, counts } = parsed;
  const table: Preview = {
    columns: ["Cluster", ...classes.slice(0, 30)],
    rows: counts.slice(0, 30).map((row, at) => [clusters[at], ...row.slice(0, 30)].map(String)),
  };
  const recipe = tableRecipe(counts, { clusters, classes }, {});
  return { recipe, files: [], table, snippet: () => guarded(() => wasm.tableSnippet(text, ...answers)) };
}

let latest: { id: number; loaded: Loaded } | undefined;

export function load(job: Job, tell: (progress: Progress) => void): Loaded {
  if (latest?.id !== job.id) {
    latest = undefined;
    const { table, settings } = job;
    tell({ text: "Reading the files" });
    const loaded = table === undefined ? loadFiles(job) : loadTable(table, settings);
    latest = { id: job.id, loaded };
  }
  return latest.loaded;
}
