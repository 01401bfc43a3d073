import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { PAGE } from "../browsers.ts";
import { PartscoreError } from "../dist/lib/index.js";

export const ROOT = new URL("../../", import.meta.url).pathname;
export const KARATE_ARI = 0.5905528950805399;
export const karate = (name) => `${ROOT}examples/karate/${name}.csv`;

export const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
export const lines = (header, count, line) =>
  [header, ...Array.from({ length: count }, (_, at) => line(at))].join("\n");

/** Writes files in the test's own folder, and returns the folder. */
export function folderWith(...files) {
  const folder = test.info().outputPath("files");
  mkdirSync(folder, { recursive: true });
  for (const { name, buffer } of files) writeFileSync(`${folder}/${name}`, buffer);
  return folder;
}

/** The value of a Python expression after `code` has run with the native package. */
export function python(code, expression, cwd = ROOT) {
  const program = `import json, partscore as ps\n${code}\nprint(json.dumps(${expression}))`;
  const output = execFileSync("python", ["-c", program], { cwd, encoding: "utf8" });
  return JSON.parse(output.trim().split("\n").at(-1));
}

export function refusal(work) {
  try {
    work();
  } catch (error) {
    expect(error).toBeInstanceOf(PartscoreError);
    return error;
  }
  throw new Error("Nothing was refused.");
}

class App {
  constructor(page) {
    this.page = page;
    this.notice = page.locator(".notice");
  }

  partition(...files) {
    return this.page.getByLabel("Partition", { exact: true }).setInputFiles(files);
  }

  gt(given) {
    return this.page.getByLabel("Ground truth", { exact: true }).setInputFiles(given);
  }

  async give(partition, gt) {
    await this.gt(gt);
    await this.partition(partition);
  }

  async addMore(...files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click("Add more")]);
    await chooser.setFiles(files);
  }

  async drop(selector, ...files) {
    const dataTransfer = await this.page.evaluateHandle(
      (given) => {
        const transfer = new DataTransfer();
        for (const [name, text] of given) transfer.items.add(new File([text], name));
        return transfer;
      },
      files.map(({ name, buffer }) => [name, String(buffer)]),
    );
    await this.page.dispatchEvent(selector, "drop", { dataTransfer });
  }

  /** Opens a side's preview and columns. */
  async open(side) {
    await this.idle();
    for (const closed of await this.page.locator(`#${side} details:not([open]) summary`).all())
      await closed.click();
  }

  async mark(roles) {
    for (const [column, role] of Object.entries(roles)) {
      await this.page.getByLabel(`Use of ${column}`, { exact: true }).selectOption(role);
    }
  }

  click(name, within = "body") {
    return this.page.locator(within).getByRole("button", { name }).first().click();
  }

  async type(opener, text, action, within = "body") {
    await this.click(opener, within);
    await this.page.locator("textarea").fill(text);
    await this.click(action, "dialog");
  }

  idle() {
    return expect(this.page.locator("#progress")).toBeHidden({ timeout: 150_000 });
  }

  async values(selector) {
    await this.idle();
    const entries = await this.page
      .locator(selector)
      .evaluateAll((all) => all.map(({ dataset }) => [dataset.measure, dataset.value]));
    return entries.map(([measure, value]) => [measure, JSON.parse(value)]);
  }

  /** Every measure of the run on show, once all work is done. */
  async scores() {
    return Object.fromEntries(await this.values("#measures [data-measure]"));
  }

  async save(name, within) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name, within)]);
    return readFileSync(await download.path(), "utf8");
  }

  /** Runs the page's Python code beside these files. */
  async runSnippet(expression, ...files) {
    await this.idle();
    return python(await this.page.getByLabel("Python code").textContent(), expression, folderWith(...files));
  }
}

/** Opens the page from disk. Every test also fails on a request, an uncaught error or a policy violation. */
export const test = base.extend({
  app: async ({ page, context }, use) => {
    const faults = [];
    context.on("request", (request) => {
      if (request.url() !== PAGE && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(PAGE);
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});
