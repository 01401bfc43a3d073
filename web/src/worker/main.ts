// Takes one request at a time. The page stops a task by ending this worker.

import * as wasm from "../../generated/partscore_wasm.js";
import { installReaders } from "../formats/install.ts";
import { provideReaders } from "../formats/link.ts";
import { type PackedReaders, WANTS_READERS } from "../formats/messages.ts";
import { type Contents, type Reply, type Request, WANTS_CONTENTS } from "../protocol.ts";
import { receiveContents } from "./contents.ts";
import { failureOf } from "./failure.ts";
import { tasksTelling } from "./tasks.ts";

const reply = (message: Reply) => postMessage(message);
const tasks = tasksTelling((progress) => reply({ progress }));

/** The request that needs the readers, or its files' bytes, from the page. It starts again once they are there. */
let waiting: Request | undefined;
provideReaders(() => {
  throw WANTS_READERS;
});

function perform(request: Request): void {
  try {
    reply({ result: Reflect.apply(tasks[request.task], tasks, request.args) });
  } catch (error) {
    waiting = error === WANTS_READERS || error === WANTS_CONTENTS ? request : undefined;
    if (waiting) postMessage(error);
    else reply({ failure: failureOf(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request | PackedReaders | Contents>) => {
  if ("task" in data) perform(data);
  else if ("packed" in data) {
    installReaders(data.packed).then(
      () => waiting && perform(waiting),
      (error) => reply({ failure: failureOf(error) }),
    );
  } else if (waiting) {
    receiveContents(waiting.args[0], data);
    perform(waiting);
  }
});

reply({ catalogue: wasm.catalogue() });
