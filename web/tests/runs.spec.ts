// Many runs: their order, the tests between them, their matrix and flow, and work that is under way.

import { expect } from "@playwright/test";
import { file, lines, python, test } from "./support.ts";

const ITEMS = 600;
const labelled = (run) => Array.from({ length: ITEMS }, (_, at) => run(at));
const table = (runs) =>
  file(
    "runs.csv",
    lines(`id,${Object.keys(runs)}`, ITEMS, (at) => `n${at},${Object.values(runs).map((run) => run(at))}`),
  );
const truth = file(
  "truth.csv",
  lines("id,type,size", ITEMS, (at) => `n${at},${at % 6},${1 + (at % 4)}`),
);
/** The truth, with the items from `from` up to `to` in the wrong cluster. */
const wrong = (from, to) => (at) =>
  at >= from && at < to ? (at + 1 + (Math.floor(at / 6) % 5)) % 6 : at % 6;
// By ARI "0.1" leads, and by AMI "0.2", which splits half of the classes.
const RESOLUTIONS = {
  0.1: wrong(0, 35),
  0.2: (at) => (at % 6 < 3 ? at % 12 : at % 6),
  0.05: (at) => at % 2,
  0.5: (at) => (at % 60) - 1,
  0.15: wrong(0, 200),
};

async function rank(app, runs) {
  await app.give(table(runs), truth);
  await app.click("Each of these", ".notice");
  await app.idle();
}

const rows = (page) => page.locator("#runs tbody th button");
const column = (csv, at) =>
  csv
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(",")[at]);

/** Holds back the worker's tasks of this name, so that one is surely under way. Returns how to let them go. */
async function holding(page, task) {
  await page.evaluate((name) => {
    const { postMessage } = Worker.prototype;
    const held = [];
    Worker.prototype.postMessage = function (...message) {
      if (message[0].task === name) held.push([this, message]);
      else postMessage.apply(this, message);
    };
    window.release = () => {
      Worker.prototype.postMessage = postMessage;
      for (const [worker, message] of held) postMessage.apply(worker, message);
    };
  }, task);
  return () => page.evaluate(() => window.release());
}

test("the badge, the chart and the exports follow the sort, which takes numbers by value", async ({
  app,
  page,
}) => {
  await rank(app, RESOLUTIONS);
  await expect(page.locator("#runs th:has(.badge)")).toHaveText("0.1highest ARI");
  await app.click("AMI", "#runs thead");
  await expect(page.locator("#runs th:has(.badge)")).toHaveText("0.2highest AMI");
  await expect(page.locator("#runs .about")).toContainText("best by AMI");
  expect(column(await app.save("CSV", '[aria-label="All runs"]'), 0)).toEqual(
    await rows(page).allTextContents(),
  );
  await app.click("Run", "#runs thead");
  const ascending = ["0.05", "0.1", "0.15", "0.2", "0.5"];
  await expect(rows(page)).toHaveText(ascending);
  await app.click("Run", "#runs thead");
  await app.idle();
  const tips = await page
    .locator(".chart [data-run]")
    .evaluateAll((all) => all.map(({ dataset }) => dataset.tip.split("\n")[0]));
  expect(tips).toEqual(ascending.toReversed());
});

test("the leader is tested against each run, and any two can be compared", async ({ app, page }) => {
  const runs = { top: wrong(0, 60), twin: wrong(0, 60), near: wrong(100, 164), nested: wrong(0, 120) };
  await rank(app, runs);
  const p = (other) =>
    python(
      `a, b, gt = ${JSON.stringify([runs.top, runs[other], (at) => at % 6].map(labelled))}`,
      "ps.difference(a, b, gt=gt).p_value",
    );
  expect([p("near") > 0.1, p("nested") < 1e-4]).toEqual([true, true]);
  await expect(page.locator("#runs .badge")).toHaveCount(2);
  await expect(page.locator("#runs td.test")).toHaveText([
    "",
    /^tied/,
    `too close, p = ${p("near").toFixed(2)}`,
    `behind, p = ${p("nested").toFixed(5)}`,
  ]);
  await expect(page.locator("#runs .lead")).toContainText(
    /clearly beats 1 other run and does not clearly beat .*twin.* or .*near/,
  );
  await app.click("Compare any two runs");
  await page.getByLabel("Compare", { exact: true }).selectOption("nested");
  await expect(page.locator(".pair")).toContainText(/nested scores .* twin is better/);
});

test("a changed choice keeps the sort, the selected run and the matrix's measure", async ({ app, page }) => {
  await rank(app, RESOLUTIONS);
  for (const step of ["AMI", "0.15"]) await app.click(step, "#runs");
  await app.click("Compare every pair");
  await page.getByLabel("Measure").selectOption("nmi");
  await app.click("Leave them out", "#choices");
  await app.idle();
  await expect(page.locator("#runs [aria-sort]")).toHaveText("AMI");
  await expect(page.locator("#headline h2")).toHaveText("Selected run: 0.15");
  await expect(page.locator(".matrix h3")).toHaveText("NMI matrix");
});

test("a cancelled matrix leaves no cell under the new name, and can be run again", async ({ app, page }) => {
  await rank(app, RESOLUTIONS);
  await app.click("Compare every pair");
  await expect(page.locator(".matrix [data-row]").first()).toBeVisible();
  const release = await holding(page, "matrix");
  await page.getByLabel("Measure").selectOption("ami");
  await app.click("Cancel");
  await release();
  await app.click("0.15", "#runs");
  await app.idle();
  await expect(page.locator('.matrix [data-row], #exports [aria-label="Matrix"]')).toHaveCount(0);
  await app.click("Run it again");
  await expect(page.locator(".matrix [data-row]").first()).toHaveAttribute("data-tip", /AMI/);
  expect((await app.save("CSV", '[aria-label="Matrix"]')).split("\n")[0]).toMatch(/ami/i);

  await expect(page.locator("#matrix")).not.toContainText("weights");
  await app.open("gt");
  await app.mark({ size: "weight" });
  await expect(page.locator("#matrix")).toContainText("counts once");
});

test("an export and a matrix outlast a new selection, and an export a cancel", async ({ app, page }) => {
  await rank(app, RESOLUTIONS);
  let release = await holding(page, "write");
  await app.click("CSV", '[aria-label="All runs"]');
  await app.click("Compare every pair");
  await app.click("0.15", "#runs");
  await Promise.all([page.waitForEvent("download"), release()]);
  await expect(page.locator(".matrix [data-row]").first()).toBeVisible();
  await expect(page.locator("#headline h2")).toHaveText("Selected run: 0.15");

  await app.idle();
  release = await holding(page, "write");
  await app.click("JSON", '[aria-label="All runs"]');
  await app.click("Cancel");
  await release();
  expect(JSON.parse(await app.save("Run it again")).results).toHaveLength(5);
});

test("a matrix of close seeds has many shades, and its cells answer to keys and taps", async ({
  app,
  page,
}) => {
  const seeds = Object.fromEntries(
    Array.from({ length: 20 }, (_, seed) => [`seed${seed}`, wrong(seed * 20, seed * 20 + 2 + (seed % 7))]),
  );
  await app.partition(table(seeds));
  await app.click("None: compare the columns");
  const cells = page.locator(".matrix [data-row]");
  await expect(page.locator(".matrix")).toContainText("medoid");
  const shades = await cells.evaluateAll((all) =>
    all.map((cell) => getComputedStyle(cell.firstElementChild ?? cell).fillOpacity),
  );
  expect(new Set(shades).size).toBeGreaterThan(4);
  await page.locator('.matrix [data-at="0 1"]').focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".readout")).toHaveText(
    await page.locator('.matrix [data-at="2 1"]').getAttribute("data-tip"),
  );
  await page.locator('.matrix [data-at="5 3"]').click();
  await expect(page.locator(".readout")).toHaveText(
    await page.locator('.matrix [data-at="5 3"]').getAttribute("data-tip"),
  );
  await page.getByLabel("Measure").selectOption("vi");
  await expect(page.locator(".matrix")).toContainText(/lower is/i);
});

test("the flow of runs goes by rising resolution", async ({ app, page }) => {
  await rank(app, RESOLUTIONS);
  await app.click("Follow the clusters");
  await expect(page.locator("#succession [data-run]")).toHaveText([/^0.05/, /^0.1/, /^0.15/, /^0.2/, /^0.5/]);
});

// One test for each, since Chromium allows a page only ten downloads in a burst.
for (const subject of ["All runs", "Selected run"]) {
  test(`${subject}: exports hold intervals and chance under the measures' names`, async ({ app, page }) => {
    await rank(app, RESOLUTIONS);
    const [low] = (await page.locator(".card .interval dd").first().textContent()).split(" to ");
    const save = (format) => app.save(format, `[aria-label="${subject}"]`);
    expect(await save("CSV")).toContain("ari_low,ari_high,ari_chance");
    expect(JSON.parse(await save("JSON")).results[0].chance.nmi.shuffled).toBeGreaterThan(0);
    for (const format of ["Markdown", "LaTeX", "HTML report"]) {
      const text = await save(format);
      for (const part of ["Pair F1", low]) expect(text, format).toContain(part);
      expect(text, format).not.toMatch(/ari\\?_low|<script/);
    }
    expect(await save("HTML report")).toContain("<svg");
  });
}

test("runs whose long names differ in one place read differently", async ({ app, page }) => {
  const name = (k) => `pbmc_10k_v3_harmony_integrated_leiden_k${k}_seed_0_min_cluster_size_20_final.csv`;
  await app.gt(truth);
  await app.partition(...[10, 20, 30].map((k) => ({ ...table({ cluster: wrong(0, k) }), name: name(k) })));
  await expect(rows(page)).toHaveText([/10/, /k20|…20/, /30/]);
  expect(new Set(await rows(page).allTextContents()).size).toBe(3);
});

test("no line of the chart can hide another", async ({ app, page }) => {
  await rank(app, RESOLUTIONS);
  const patterns = await page
    .locator(".chart path")
    .evaluateAll((all) => all.map((path) => getComputedStyle(path).strokeDasharray));
  expect(new Set(patterns).size).toBeGreaterThanOrEqual(4);
});

test("the chart shades the run under the pointer", async ({ app, page }) => {
  await rank(app, RESOLUTIONS);
  const band = page.locator(".chart [data-run] rect").first();
  await band.hover();
  await expect(band).toHaveCSS("fill-opacity", "0.1");
});

test("a printed page has the scores, and no ways in or out", async ({ app, page }) => {
  await rank(app, RESOLUTIONS);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".cards")).toBeVisible();
  await expect(page.locator(":is(.drop, .starters, #exports):visible")).toHaveCount(0);
});
