// The shared corpus gives native Python's bits in the page, and in the package under Node and Chromium.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { file, folderWith, ROOT, test } from "./support.ts";

const PACKAGE = new URL("../dist/lib/index.js", import.meta.url);
let cases: unknown[];

/** Lays the blocks of a case along a diagonal. */
function labelsOf({ blocks, partition = [], gt = [] }) {
  let [top, left] = [0, 0];
  for (const { table, repeat } of blocks ?? []) {
    for (let copy = 0; copy < repeat; copy++, top += table.length, left += table[0].length) {
      for (const [row, counts] of table.entries()) {
        for (const [column, count] of counts.entries()) {
          for (let item = 0; item < count; item++) {
            partition.push(top + row);
            gt.push(left + column);
          }
        }
      }
    }
  }
  return { partition, gt };
}

function scoreAll(ps, inputs) {
  return inputs.map(({ matrix, partition, gt, n }) => {
    if (matrix) return ps.compareTable(matrix).scores("all");
    if (!n) return ps.compare(partition, { gt }).scores("all");
    const cover = (clusters) => ps.fromClusters(clusters, { items: Array(n).keys() });
    return ps.compare(cover(partition), { gt: cover(gt), overlap: "keep" }).scores("all");
  });
}

test.beforeAll(() => {
  const path = `${folderWith()}/reference.json`;
  execFileSync("python", [`${ROOT}tests/reference.py`, path]);
  cases = JSON.parse(readFileSync(path, "utf8"));
});

test("the corpus has the shapes that break 32-bit arithmetic", () => {
  const shapes = cases.filter((one) => one.blocks).map(labelsOf);
  const distinct = (labels) => new Set(labels).size;
  expect(shapes.some(({ partition, gt }) => Math.min(distinct(partition), distinct(gt)) >= 70_000)).toBe(
    true,
  );
  expect(shapes.some(({ partition }) => partition.filter((label) => label === 0).length >= 70_000)).toBe(
    true,
  );
});

test("the package in Node", async () => {
  const inputs = cases.map((one) => (one.matrix || one.n ? one : labelsOf(one)));
  expect(scoreAll(await import(PACKAGE.href), inputs)).toEqual(cases.map(({ scores }) => scores));
});

test("the package in Chromium", async ({ page }) => {
  const scores = await page.evaluate(
    async ([source, corpus, ...functions]) => {
      const ps = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      const [labelsOf, scoreAll] = functions.map((code) => new Function(`return ${code}`)());
      return scoreAll(
        ps,
        JSON.parse(corpus).map((one) => (one.matrix || one.n ? one : labelsOf(one))),
      );
    },
    [readFileSync(PACKAGE, "utf8"), JSON.stringify(cases), String(labelsOf), String(scoreAll)],
  );
  expect(scores).toEqual(cases.map((one) => one.scores));
});

test("the page, from files", async ({ app }) => {
  test.slow();
  const table = (name, labels) =>
    file(name, `id,label\n${labels.map((label, id) => `i${id},${label}`).join("\n")}`);
  for (const one of cases.filter(({ matrix, n }) => !matrix && !n)) {
    const { partition, gt } = labelsOf(one);
    await app.give(table("run.csv", partition), table("truth.csv", gt));
    expect(await app.scores(), one.name).toEqual(one.scores);
    await app.click("Start again");
  }
});

test("the page, from typed tables of billions of items", async ({ app }) => {
  const largest = cases.filter(({ name }) => name.endsWith("10^10"));
  expect(largest.length).toBeGreaterThan(5);
  for (const { name, matrix, scores } of largest) {
    await app.type("Type a contingency table", matrix.map((row) => row.join(" ")).join("\n"), "Score");
    expect(await app.scores(), name).toEqual(scores);
  }
});
