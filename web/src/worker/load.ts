// Turns a job into something that can be scored.

import * as wasm from "../../generated/partscore_wasm.js";
import { type Preview, readFiles, type Seekable, type Study } from "../lib/index.ts";
import { fileColumn } from "../lib/inputs.ts";
import { optionEntries } from "../lib/options.ts";
import { guarded, type Recipe, withStudy } from "../lib/runtime.ts";
import { tableRecipe } from "../lib/study.ts";
import type { FileView, Job, Settings, Update } from "../protocol.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface Loaded {
  /** None for a typed table. */
  study?: Study;
  recipe: Recipe;
  snippet(measure?: string): string;
}

function contentOf(file: File): Seekable {
  return {
    size: file.size,
    read(offset, length) {
      // A folder passes for a file until it is read whole.
      const part = length === file.size ? file : file.slice(offset, offset + length);
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
    },
  };
}

function loadFiles({ partitions, gt, settings }: Job, tell: (update: Update) => void): Loaded {
  const all = gt ? [...partitions, gt] : partitions;
  const files = all.map((file) => ({ name: file.name, content: contentOf(file) }));
  const preview = (at: number): FileView => {
    const { name = "", content = "" } = files[at] ?? {};
    const file = fileColumn(name, content, optionEntries(settings));
    return { preview: guarded(() => wasm.preview(file, at === partitions.length, at)) };
  };
  tell({ progress: { text: "Reading the files" } });
  try {
    const study = readFiles(files.slice(0, partitions.length), { ...settings, gt: files[partitions.length] });
    tell({
      files: study.readings.map((reading, at) => ({ reading, preview: study.previews[at] })),
      noise: withStudy(study.recipe, (held) => held.noiseOffer()),
    });
    // A browser gives no folders, so files that share a name are told apart by invented ones.
    const paths = study.readings.map(({ name }, at) =>
      all.filter((file) => file.name === name).length > 1 ? `folder_${at + 1}/${name}` : name,
    );
    return {
      study,
      recipe: study.recipe,
      snippet: (measure) => withStudy(study.recipe, (held) => held.snippet(paths, measure)),
    };
  } catch (error) {
    if ((error as { kind?: string }).kind !== "limit") tell({ files: files.map((_, at) => preview(at)) });
    throw error;
  }
}

function loadTable(text: string, settings: Settings, tell: (update: Update) => void): Loaded {
  const answers = [settings.rowNames?.toString(), settings.totals?.toString()] as const;
  const parsed: { clusters: string[]; classes: string[]; counts: number[][] } = guarded(() =>
    wasm.crosstab(text, ...answers),
  );
  const { clusters, classes, counts } = parsed;
  const table: Preview = {
    columns: ["Cluster", ...classes.slice(0, 30)],
    rows: counts.slice(0, 30).map((row, at) => [clusters[at], ...row.slice(0, 30)].map(String)),
  };
  tell({ table });
  const recipe = tableRecipe(counts, { clusters, classes }, {});
  return { recipe, snippet: () => guarded(() => wasm.tableSnippet(text, ...answers)) };
}

let latest: { id: number; loaded: Loaded } | undefined;

export function load(job: Job, tell: (update: Update) => void): Loaded {
  if (latest?.id !== job.id) {
    latest = undefined;
    const { table, settings } = job;
    const loaded = table === undefined ? loadFiles(job, tell) : loadTable(table, settings, tell);
    latest = { id: job.id, loaded };
  }
  return latest.loaded;
}
