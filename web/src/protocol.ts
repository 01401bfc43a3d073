// What the page and its worker say to each other. The worker does all reading, scoring and rounding.

import type {
  Catalogue,
  Context,
  Differences,
  Headline,
  MatrixView,
  NoiseOffer,
  RunsView,
  ShownScore,
  SweepView,
} from "./generated/page.ts";
import type { Answer, ErrorDetails, Format, Preview, Question, Reading } from "./lib/index.ts";

export type * from "./generated/page.ts";

/** Options by their names in the JS package. */
export type Settings = Partial<Answer["options"]>;

/** Everything that the user has given. Any change makes a job with a new id. */
export interface Job {
  id: number;
  partitions: File[];
  gt?: File;
  /** A typed contingency table, in place of files. */
  table?: string;
  settings: Settings;
}

/** A file that could not be read has a preview and no reading. */
export interface FileView {
  preview?: Preview;
  reading?: Reading;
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
  noise?: NoiseOffer | null;
  /** There is one run and nothing to compare it with. */
  alone?: true;
  runs?: RunsView;
  /** The runs of scored pairs are their cuts. */
  sweep?: SweepView;
  headline?: Headline;
  contexts?: Context[];
  differences?: Differences;
  measures?: ShownScore[];
  matrix?: MatrixView;
  snippet?: string;
}

export type Subject = { kind: "run"; run: number } | { kind: "runs" } | { kind: "sweep" } | { kind: "matrix"; measure: string };

export interface Tasks {
  analyse(job: Job, narrow: boolean): void;
  inspect(job: Job, run: number, narrow: boolean): void;
  pairwise(job: Job, measure?: string): void;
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
