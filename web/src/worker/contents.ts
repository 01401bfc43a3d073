// The bytes of a job's files. A worker reads the parts that it needs, unless its browser lets it read none.

import { refusal } from "../lib/errors.ts";
import type { Seekable } from "../lib/index.ts";
import { type Contents, filesOf, type Job, WANTS_CONTENTS } from "../protocol.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/** WebKit's workers cannot, on a page opened from disk. */
function canReadBlobs(): boolean {
  try {
    return bytesOf(new Blob(["?"])).length === 1;
  } catch {
    return false;
  }
}

/** What the page read for one job. */
let given: { id: number; contents: Contents } | undefined;

export function receiveContents({ id }: Job, contents: Contents): void {
  given = { id, contents };
}

function seekable(file: File): Seekable {
  // A folder passes for a file until it is read whole.
  const read = (offset: number, length: number) =>
    bytesOf(length === file.size ? file : file.slice(offset, offset + length));
  return { size: file.size, read };
}

export function contentsOf(job: Job): (Seekable | ArrayBuffer)[] {
  if (canReadBlobs()) return filesOf(job).map(seekable);
  if (given?.id !== job.id) throw WANTS_CONTENTS;
  if ("refusal" in given.contents) throw refusal("limit", given.contents.refusal);
  return given.contents.contents;
}
