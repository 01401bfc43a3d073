// Where the two sides differ: the pictures, the findings and their items.

import { expect } from "@playwright/test";
import { file, lines, python, test } from "./support.ts";

const labels = (name, count, label) =>
  file(
    name,
    lines("id,label", count, (at) => `n${at},${label(at)}`),
  );
const cell = (page, tip) => page.locator(`.heatmap [data-cluster][data-tip*="${tip}"]`);

/** The classes shrink from the first to the last. The last is split, and the two before it are merged. */
function withSmallFaults(app, count) {
  const classes = Array.from({ length: count }, (_, at) => Array(10 + count - at).fill(at)).flat();
  const cluster = (at) =>
    classes[at] === count - 1 ? `half${at % 2}` : classes[at] >= count - 3 ? "both" : `c${classes[at]}`;
  return app.give(
    labels("run.csv", classes.length, cluster),
    labels("truth.csv", classes.length, (at) => `type${classes[at]}`),
  );
}

test("a phone shows the worst findings, and reaches any group", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await withSmallFaults(app, 60);
  await expect(cell(page, "both")).toHaveCount(2);
  await expect(cell(page, "half")).toHaveCount(2);
  await expect(cell(page, "type40")).toHaveCount(0);
  await page.getByLabel("Find a cluster or class").fill("TYPE40");
  await app.click("Class type40");
  await expect(cell(page, "type40")).toHaveCount(1);
  await expect(page.locator(".items li")).toHaveCount(30);
});

test("a finding lists its items and saves them", async ({ app, page }) => {
  await withSmallFaults(app, 10);
  await app.click(/^merge/i, ".findings");
  await expect(page.locator(".items li")).toHaveCount(25);
  await expect(page.locator(".items h4").first()).toContainText("type8");
  const rows = (await app.save("Save CSV", ".items")).trim().split(/\r?\n/);
  expect([rows.length, rows[1]]).toEqual([26, "n132,both,type8"]);
  await cell(page, "half0").click();
  await expect(page.locator(".items li")).toHaveCount(6);
  expect(await app.save("Save CSV", ".items")).toMatch(/^id\r?\nn144\r?\nn146/);
});

test("labels that start alike read differently", async ({ app, page }) => {
  const stem = "k__Bacteria;p__Firmicutes;c__Bacilli;o__Lactobacillales;f__Streptococcaceae;g__";
  const names = [
    `${stem}Streptococcus`,
    `${stem}Lactococcus`,
    ...["memory", "naive", "regulatory"].map((kind) => `CD4-positive ${kind} alpha-beta T cell`),
  ];
  const quoted = (at) => `"${names[at % 5]}"`;
  await app.give(
    labels("run.csv", 50, (at) => Math.min((at % 5) >> 1, 1)),
    labels("truth.csv", 50, quoted),
  );
  await app.idle();
  const answer = app.notice.getByRole("button", { name: "The whole text is one label" });
  if (await answer.isVisible()) await answer.click();
  await expect(page.locator('.heatmap [data-side="gt"]')).toHaveCount(5);
  expect(new Set(await page.locator('.heatmap [data-side="gt"]').allTextContents()).size).toBe(5);
  await expect(cell(page, "Lactococcus")).toHaveCount(1);
  await expect(page.locator(".findings")).toContainText("Lactococcus");
});

test("items with no ids go by rows from 1, and weighted rows are called rows", async ({ app, page }) => {
  await app.give(file("run.csv", "cluster\np\np\nq\nq"), file("truth.csv", "type,size\nx,5\nx,7\ny,1\ny,2"));
  await app.open("gt");
  await app.mark({ size: "weight" });
  await cell(page, "12 items").click();
  await expect(page.locator(".items li")).toHaveText(["row 1", "row 2"]);
  await expect(page.locator(".items")).toContainText(
    "2 rows, each of which counts as many items as its weight",
  );
});

test("right-to-left labels leave the numbers beside them alone", async ({ app, page }) => {
  const names = ["שלום", "سلام", "a\u200fb"];
  await app.give(
    labels("run.csv", 30, (at) => (at < 29 ? 0 : 1)),
    labels("truth.csv", 30, (at) => names[at % 3]),
  );
  await app.idle();
  const text = await page.locator(".findings").textContent();
  expect(text).toMatch(/\u2068"?שלום"?\u2069/);
  expect(await page.locator("#results").textContent()).not.toContain("\u200f");
});

test("arrow keys follow the heat map's grid", async ({ app, page }) => {
  await app.type("Type a contingency table", "9 2 1\n2 8 1\n1 1 7", "Score");
  await page.locator('.heatmap [data-at="0 0"]').focus();
  for (const [key, place] of [
    ["Down", "1 0"],
    ["Right", "1 1"],
    ["Right", "1 2"],
    ["Right", "1 2"],
    ["Up", "0 2"],
  ]) {
    await page.keyboard.press(`Arrow${key}`);
    await expect(page.locator(`.heatmap [data-at="${place}"]`)).toBeFocused();
  }
});

test("pictures are drawn again for a new width, and saved in plain colours", async ({ app, page }) => {
  await app.click("Resolution sweep");
  await app.idle();
  const widest = () =>
    page
      .locator(".drawing svg")
      .evaluateAll((all) => Math.max(...all.map((one) => one.viewBox.baseVal.width)));
  expect(await widest()).toBeGreaterThan(500);
  await page.setViewportSize({ width: 360, height: 700 });
  await expect.poll(widest).toBeLessThan(330);
  for (const part of ["#runs", ".heatmap", ".flow"])
    expect(await app.save("Save SVG", part)).not.toContain("var(");
});

test("the annotation is Python's", async ({ app }) => {
  const [found, truth] = [
    { a: 1, b: 1, c: 1, d: 2, e: 3 },
    { a: "x", b: "x", c: "y", d: "y" },
  ];
  await app.give(file("run.json", JSON.stringify(found)), file("truth.json", JSON.stringify(truth)));
  await app.click("Leave them out", ".notice");
  const expected = python(
    `a, b = ${JSON.stringify([found, truth])}`,
    'list(dict(ps.compare(a, gt=b, unmatched="drop").annotate()).items())',
  );
  const rows = (await app.save("CSV", '[aria-label="Annotation"]')).trim().split(/\r?\n/);
  expect(rows).toEqual(["id,annotation", ...expected.map((row) => row.join())]);
});
