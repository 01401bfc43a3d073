// The page's side of the worker.

import { WANTS_READERS } from "../formats/messages.ts";
import type { Catalogue, Failure, Reply, Request, Tasks, Update } from "../protocol.ts";
import { packedReaders } from "./readers.ts";

declare const WORKER_SOURCE: string;

interface Listener {
  update(update: Update): void;
  failed(failure: Failure): void;
  busy(isBusy: boolean): void;
}

type Pending = Request & { done(result: unknown): void };

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Engine {
  readonly catalogue: Promise<Catalogue>;
  readonly #listener: Listener;
  #announce: (catalogue: Catalogue) => void = () => {};
  #worker: Worker;
  #isReady = false;
  /** The first is under way, once the worker is ready. */
  #queue: Pending[] = [];

  constructor(listener: Listener) {
    this.#listener = listener;
    this.catalogue = new Promise((resolve) => {
      this.#announce = resolve;
    });
    this.#worker = this.#start();
  }

  /** Queues a task. `done` is called only if it succeeds before it is stopped. */
  run<Name extends keyof Tasks>(
    task: Name,
    args: Parameters<Tasks[Name]>,
    done: (result: ReturnType<Tasks[Name]>) => void = () => {},
  ): void {
    this.#queue.push({ task, args, done: done as Pending["done"] });
    if (this.#queue.length === 1) this.#sendNext();
  }

  /** Drops all work. Nothing more is heard from it, because wasm is stopped by ending its worker. */
  stop(): void {
    if (this.#isReady && this.#queue.length > 0) this.#restart();
    this.#queue = [];
    this.#listener.busy(false);
  }

  #start(): Worker {
    const worker = new Worker(workerUrl);
    worker.onmessage = async ({ data }: MessageEvent<Reply | typeof WANTS_READERS>) => {
      if (data === WANTS_READERS) worker.postMessage(await packedReaders());
      else this.#receive(data);
    };
    worker.onerror = ({ message }) => {
      this.stop();
      this.#listener.failed({
        statement: `partscore needs a current browser with WebAssembly. ${message ?? ""}`,
      });
    };
    return worker;
  }

  #restart(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#isReady = false;
    this.#worker = this.#start();
  }

  #sendNext(): void {
    const [next] = this.#queue;
    this.#listener.busy(next !== undefined);
    if (next && this.#isReady)
      this.#worker.postMessage({ task: next.task, args: next.args } satisfies Request);
  }

  #receive(reply: Reply): void {
    if ("update" in reply) {
      this.#listener.update(reply.update);
    } else if ("catalogue" in reply) {
      this.#isReady = true;
      this.#announce(reply.catalogue);
      this.#sendNext();
    } else {
      const finished = this.#queue.shift();
      this.#sendNext();
      if ("failure" in reply) this.#listener.failed(reply.failure);
      else finished?.done(reply.result);
    }
  }
}
