// Takes one request at a time. The page stops a task by ending this worker.

import * as wasm from "../../generated/partscore_wasm.js";
import { PartscoreError } from "../lib/index.ts";
import type { Failure, Reply, Request } from "../protocol.ts";
import { tasksTelling } from "./tasks.ts";

const reply = (message: Reply) => postMessage(message);
const tasks = tasksTelling((update) => reply({ update }));

function failureOf(error: unknown): Failure {
  if (!(error instanceof PartscoreError)) return { statement: `This is a fault in partscore: ${error}` };
  return { statement: error.statement, details: error.details, question: error.question };
}

addEventListener("message", ({ data: { task, args } }: MessageEvent<Request>) => {
  try {
    reply({ result: Reflect.apply(tasks[task], tasks, args) });
  } catch (error) {
    reply({ failure: failureOf(error) });
  }
});

reply({ catalogue: wasm.catalogue() });
