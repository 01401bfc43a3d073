// What the page and its worker say to each other. The worker does all reading, scoring and rounding.

import type { ErrorDetails, Format, Measure, Preview, Question, Reading } from "./lib/index.ts";

export type Choice = Question["choices"][number];
/** Options by their names in the JS package. */
export type Settings = Record<string, string | string[] | undefined>;

/** Everything that the user has given. Any change makes a job with a new id. */
export interface Job {
  id: number;
  partitions: File[];
  gt?: File;
  /** A typed contingency table, in place of files. */
  table?: string;
  settings: Settings;
}

export interface Example {
  title: string;
  lesson: string;
  runs: { name: string; text: string };
  gt: { name: string; text: string };
}

/** What the worker says once it has started. */
export interface Catalogue {
  measures: Measure[];
  leading: Measure[];
  layouts: Choice[];
  separators: Choice[];
  examples: Example[];
}

export interface Score {
  id: string;
  value: number | null;
  text: string;
  reason?: string | null;
}

/** A file that could not be read has a preview and no reading. */
export interface FileView {
  preview?: Preview;
  reading?: Reading;
}

export interface Headline {
  run: string;
  gt: string | null;
  reading: string;
  n: number;
  clusters: number;
  classes: number;
  joinedBy: "id" | "position";
  notes: string[];
  scores: Score[];
}

/** What puts one leading score in context. */
export interface Context {
  interval: { level: number; low: Score; high: Score; reason: string | null; covers: string };
  shuffled: Score;
  singletons: Score;
  oneCluster: Score;
}

export interface Differences {
  heatmap: string;
  flow: string;
  summary: string[];
  findings: { kind: string; text: string; share: number | null }[];
  unlisted: string | null;
}

export interface RunRow {
  run: number;
  name: string;
  n: number;
  clusters: number;
  scores: Score[];
}

export interface Runs {
  gt: string;
  rows: RunRow[];
  best: number;
  notes: string[];
}

export interface Matrix {
  measure: string;
  /** The first runs, of `count`. */
  names: string[];
  count: number;
  cells: Score[][];
  mean: Score;
  medoid: string | null;
}

export interface Offer {
  statement: string;
  question: Question;
  chosen: string;
}

export interface Progress {
  text: string;
  fraction?: number;
}

/** Parts of the page, sent as each is ready. */
export interface Update {
  progress?: Progress;
  /** The partitions' files in order, then the ground truth's. */
  files?: FileView[];
  table?: Preview;
  noise?: Offer | null;
  /** There is one run and nothing to compare it with. */
  alone?: true;
  runs?: Runs;
  headline?: Headline;
  contexts?: Context[];
  differences?: Differences;
  measures?: Score[];
  matrix?: Matrix;
  snippet?: string;
}

export type Subject = { kind: "run"; run: number } | { kind: "runs" } | { kind: "matrix"; measure: string };

export interface Tasks {
  analyse(job: Job, narrow: boolean): void;
  inspect(job: Job, run: number, narrow: boolean): void;
  pairwise(job: Job, measure: string): void;
  items(job: Job, run: number, cluster: string, gtClass: string): { ids: string[]; total: number };
  write(job: Job, subject: Subject, format: Format): string;
}

export interface Failure {
  statement: string;
  details?: ErrorDetails;
  question?: Question | null;
}

export interface Request {
  task: keyof Tasks;
  args: unknown[];
}

export type Reply =
  { catalogue: Catalogue } | { update: Update } | { result: unknown } | { failure: Failure };
