// Where the tests and the benchmark find the browsers and the page.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const PAGE = new URL("dist/index.html", import.meta.url).href;

function program(variable: string, programs: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = programs.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] || onPath.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`Install ${programs[0]}, or set ${variable} to its path.`);
  return path;
}

export const chromiumOptions = () => ({
  executablePath: program("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
});
export const firefoxPath = () => program("FIREFOX", ["firefox-esr", "firefox"]);
export const webkitDriverPath = () => program("WEBKIT_DRIVER", ["WebKitWebDriver"]);
export const xvfbPath = () => program("XVFB", ["Xvfb"]);
