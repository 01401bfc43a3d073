// Builds the JS package in dist/lib and the page, dist/index.html.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";

const profile = process.env.PROFILE ?? "release";
const target = "wasm32-unknown-unknown";

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: "inherit" });
}

/** The page unpacks this at its start, so it has a small build of its own: without what it never calls, and less inlined. */
const SMALL = [
  "--no-default-features",
  ...Object.entries({ core: '"s"', io: '"s"', render: '"z"', study: '"z"', wasm: '"s"' }).flatMap(
    ([name, level]) => ["--config", `profile.${profile}.package.partscore-${name}.opt-level=${level}`],
  ),
];

/** The readers of binary and XML files are mostly libraries, which are small and fast enough so. */
const READERS = ["--config", `profile.${profile}.opt-level="s"`];

/** Compiles a crate, and returns its module as packed text. */
function compileWasm(crate: string, settings: string[]): string {
  const name = crate.replaceAll("-", "_");
  const wasm = `generated/${name}_bg.wasm`;
  // wasm-bindgen and wasm-opt read the features from a section that full stripping would remove.
  const keepFeatures = `profile.${profile}.strip="debuginfo"`;
  const cargo = ["build", "--quiet", "--locked", "--package", crate, "--config", keepFeatures];
  run("cargo", ...cargo, ...settings, "--profile", profile, "--target", target);
  const bindgen = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
  run("wasm-bindgen", ...bindgen, "--out-dir", "generated", `../target/${target}/${profile}/${name}.wasm`);
  if (profile === "release") {
    run("node", "node_modules/binaryen/bin/wasm-opt", "-O2", "--strip-debug", wasm, "-o", wasm);
  }
  // xz is a quarter smaller than gzip here, and gzip on the way to the browser undoes what base64 adds.
  const xz =
    "import lzma, sys; sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), check=lzma.CHECK_CRC32))";
  return execFileSync("python", ["-c", xz], { input: readFileSync(wasm), maxBuffer: 1e8 }).toString("base64");
}

function writePacked(name: string, packed: string): void {
  writeFileSync(`generated/${name}.ts`, `export const packed: string = "${packed}";\n`);
}

const UNUSED_ARE_ABSENT: BuildOptions = { logOverride: { "import-is-undefined": "silent" } };

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const settings = { bundle: true, minify: true, format: "esm", target: "es2022", ...options } as const;
  const { outputFiles } = await build({ ...settings, entryPoints: [entry], write: false });
  return outputFiles.map((file) => file.text).join("");
}

async function buildPackage(): Promise<void> {
  writeFileSync("dist/lib/index.js", await bundle("src/lib/index.ts", { minify: false }));
  writeFileSync("dist/lib/formats.js", await bundle("src/formats/index.ts", { minify: false }));
  writeFileSync("dist/lib/formats.d.ts", "export {};\n");
  run("node", "node_modules/typescript/bin/tsc", "--project", "src/lib");
  cpSync("generated/types/src", "dist/lib/types", { recursive: true });
  cpSync("../LICENSE", "dist/lib/LICENSE");
}

async function buildPage(readers: string): Promise<void> {
  // A page opened from disk may start only a classic worker, which has no top-level await.
  const worker = `(async()=>{"use strict";${await bundle("src/worker/main.ts", UNUSED_ARE_ABSENT)}})().catch(reportError)`;
  const script = await bundle("src/page/main.ts", { define: { WORKER_SOURCE: JSON.stringify(worker) } });
  const style = await bundle("src/page/styles/index.css");
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    "connect-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const page = readFileSync("src/page/index.html", "utf8")
    .replace("<!-- policy -->", `<meta http-equiv="Content-Security-Policy" content="${policy}">`)
    .replace("<!-- version -->", JSON.parse(readFileSync("package.json", "utf8")).version)
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script type="module" async>${script}</script>`)
    .replace(
      /<\/body>\s*<\/html>\s*$/,
      (end) => `<script type="text/plain" id="readers">${readers}</script>${end}`,
    );
  writeFileSync("dist/index.html", page);
}

process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/lib", { recursive: true });
const readers = compileWasm("partscore-formats-wasm", READERS);
writePacked("packed_formats", readers);
writePacked("packed", compileWasm("partscore-wasm", SMALL));
await buildPage(readers);
writePacked("packed", compileWasm("partscore-wasm", []));
await buildPackage();
