// What the page and its worker say to each other. The worker does all reading, scoring and rounding.

import type {
  Catalogue,
  Context,
  Differences,
  Gap,
  Headline,
  ItemList,
  MatrixView,
  NamedGroup,
  Outline,
  RunsView,
  ShownScore,
  SweepView,
  Versus,
} from "./generated/page.ts";
import type { Answer, ErrorDetails, Format, Preview, Question, Reading, Side } from "./lib/index.ts";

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

/** The partitions' files in order, then the ground truth's. */
export function filesOf({ partitions, gt }: Job): File[] {
  return gt ? [...partitions, gt] : partitions;
}

/** A worker that can read no file asks the page for the bytes of its job's files. */
export const WANTS_CONTENTS = "wants contents";

export type Contents = { contents: ArrayBuffer[] } | { refusal: string };

/** A file that could not be read has a preview and no reading. */
export interface FileView {
  preview?: Preview;
  reading?: Reading;
}

export interface Progress {
  text: string;
  fraction?: number;
}

/** Input that is refused has previews and a failure, and no outline. */
export interface Read extends Partial<Outline> {
  files: FileView[];
  table?: Preview;
  /** The first file's columns that are named as a ground truth is. */
  truths: string[];
  failure?: Failure;
}

/** A cluster or a class, by its place in the table. */
export interface Focus {
  side: Side;
  index: number;
}

/** A cell or a ribbon, by its picture's data attributes. */
export interface Cell {
  cluster: string;
  gtClass: string;
  title: string;
}

export type Subject =
  | { kind: "run"; run: number }
  | { kind: "runs"; order: number[]; measure?: string; run: number }
  | { kind: "sweep"; run: number }
  | { kind: "matrix"; measure: string };

/** Each gives the same result whenever it has the same arguments. A `run` may also be a group or a cut. */
export interface Tasks {
  read(job: Job): Read;
  snippet(job: Job, measure?: string): string;
  runs(job: Job): RunsView;
  curve(job: Job, order: number[], run: number, width: number): string;
  versus(job: Job, a: number, b: number, measure: string): Versus;
  lead(job: Job, measure: string, leader: number, gaps: [rival: number, gap: Gap][]): string;
  flowOfRuns(job: Job, width: number): string;
  sweep(job: Job, width: number): SweepView;
  headline(job: Job, run: number): Headline;
  contexts(job: Job, run: number): Context[];
  measures(job: Job, run: number, all: boolean): ShownScore[];
  differences(job: Job, run: number): Differences;
  picture(job: Job, run: number, kind: "heatmap" | "flow", width: number, focus?: Focus): string;
  groups(job: Job, run: number, query: string): NamedGroup[];
  items(job: Job, run: number, chosen: Focus | Cell): ItemList;
  matrix(job: Job, measure: string | undefined, width: number): MatrixView;
  write(job: Job, subject: Subject, format: Format): string;
  writeItems(job: Job, run: number, chosen: Focus | Cell): string;
  writeAnnotation(job: Job, run: number): string;
  writePicture(job: Job, markup: string): string;
}

export interface Failure {
  statement: string;
  details?: ErrorDetails;
  question?: Question | null;
}

export interface Request {
  task: keyof Tasks;
  args: [job: Job, ...rest: unknown[]];
}

export type Outcome = { result: unknown } | { failure: Failure };

export type Reply = { catalogue: Catalogue } | { progress: Progress } | Outcome;
