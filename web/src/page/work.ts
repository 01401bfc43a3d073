// Gets from the worker whatever the view needs, and remembers it. Work that is still needed is never dropped.

import type { Catalogue, Failure, Job, Outcome, Progress, Request, Tasks } from "../protocol.ts";
import { Engine } from "./engine.ts";

/** A task that is no longer needed gets this long to finish, since stopping it means reading the files again. */
const GRACE_MS = 300;
/** Beyond this many results, those that are not on show are forgotten. */
const MOST_KEPT = 500;

export type Call<Name extends keyof Tasks> = [task: Name, ...args: Parameters<Tasks[Name]>];

/** The tasks that give the text of a file. */
export type Writing = keyof Tasks & `write${string}`;

/** The result of a task, or undefined until it has one. Tasks are done in the order asked for. */
export type Need = <Name extends keyof Tasks>(...call: Call<Name>) => ReturnType<Tasks[Name]> | undefined;

interface Task extends Request {
  key: string;
}

/** Work that is done once for its effect, even if the input changes meanwhile. */
interface Errand extends Task {
  done(result: string): void;
}

export interface Status {
  isBusy: boolean;
  isStopped: boolean;
  failure?: Failure;
}

function taskOf(task: keyof Tasks, args: unknown[]): Task {
  const [job, ...rest] = args as Request["args"];
  return { task, args: [job, ...rest], key: JSON.stringify([job.id, task, rest]) };
}

export class Work {
  catalogue?: Catalogue;
  readonly #engine: Engine;
  readonly #changed: () => void;
  readonly #outcomes = new Map<string, Outcome>();
  readonly #stopped = new Set<string>();
  #job?: Job;
  #errands: Errand[] = [];
  #errandFailure?: Failure;
  #broken?: Failure;
  /** What is needed and has no outcome yet. */
  #waiting: Task[] = [];
  #running?: Task;
  #overdue?: ReturnType<typeof setTimeout>;

  constructor(changed: () => void, progress: (progress: Progress) => void) {
    this.#changed = changed;
    this.#engine = new Engine({
      progress,
      ready: (catalogue) => {
        this.catalogue ??= catalogue;
        changed();
      },
      finished: (outcome) => this.#finish(outcome),
      broken: (statement) => {
        this.#broken = { statement };
        changed();
      },
    });
  }

  /** Lets `gather` ask for all that the view shows of `job`, and starts on the first that is missing. */
  supply<Shown>(job: Job, gather: (need: Need) => Shown): [Shown, Status] {
    if (job !== this.#job) this.#turnTo(job);
    const needed: Task[] = [];
    const shown = gather((name, ...args) => {
      const task = taskOf(name, args);
      const outcome = this.#outcomes.get(task.key);
      needed.push(task);
      return (outcome && "result" in outcome ? outcome.result : undefined) as never;
    });
    if (this.#outcomes.size > MOST_KEPT) this.#keepOnly(needed);
    const missing = [...this.#errands, ...needed.filter(({ key }) => !this.#outcomes.has(key))];
    this.#waiting = this.#broken ? [] : missing.filter(({ key }) => !this.#stopped.has(key));
    this.#proceed();
    const outcomes = needed.flatMap(({ key }) => this.#outcomes.get(key) ?? []);
    const failure = this.#broken ?? this.#errandFailure ?? outcomes.find((one) => "failure" in one)?.failure;
    return [
      shown,
      { isBusy: this.#waiting.length > 0, isStopped: missing.length > this.#waiting.length, failure },
    ];
  }

  order<Name extends Writing>(done: (text: string) => void, ...[name, ...args]: Call<Name>): void {
    const task = taskOf(name, args);
    this.#errandFailure = undefined;
    this.#stopped.delete(task.key);
    if (!this.#errands.some(({ key }) => key === task.key)) this.#errands.push({ ...task, done });
    this.#changed();
  }

  /** What was waiting stays undone until `resume`. What is asked for later is done. */
  cancel(): void {
    for (const { key } of this.#waiting) this.#stopped.add(key);
    this.#abandon();
    this.#changed();
  }

  resume(): void {
    this.#stopped.clear();
    this.#changed();
  }

  #turnTo(job: Job): void {
    this.#job = job;
    this.#errands = this.#errands.filter(({ key }) => !this.#stopped.has(key));
    this.#errandFailure = undefined;
    this.#stopped.clear();
    this.#outcomes.clear();
  }

  #keepOnly(needed: Task[]): void {
    const keys = new Set(needed.map(({ key }) => key));
    for (const key of this.#outcomes.keys()) if (!keys.has(key)) this.#outcomes.delete(key);
  }

  #proceed(): void {
    const [next] = this.#waiting;
    if (!this.#running && next && this.#engine.isReady) {
      this.#running = next;
      this.#engine.send({ task: next.task, args: next.args });
    }
    if (!this.#running || this.#waiting.some(({ key }) => key === this.#running?.key)) this.#reprieve();
    else this.#overdue ??= setTimeout(() => this.#abandon(), GRACE_MS);
  }

  #reprieve(): void {
    clearTimeout(this.#overdue);
    this.#overdue = undefined;
  }

  #abandon(): void {
    if (this.#running) this.#engine.restart();
    this.#running = undefined;
    this.#reprieve();
  }

  #finish(outcome: Outcome): void {
    const key = this.#running?.key ?? "";
    const errand = this.#errands.find((one) => one.key === key);
    this.#running = undefined;
    this.#errands = this.#errands.filter((one) => one !== errand);
    if (!errand) this.#outcomes.set(key, outcome);
    else if ("failure" in outcome) this.#errandFailure = outcome.failure;
    else errand.done(String(outcome.result));
    this.#changed();
  }
}
