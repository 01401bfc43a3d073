import { refusal } from "./errors.ts";
import type { Label } from "./types.ts";

/** The choices that change which items are scored. */
export interface Choices {
  /** For ids that are on one side only. */
  unmatched?: "drop" | "singleton";
  /** For `null`, `undefined` and `NaN` labels. */
  missing?: "drop" | "singleton" | "cluster";
  /** For items with the noise label, which stay one cluster by default. */
  noise?: "drop" | "singleton" | "cluster";
  /** -1 by default. */
  noiseLabel?: Label;
}

/** How to read a file, where its content leaves that open. */
export interface FileOptions {
  /** Label columns: names, globs, or numbers from 1. */
  column?: string | readonly string[];
  /** A name, a number from 1, or `"none"` to match items by row order. */
  idColumn?: string;
  layout?: "table" | "labels" | "clusters" | "json" | "tree" | "cdhit" | "gml";
  header?: "yes" | "no";
  separator?: "tab" | "semicolon" | "comma" | "space";
  /** The depth in an Infomap tree: 1 is the top and -1 the finest. */
  level?: number;
  encoding?: string;
  /** For labels that differ only in letter case. */
  case?: "keep" | "fold";
}

type Twinned = Omit<FileOptions, "case" | "column"> & { column?: string };

/** Each `gt` twin is for the ground truth's file alone. */
export type FilesOptions = FileOptions & {
  [Name in keyof Twinned as `gt${Capitalize<Name>}`]: Twinned[Name];
} & {
  /** A column of the ground truth's file that says how many times each item counts. */
  weightColumn?: string;
};

/** Told how many comparisons are done, out of how many. Throw from it to stop. */
export type OnProgress = (done: number, total: number) => void;

const TWINNED = ["column", "idColumn", "layout", "header", "separator", "level", "encoding"];
/** @internal */
export const CHOICES = ["unmatched", "missing", "noise", "noiseLabel"];
/** @internal */
export const FILE_OPTIONS = [...TWINNED, "case"];
/** @internal */
export const FILES_OPTIONS = [
  ...FILE_OPTIONS,
  ...TWINNED.map((name) => `gt${name.replace(/./, (first) => first.toUpperCase())}`),
  "weightColumn",
];

/** @internal A misspelt option would otherwise be ignored without a word. */
export function checkOptions(options: object, known: string[], required: string[] = []): void {
  const isPlain = typeof options === "object" && options !== null && !(Symbol.iterator in options);
  const usage = `The options are ${[...required, ...known].join(", ")}.`;
  if (!isPlain) throw refusal("type", `The last argument must be an object of options. ${usage}`);
  const lacking = required.find((name) => Reflect.get(options, name) === undefined);
  if (lacking) throw refusal("type", `The option ${lacking} is required. Pass { ${lacking}: … }.`);
  const unknown = Object.keys(options).find((name) => !known.includes(name) && !required.includes(name));
  if (unknown) throw refusal("type", `There is no option ${JSON.stringify(unknown)}. ${usage}`);
}

/** @internal The options as the reader spells them. */
export function forReader(options: FilesOptions): object {
  const given = Object.entries({ ...options, column: [options.column ?? []].flat() });
  const snakeCase = (name: string) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Object.fromEntries(given.map(([name, value]) => [snakeCase(name), value]));
}
