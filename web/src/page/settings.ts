// Which file each setting belongs to, so that it follows that file and never carries over to another.

import { SIDED_OPTIONS } from "../generated/page.ts";
import type { Reading, Side } from "../lib/index.ts";
import type { Job, Settings } from "../protocol.ts";

const snakeCase = (name: string) => name.replace(/[A-Z]/g, "_$&").toLowerCase();
const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

export function listed(value: unknown): string[] {
  return [value ?? []].flat().map(String);
}

export function optionOf(side: Side, name: string): string {
  return side === "gt" ? camelCase(`gt_${name}`) : name;
}

export function sideOf(name: string): Side {
  return name.startsWith("gt") || name === "weightColumn" ? "gt" : "partition";
}

/** Whether a setting was chosen for this very pair of files, as matching by row order is. */
export function isForBothSides(name: string, value: unknown): boolean {
  const isAnswer = /^(unmatched|idOffset|missing|sample|overlap|noise.*|case|repeatedRows|encoding)$/.test(
    name,
  );
  return isAnswer || (/idColumn$/i.test(name) && listed(value).includes("none"));
}

export function only(settings: Settings, isKept: (name: string, value: unknown) => boolean): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name, value]) => isKept(name, value)));
}

/** The options that are for one file alone, each as `FILE:OPTION=VALUE`. */
export function fileOptions({ fileOption }: Settings): string[] {
  return listed(fileOption);
}

export function withFileOptions(settings: Settings, forOneFile: string[]): Settings {
  return { ...settings, fileOption: forOneFile.length > 0 ? forOneFile : undefined };
}

/** A setting for all the files takes the place of any for one of them. */
export function merged(settings: Settings, changes: Settings): Settings {
  const marks = Object.keys(changes).map((name) => `:${snakeCase(name)}=`);
  const kept = fileOptions(settings).filter((one) => !marks.some((mark) => one.includes(mark)));
  return withFileOptions({ ...settings, ...changes }, kept);
}

/** A file goes by its name, or by its number if another has that name. */
function prefixOf(file: File, files: File[]): string {
  const isUnique = files.filter(({ name }) => name === file.name).length === 1;
  return `${isUnique ? file.name : files.indexOf(file) + 1}:`;
}

/** Each `OPTION=VALUE` that is for this partition file alone. */
function ownOptions({ partitions, settings }: Job, file: File): string[] {
  const prefix = prefixOf(file, partitions);
  return fileOptions(settings).flatMap((one) => (one.startsWith(prefix) ? one.slice(prefix.length) : []));
}

/** The job's settings once its partition files are `files`. */
export function forFiles(job: Job, files: File[]): Settings {
  const kept = files.filter((file) => job.partitions.includes(file));
  const respelled = kept.flatMap((file) => ownOptions(job, file).map((one) => prefixOf(file, files) + one));
  return withFileOptions(job.settings, respelled);
}

/** How a file is read, with the label column spelled out, since the other side would guess another. */
function readingOptions(job: Job, file: File, reading: Reading | undefined): Map<string, string[]> {
  const side = file === job.gt ? "gt" : "partition";
  const entries = Object.entries(job.settings).filter(([name]) => sideOf(name) === side);
  const options = new Map(
    entries.map(([name, value]) => [
      name.replace(/^gt(.)/, (_, first) => first.toLowerCase()),
      listed(value),
    ]),
  );
  const own = ownOptions(job, file).map((one) => one.split(/=(.*)/s));
  for (const [name, same] of Map.groupBy(side === "gt" ? [] : own, ([option = ""]) => camelCase(option))) {
    options.set(
      name,
      same.map(([, value = ""]) => value),
    );
  }
  if (reading?.layout === "table" && reading.columns.length > 2) options.set("column", reading.label_columns);
  return new Map([...options].filter(([name, values]) => SIDED_OPTIONS.includes(name) && values.length > 0));
}

/** The job once `file` is the ground truth, and an earlier ground truth has taken its place. */
export function promoted(job: Job, file: File, readingOf: (file: File) => Reading | undefined): Partial<Job> {
  const { gt } = job;
  const partitions = job.partitions.flatMap((other) => (other === file ? (gt ?? []) : other));
  const asSettings = (side: Side, options: Map<string, string[]>) =>
    [...options].map(([name, values]) => [optionOf(side, name), values.length > 1 ? values : values[0]]);
  const ofTruth = readingOptions(job, file, readingOf(file));
  // A ground truth is one partition. Of several, the reader asks which.
  if (ofTruth.get("column")?.length !== 1 || ofTruth.get("column")?.[0] === "*") ofTruth.delete("column");
  if (ofTruth.get("level")?.[0] === "all") ofTruth.delete("level");
  const ofOld = gt ? readingOptions(job, gt, readingOf(gt)) : new Map<string, string[]>();
  const shared = { by: job.settings.by, ...Object.fromEntries(asSettings("gt", ofTruth)) };
  if (job.partitions.length === 1) {
    return {
      partitions,
      gt: file,
      settings: { ...shared, ...Object.fromEntries(asSettings("partition", ofOld)) },
    };
  }
  const others = only(
    forFiles(job, partitions),
    (name, value) => sideOf(name) !== "gt" && !isForBothSides(name, value),
  );
  const prefix = gt ? prefixOf(gt, partitions) : "";
  const own = [...ofOld].flatMap(([name, values]) =>
    values.map((value) => `${prefix}${snakeCase(name)}=${value}`),
  );
  return {
    partitions,
    gt: file,
    settings: withFileOptions({ ...others, ...shared }, [...fileOptions(others), ...own]),
  };
}
