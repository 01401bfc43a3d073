// Saying what each column is, and keeping that and the user's input through every other step.

import { expect } from "@playwright/test";
import { file, lines, python, test } from "./support.ts";

const RUNS = { SC3: (at) => at % 4, CIDR: (at) => at % 8, Seurat: (at) => at % 2 };
const cells = file(
  "cells.csv",
  lines("barcode,nCount_RNA,SC3,CIDR,Seurat,cell_type,size", 80, (at) =>
    [
      `c${at}`,
      900 + (at % 50),
      ...Object.values(RUNS).map((run) => run(at)),
      "BTMD"[at % 4],
      1 + (at % 3),
    ].join(),
  ),
);
const pair = (name, k) =>
  file(
    name,
    lines("id,cluster", 24, (at) => `n${at},${at % k}`),
  );
const wide = (name, ...ks) =>
  file(
    name,
    lines(`id,${name[0]}x,${name[0]}other`, 24, (at) => `n${at},${ks.map((k) => at % k)}`),
  );
const names = (page, side) => page.locator(`#${side} .name`);

test("a table's cell types are offered as its truth, and its counts are no run", async ({ app, page }) => {
  await app.partition(cells);
  await expect(app.notice.getByRole("button").first()).toContainText("cell_type");
  await app.click("cell_type", ".notice");
  await app.click("Each of these", ".notice");
  await expect(page.locator("#runs tbody th")).toHaveText([/^SC3/, /^CIDR/, /^Seurat/]);
  await app.click("CIDR", "#runs");
  expect(await app.scores()).toMatchObject({ homogeneity: 1, pair_precision: 1 });
  await app.open("partition");
  await app.mark({ SC3: "ignored" });
  await expect(page.locator("#runs tbody th")).toHaveCount(2);
  await app.click("Mark these as runs");
  await expect(page.locator("#runs tbody th")).toHaveText([/^SC3/, /^CIDR/, /^Seurat/]);
});

test("every column is marked in one list, and no mark is a dead end", async ({ app, page }) => {
  await app.partition(cells);
  await app.open("partition");
  await app.mark({ cell_type: "truth", CIDR: "run", size: "weight" });
  const weighted =
    "ps.compare([i % 8 for i in range(80)], gt=[i % 4 for i in range(80)], weights=[1 + i % 3 for i in range(80)]).ari";
  expect((await app.scores()).ari).toBe(python("", weighted));
  await expect(page.getByLabel("Use of barcode")).toHaveValue("id");
  await page.getByLabel("Layout").selectOption("table");
  await page.getByLabel("First row").selectOption("yes");
  expect((await app.scores()).ari).toBe(python("", weighted));

  await app.mark({ cell_type: "ignored" });
  await expect(app.notice).toContainText("Is one of these columns the ground truth?");
  await expect(page.getByLabel("Use of size")).toHaveValue("ignored");
  await app.mark({ CIDR: "truth", SC3: "run" });
  expect((await app.scores()).completeness).toBe(1);
});

test("any of 400 columns can be marked, and marks made in a rush all count", async ({ app, page }) => {
  const runs = Array.from({ length: 400 }, (_, run) => `run${run}`);
  await app.partition(
    file(
      "wide.csv",
      lines(`id,${runs},truth`, 60, (at) => `n${at},${runs.map((_, run) => at % (2 + (run % 9)))},${at % 3}`),
    ),
  );
  await app.open("partition");
  await page.getByLabel("Find columns").fill("truth");
  await app.mark({ truth: "truth" });
  await page.getByLabel("Find columns").fill("run39");
  await app.click("Mark these as runs");
  await expect(page.locator("#runs tbody tr")).toHaveCount(11);
  // All in one turn, so that the worker has answered none of them.
  await page.locator('[data-column^="run39"]').evaluateAll((controls) => {
    for (const control of controls.slice(0, 8)) {
      control.value = "ignored";
      control.dispatchEvent(new Event("change"));
    }
  });
  await expect(page.locator("#runs tbody th")).toHaveText([/^run397/, /^run398/, /^run399/]);
});

test("swapping sides and adding or removing a file keep the chosen columns", async ({ app, page }) => {
  await app.give(wide("a.csv", 2, 8), wide("b.csv", 3, 4));
  for (const column of ["aother", "bother"]) {
    await app.idle();
    await app.click(column, ".notice");
  }
  const { pair_precision, pair_recall } = await app.scores();
  expect([pair_precision, pair_recall < 1]).toEqual([1, true]);
  await app.click("Swap sides");
  expect(await app.scores()).toMatchObject({ pair_precision: pair_recall, pair_recall: 1 });
  await app.click("Swap sides");
  await app.addMore({ ...wide("a.csv", 2, 4), name: "again.csv" });
  await expect(page.locator("#runs tbody th")).toHaveText([/^a.csv/, /^again.csv/]);
  await app.click("Use as ground truth", "#partition li:last-child");
  await expect(page.locator("#runs tbody th")).toHaveText([/^a.csv/, /^b.csv/]);
  await app.click("Remove b.csv");
  expect(await app.scores()).toMatchObject({ pair_precision, pair_recall });
});

test("no drop replaces the partition unless it is made there", async ({ app, page }) => {
  await app.partition(pair("run.csv", 2));
  await app.drop(".notice", pair("truth.csv", 4));
  await expect(names(page, "gt")).toHaveText("truth.csv");
  await app.drop("#gt", pair("one.csv", 3), pair("two.csv", 2));
  await expect(names(page, "gt")).toHaveText("truth.csv");
  await app.click("two.csv", ".notice");
  expect((await app.scores()).ari).toBe(1);
  await app.drop("#headline", pair("more.csv", 6));
  await expect(names(page, "partition")).toHaveText(["run.csv", "more.csv"]);
});

test("a double click removes one file, which can be brought back", async ({ app, page }) => {
  await app.partition(pair("a.csv", 2), pair("b.csv", 3), pair("c.csv", 4));
  await app.idle();
  await page.getByRole("button", { name: "Remove a.csv" }).dblclick();
  await expect(names(page, "partition")).toHaveText(["b.csv", "c.csv"]);
  await app.click("Undo");
  await expect(names(page, "partition")).toHaveText(["a.csv", "b.csv", "c.csv"]);
});

test("cells come through the clipboard, can be edited, and outlive the examples", async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.gt(file("truth.csv", "id,type\na,x\nb,x\nc,y\nd,y"));
  await page.evaluate(() => navigator.clipboard.writeText("id\tcluster\r\na\t1\r\nb\t1\r\nc\t2\r\nd\t3\r\n"));
  await app.click("Paste", "#partition");
  await page.keyboard.press("ControlOrMeta+V");
  await app.click("Use these labels");
  expect((await app.scores()).pair_recall).toBe(0.5);
  await app.click("Edit", "#partition");
  const area = page.locator("textarea");
  await area.fill((await area.inputValue()).replace("d\t3", "d\t2"));
  await app.click("Use these labels");
  expect((await app.scores()).ari).toBe(1);
  for (const step of ["Karate club", "Over-clustering", "Undo"]) await app.click(step);
  await expect(names(page, "partition")).toHaveText("pasted.txt");
  expect((await app.scores()).ari).toBe(1);
});

test("on a phone, a question is on the screen", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await app.partition(cells);
  await expect(app.notice.getByRole("heading")).toBeInViewport({ ratio: 1 });
  await expect(app.notice.getByRole("button").first()).toBeInViewport({ ratio: 1 });
});
