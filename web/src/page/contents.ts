// Reads files for a worker that cannot: WebKit's, on a page that was opened from disk.

import { type Contents, filesOf, type Job } from "../protocol.ts";

const MOST_BYTES = 2 ** 30;

export async function contentsOf(job: Job): Promise<Contents> {
  const files = filesOf(job);
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    return {
      refusal:
        "On a page opened from disk, this browser can only read files whole, and these hold more than 1 GB. " +
        "Open the page from a web server, or in Chrome or Firefox.",
    };
  }
  const contents = [];
  for (const file of files) {
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content)
      return { refusal: `${file.name} cannot be opened. It may be a folder, or have been moved or changed.` };
    contents.push(content);
  }
  return { contents };
}
