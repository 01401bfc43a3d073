// All that the user has given and chosen. The view is drawn from this and the worker's results alone.

import type { Answer, Question, Reading, Side } from "../lib/index.ts";
import { type Cell, type Example, type Focus, filesOf, type Job, type Settings } from "../protocol.ts";
import {
  fileOptions,
  forFiles,
  isForBothSides,
  merged,
  only,
  promoted,
  sideOf,
  withFileOptions,
} from "./settings.ts";

/** A question that was answered, and the file that it was about if the answer is for that file alone. */
export interface Answered {
  /** The option that its answers are about. */
  topic: string;
  question: Question;
  file?: string;
}

export interface Sort {
  /** A measure's id, `place` for the name, `clusters` or `n`. */
  by: string;
  direction: 1 | -1;
}

/** How the results are looked at. Runs go by name, so that this outlasts a change of choices. */
export interface View {
  sort?: Sort;
  run?: string;
  /** Two runs to test against each other. */
  pair?: [string, string];
  cut?: number;
  /** The matrix, once it is asked for, and its measure once that is chosen. */
  matrix?: { measure?: string };
  hasFlow?: boolean;
  /** These three are about the table of the selected run. */
  focus?: Focus;
  cell?: Cell;
  query?: string;
}

interface Undo {
  text: string;
  before: Pick<State, "job" | "answered" | "view" | "example">;
}

const NOTHING = { partitions: [], gt: undefined, table: undefined, settings: {} };

export class State {
  job: Job = { id: 0, ...NOTHING };
  view: View = {};
  example?: Example;
  /** The questions that were answered, so that the answers can be changed. */
  answered = new Map<string, Answered>();
  /** The last step that took away something of the user's. */
  undo?: Undo;
  /** Files that were dropped together as the one ground truth. */
  candidates?: File[];
  /** The text of each file that exists only in this page. */
  readonly texts = new WeakMap<File, string>();

  get isEmpty(): boolean {
    return filesOf(this.job).length === 0 && this.job.table === undefined;
  }

  /** Whether there is one file of runs, and nothing to score it against. */
  get lacksGt(): boolean {
    const { partitions, gt, settings } = this.job;
    return partitions.length === 1 && !gt && !settings.gtColumn;
  }

  #change(changes: Partial<Job>): void {
    this.job = { ...this.job, ...changes, id: this.job.id + 1 };
    this.candidates = undefined;
    this.look({ focus: undefined, cell: undefined });
  }

  /** An example costs nothing to load again, so an earlier step stays the one to undo. */
  #remember(text: string): void {
    const { job, answered, view, example } = this;
    if (!example && !this.isEmpty)
      this.undo = { text, before: { job, answered: new Map(answered), view, example } };
  }

  #forget(): void {
    this.example = undefined;
    this.answered = new Map();
    this.view = {};
  }

  #startWith(given: Partial<Job>, loss: string): void {
    this.#remember(loss);
    this.#forget();
    this.#change({ ...NOTHING, ...given });
  }

  look(changes: View): void {
    const { run, cut, sort } = changes;
    const movesOn =
      run !== undefined || cut !== undefined || (sort !== undefined && this.view.run === undefined);
    this.view = { ...this.view, ...(movesOn && { focus: undefined, cell: undefined }), ...changes };
  }

  takeBack(): void {
    if (!this.undo) return;
    const { job, ...rest } = this.undo.before;
    this.#change({ ...NOTHING, ...job });
    Object.assign(this, rest, { undo: undefined });
  }

  fileOf(name: string, text: string): File {
    const file = new File([text], name);
    this.texts.set(file, text);
    return file;
  }

  clear(): void {
    this.#startWith({}, "Your input was cleared.");
  }

  setTable(table: string): void {
    this.#startWith({ table }, "The table took the place of your earlier input.");
  }

  setExample(example: Example): void {
    const [partition, gt] = [example.runs, example.gt].map(({ name, text }) => this.fileOf(name, text)) as [
      File,
      File,
    ];
    const settings = { column: "*", ...(example.overlaps && { overlap: "keep" }) };
    this.#startWith({ partitions: [partition], gt, settings }, "The example took the place of your input.");
    this.example = example;
  }

  /** A choice made for one file never carries over to another. */
  #setFiles(side: Side, files: File[]): void {
    const otherStays = side === "gt" || this.job.gt !== undefined;
    const isKept = (name: string, value: unknown) =>
      otherStays && name !== "by" && !isForBothSides(name, value) && sideOf(name) !== side;
    this.#forget();
    this.#change({
      ...(side === "gt" ? { gt: files[0] } : { partitions: files }),
      settings: only(this.job.settings, isKept),
    });
  }

  /** New files replace those on their side, and an example or a typed table on both. */
  bring(side: Side, files: File[]): void {
    const [first, ...more] = side === "gt" ? [this.job.gt] : this.job.partitions;
    if (this.example || this.job.table !== undefined)
      this.#startWith({}, "The files took the place of your table.");
    else if (first)
      this.#remember(
        more.length > 0 ? "The partition's files were replaced." : `${first.name} was replaced.`,
      );
    this.#setFiles(side, files);
  }

  /** The chosen columns stay. What was answered for the files together is asked afresh. */
  add(files: File[]): void {
    const partitions = [...this.job.partitions, ...files];
    this.example = undefined;
    this.answered = new Map(
      [...this.answered].filter(([, { topic, file }]) => file || !isForBothSides(topic, "")),
    );
    this.#change({
      partitions,
      settings: only(forFiles(this.job, partitions), (...setting) => !isForBothSides(...setting)),
    });
  }

  remove(file: File): void {
    const partitions = this.job.partitions.filter((other) => other !== file);
    this.#remember(`${file.name} was removed.`);
    if (file === this.job.gt) this.#setFiles("gt", []);
    else if (partitions.length === 0) this.#setFiles("partition", []);
    else {
      this.answered = new Map([...this.answered].filter(([, answered]) => answered.file !== file.name));
      this.#change({ partitions, settings: forFiles(this.job, partitions) });
    }
  }

  /** It is still the same file, so every choice stays. */
  edit(file: File, text: string): void {
    const edited = this.fileOf(file.name, text);
    const { partitions, gt } = this.job;
    this.example = undefined;
    this.#change(
      file === gt ? { gt: edited } : { partitions: partitions.map((one) => (one === file ? edited : one)) },
    );
  }

  promote(file: File, readingOf: (file: File) => Reading | undefined): void {
    if (this.job.settings.weightColumn)
      this.#remember("The weights were a column of the former ground truth, and no longer apply.");
    this.example = undefined;
    this.answered = new Map();
    this.#change(promoted(this.job, file, readingOf));
  }

  set(changes: Settings): void {
    this.#change({ settings: merged(this.job.settings, changes) });
  }

  /** Takes one answer in place of the question's others. Answers about other files stay. */
  choose({ answers }: Question, { options }: Answer): void {
    const undone = answers.flatMap((other) => Object.keys(other.options).map((name) => [name, undefined]));
    const offered = new Set(answers.flatMap((other) => fileOptions(other.options)));
    const kept = fileOptions(this.job.settings).filter((one) => !offered.has(one));
    const settings = { ...this.job.settings, ...Object.fromEntries(undone), ...options };
    this.#change({ settings: withFileOptions(settings, [...kept, ...fileOptions(options)]) });
  }

  /** A first answer to a question. `input` is the file that raised it. */
  answer(question: Question, chosen: Answer, input?: string | null): void {
    const file = chosen.options.fileOption === undefined ? undefined : (input ?? undefined);
    // A sample can leave the same question open for other items, and both answers stay in sight.
    const topic = ["sample", "overlap"].find((name) => name in chosen.options) ?? question.option;
    this.answered.set(`${topic} ${file ?? ""}`, { topic, question, file });
    // It leaves the other answers' options alone, since one of those may have been chosen already.
    this.choose({ ...question, answers: [chosen] }, chosen);
  }
}
