// Where the tests and the benchmark find the browsers and the page.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const PAGE = new URL("dist/index.html", import.meta.url).href;

function browser(variable: string, programs: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  const path = process.env[variable] || onPath.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`Install ${programs[0]}, or set ${variable} to the browser's path.`);
  return path;
}

export const chromiumOptions = () => ({
  executablePath: browser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
});
export const firefoxPath = () => browser("FIREFOX", ["firefox-esr", "firefox"]);
