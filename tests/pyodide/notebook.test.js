// Runs every cell of the example notebook in JupyterLite's Pyodide kernel, in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { root } from "./wheels.js";

// What the notebook's prose leans on: the karate club, both treatments of -1, and the best of the front.
const SHOWN = ["emscripten", "0.5511", "0.6019", "0.6476", "0.8504"];

async function serve(t, folder) {
  const command = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, "0"];
  const server = spawn("python", command, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [banner] = await once(server.stdout, "data");
  return `http://127.0.0.1:${/port (\d+)/.exec(banner)[1]}`;
}

async function runAllCells() {
  const notebook = window.jupyterapp.shell.currentWidget;
  await notebook.sessionContext.ready;
  await window.jupyterapp.commands.execute("notebook:run-all-cells");
  return notebook.context.model.toJSON().cells.filter((cell) => cell.cell_type === "code");
}

test("the example notebook runs in JupyterLite", { timeout: 300_000 }, async (t) => {
  const site = await serve(t, join(root, "target/jupyterlite"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${site}/lab/index.html?path=karate.ipynb`);
  await page.getByText("Python (Pyodide) | Idle").waitFor({ timeout: 120_000 });

  const cells = await page.evaluate(runAllCells);

  const outputs = cells.flatMap((cell) => cell.outputs);
  const problems = outputs.filter((output) => output.output_type === "error" || output.name === "stderr");
  assert.deepEqual(problems, []);
  assert.ok(cells.every((cell) => cell.execution_count > 0));
  const text = JSON.stringify(outputs);
  for (const shown of SHOWN) assert.ok(text.includes(shown), `no cell shows ${shown}`);
});
