// Takes one request at a time. The page stops a task by ending this worker.

import * as wasm from "../../generated/partscore_wasm.js";
import { installReaders } from "../formats/install.ts";
import { provideReaders } from "../formats/link.ts";
import { type PackedReaders, WANTS_READERS } from "../formats/messages.ts";
import { PartscoreError } from "../lib/index.ts";
import type { Failure, Reply, Request } from "../protocol.ts";
import { tasksTelling } from "./tasks.ts";

const reply = (message: Reply) => postMessage(message);
const tasks = tasksTelling((update) => reply({ update }));

function failureOf(error: unknown): Failure {
  if (!(error instanceof PartscoreError)) return { statement: `This is a fault in partscore: ${error}` };
  return { statement: error.statement, details: error.details, question: error.question };
}

/** The request that met a file which needs the readers. It starts again once they are there. */
let waiting: Request | undefined;
provideReaders(() => {
  throw WANTS_READERS;
});

function perform(request: Request): void {
  try {
    reply({ result: Reflect.apply(tasks[request.task], tasks, request.args) });
  } catch (error) {
    waiting = error === WANTS_READERS ? request : undefined;
    if (waiting) postMessage(WANTS_READERS);
    else reply({ failure: failureOf(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request | PackedReaders>) => {
  if ("task" in data) return perform(data);
  installReaders(data.packed).then(
    () => waiting && perform(waiting),
    (error) => reply({ failure: failureOf(error) }),
  );
});

reply({ catalogue: wasm.catalogue() });
