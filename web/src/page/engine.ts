// The page's side of the worker, which does one task at a time.

import { WANTS_READERS } from "../formats/messages.ts";
import {
  type Catalogue,
  type Job,
  type Outcome,
  type Progress,
  type Reply,
  type Request,
  WANTS_CONTENTS,
} from "../protocol.ts";
import { contentsOf } from "./contents.ts";
import { packedReaders } from "./readers.ts";

declare const WORKER_SOURCE: string;

interface Listener {
  /** The worker has started, or started again. */
  ready(catalogue: Catalogue): void;
  progress(progress: Progress): void;
  finished(outcome: Outcome): void;
  broken(statement: string): void;
}

type Message = Reply | typeof WANTS_READERS | typeof WANTS_CONTENTS;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Engine {
  readonly #listener: Listener;
  #worker: Worker;
  #isReady = false;
  #job?: Job;

  constructor(listener: Listener) {
    this.#listener = listener;
    this.#worker = this.#start();
  }

  get isReady(): boolean {
    return this.#isReady;
  }

  send(request: Request): void {
    [this.#job] = request.args;
    this.#worker.postMessage(request);
  }

  /** Nothing more is heard from the task under way, because wasm is stopped by ending its worker. */
  restart(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#isReady = false;
    this.#worker = this.#start();
  }

  #start(): Worker {
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }: MessageEvent<Message>) => this.#receive(worker, data);
    worker.onerror = ({ message }) =>
      this.#listener.broken(`partscore needs a current browser with WebAssembly. ${message ?? ""}`);
    return worker;
  }

  async #receive(worker: Worker, message: Message): Promise<void> {
    if (message === WANTS_READERS) worker.postMessage(await packedReaders());
    else if (message === WANTS_CONTENTS) {
      const given = await contentsOf(this.#job as Job);
      worker.postMessage(given, "contents" in given ? given.contents : []);
    } else if ("progress" in message) this.#listener.progress(message.progress);
    else if ("catalogue" in message) {
      this.#isReady = true;
      this.#listener.ready(message.catalogue);
    } else this.#listener.finished(message);
  }
}
