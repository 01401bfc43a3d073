// What the user has given and chosen.

import type { Answer, Question, Side } from "../lib/index.ts";
import type { Example, Job, Settings } from "../protocol.ts";

/** Whether a setting was chosen for this very pair of files, as matching by row order is. */
function isForBothSides(name: string, value: unknown): boolean {
  return (
    value === "none" ||
    /^(unmatched|idOffset|missing|sample|overlap|by|noise.*|case|repeatedRows|encoding)$/.test(name)
  );
}

/** The options that are for one file alone, each as `FILE:OPTION=VALUE`. */
export function fileOptions({ fileOption }: Settings): string[] {
  return [fileOption ?? []].flat().map(String);
}

/** A question that was answered, and the file that it was about if the answer is for that file alone. */
export interface Answered {
  /** The option that its answers are about. */
  topic: string;
  question: Question;
  file?: string;
}

export class State {
  job: Job = { id: 0, partitions: [], settings: {} };
  example?: Example;
  /** The questions that were answered, so that the answers can be changed. */
  answered = new Map<string, Answered>();
  /** Files that exist only in this page. */
  readonly unsaved = new WeakSet<File>();

  get isEmpty(): boolean {
    return this.job.partitions.length === 0 && !this.job.gt && this.job.table === undefined;
  }

  #change(changes: Partial<Job>): void {
    this.job = { ...this.job, ...changes, id: this.job.id + 1 };
  }

  fileOf(name: string, text: string): File {
    const file = new File([text], name);
    this.unsaved.add(file);
    return file;
  }

  clear(): void {
    this.example = undefined;
    this.answered.clear();
    this.#change({ partitions: [], gt: undefined, table: undefined, settings: {} });
  }

  /** A choice made for one file never carries over to another. */
  setFiles(side: Side, files: File[]): void {
    const sideOf = (name: string) => (name.startsWith("gt") || name === "weightColumn" ? "gt" : "partition");
    const otherStays = side === "gt" || this.job.gt !== undefined;
    const kept = Object.entries(this.job.settings).filter(
      ([name, value]) => otherStays && !isForBothSides(name, value) && sideOf(name) !== side,
    );
    this.example = undefined;
    this.answered.clear();
    this.#change({
      ...(side === "gt" ? { gt: files[0] } : { partitions: files }),
      settings: Object.fromEntries(kept),
    });
  }

  /** The user's own files take the place of an example or a typed table, on both sides. */
  bring(side: Side, files: File[]): void {
    if (this.example || this.job.table !== undefined) this.clear();
    this.setFiles(side, files);
  }

  /** Makes one of the partitions the ground truth. An earlier ground truth takes its place. */
  promote(at: number): void {
    const { partitions, gt } = this.job;
    this.setFiles("gt", partitions.slice(at, at + 1));
    this.setFiles(
      "partition",
      partitions.flatMap((file, other) => (other === at ? (gt ?? []) : file)),
    );
  }

  setTable(table: string): void {
    this.clear();
    this.#change({ table });
  }

  setExample(example: Example): void {
    const { runs, gt } = example;
    this.clear();
    this.example = example;
    const [partition, truth] = [this.fileOf(runs.name, runs.text), this.fileOf(gt.name, gt.text)];
    this.#change({
      partitions: [partition],
      gt: truth,
      settings: { column: "*", ...(example.overlaps && { overlap: "keep" }) },
    });
  }

  /** A setting for all the files takes the place of any for one of them. */
  set(settings: Settings): void {
    const marks = Object.keys(settings).map((name) => `:${name.replace(/[A-Z]/g, "_$&").toLowerCase()}=`);
    const kept = fileOptions(this.job.settings).filter((one) => !marks.some((mark) => one.includes(mark)));
    this.#setAll(settings, kept);
  }

  /** Takes one answer in place of the question's others. Answers about other files stay. */
  choose({ answers }: Question, { options }: Answer): void {
    const undone = answers.flatMap((other) => Object.keys(other.options).map((name) => [name, undefined]));
    const offered = new Set(answers.flatMap((other) => fileOptions(other.options)));
    const kept = fileOptions(this.job.settings).filter((one) => !offered.has(one));
    this.#setAll({ ...Object.fromEntries(undone), ...options }, [...kept, ...fileOptions(options)]);
  }

  #setAll(settings: Settings, forOneFile: string[]): void {
    const fileOption = forOneFile.length > 0 ? forOneFile : undefined;
    this.#change({ settings: { ...this.job.settings, ...settings, fileOption } });
  }
}
