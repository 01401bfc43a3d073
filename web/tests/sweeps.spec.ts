// Pairs, hierarchies and sweeps, in the package and on the page.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import * as ps from "../dist/lib/index.js";
import { file, folderWith, lines, python, refusal, test } from "./support.ts";

const RECORDS = 400;
const entity = (at) => Math.floor(Math.sqrt(30 * at));
const truth = Array.from({ length: RECORDS }, (_, at) => entity(at));
const pairs = truth.flatMap((_, at) => [1, 2].map((step) => [at, (at + step) % RECORDS]));
const scores = pairs.map(([a, b], at) => (((at * 7919) % 601) + (truth[a] === truth[b] ? 400 : 0)) / 1000);
const predictions = file(
  "predictions.csv",
  lines(
    "match_probability,unique_id_l,unique_id_r",
    pairs.length,
    (at) => `${scores[at]},r${pairs[at].join(",r")}`,
  ),
);
const people = file(
  "people.csv",
  lines("id,entity", RECORDS, (at) => `r${at},${truth[at]}`),
);
const fromFiles = (expression) =>
  python(
    's = ps.sweep(ps.Hierarchy.from_file("predictions.csv"), gt=ps.read("people.csv"))',
    expression,
    folderWith(predictions, people),
  );

test("a sweep has native Python's bits", () => {
  const hierarchy = ps.Hierarchy.fromPairs(pairs, Float64Array.from(scores));
  const some = truth.map((label) => (label % 3 === 0 ? label : null));
  for (const [gt, sample] of [
    [truth, null],
    [some, "by_size"],
  ]) {
    const native = python(
      `pairs, scores, gt, sample = json.loads('${JSON.stringify([pairs, scores, gt, sample])}')
s = ps.sweep(ps.Hierarchy.from_pairs(pairs, scores), gt=gt, sample=sample, measures="all")`,
      "[s.to_csv(), s.thresholds, s['f1'], s.best().row, s.curve().svg, s.notes]",
    );
    const found = ps.sweep(hierarchy, { gt, sample, measures: "all" });
    const columns = [found.export("csv"), found.thresholds, [...found.scores.f1]];
    expect([...columns, found.best().row, found.curve(), found.notes()]).toEqual(native);
    expect(found.scores.ari === null).toBe(sample !== null);
  }
});

test("a cut is the partition of the pairs that reach its threshold", () => {
  const hierarchy = ps.Hierarchy.fromPairs(pairs, scores);
  const best = ps.sweep(hierarchy, { gt: truth }).best("f1");
  const linked = pairs.filter((_, at) => scores[at] >= best.threshold);
  const matches = ps.fromPairs(linked, { items: truth.keys() });
  expect([best.comparison.f1, ps.f1(matches, truth)]).toEqual([best.scores.f1, best.scores.f1]);
  expect(ps.ari(hierarchy.cut(best.threshold), matches)).toBe(1);
  expect(ps.ari(hierarchy.cut({ clusters: best.clusters }), matches)).toBe(1);
});

test("a linkage keeps its ids, and bad input is refused", () => {
  const rows = [
    [0, 2, 0.5, 2],
    [1, 3, 2, 3],
  ];
  const hierarchy = ps.Hierarchy.fromLinkage(rows, { ids: ["a", "b", "c"] });
  expect([hierarchy.cut(1).ids, [...hierarchy.cut(1).labels]]).toEqual([
    ["a", "b", "c"],
    [0, 1, 0],
  ]);
  expect(ps.sweep(hierarchy, { gt: { c: 1, b: 2, a: 1 } }).best().threshold).toBe(0.5);
  for (const [call, words] of [
    [() => ps.Hierarchy.fromLinkage(rows.slice(1)), "not a linkage"],
    [() => ps.Hierarchy.fromLinkage(rows, { ids: ["a"] }), "needs one id"],
    [() => ps.Hierarchy.fromPairs([[1, 2]], [null]), "NaN or missing"],
    [() => ps.Hierarchy.fromPairs([[1, 2]], ["0.5"]), "must be numbers"],
    [() => ps.Hierarchy.fromPairs(["ab"], [1]), "two ids"],
    [() => ps.fromPairs([[1, null]]), "missing"],
    [() => ps.fromPairs([[1, 2]], { item: [3] }), "one option"],
    [() => ps.ari(ps.fromPairs([["a", "b"]]), { a: 1, b: 1, c: 2 }), "ARI and NMI depend on them"],
    [() => hierarchy.cut({ clusters: 1.5 }), "whole number"],
    [() => hierarchy.cut(Number.NaN), "cannot be NaN"],
    [() => ps.sweep(rows, { gt: truth }), "needs a Hierarchy"],
  ]) {
    expect(refusal(call).message).toContain(words);
  }
});

test("files of scored pairs are swept, and give no other score without a threshold", () => {
  const [run, gt] = [predictions, people].map(({ name, buffer }) => ({ name, content: String(buffer) }));
  const study = ps.readFiles([run], { gt });
  expect(study.sweep().export("csv")).toBe(fromFiles("s.to_csv()"));
  const alone = () => ps.ari(ps.fromFile(run.content), truth);
  for (const call of [() => study.compare(), () => study.compareMany(), () => study.pairwise(), alone]) {
    expect(refusal(call).question.option).toBe("threshold");
  }
  const { threshold, scores } = study.sweep().best();
  expect(ps.readFiles([run], { gt, threshold }).compare().ari).toBe(scores.ari);
});

test("the page shows the curve, and the cut that is chosen on it", async ({ app, page }) => {
  await app.give(predictions, people);
  expect(await app.scores()).toEqual(fromFiles('s.best().comparison.scores("all")'));
  expect(await app.runSnippet("result.to_csv()", predictions, people)).toBe(
    await app.save("CSV", "#exports"),
  );
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const point = page.locator("#sweep [data-cut]").nth(3);
  const row = await point.getAttribute("data-cut");
  await point.click();
  expect(await app.scores()).toEqual(fromFiles(`s.at(${row}).comparison.scores("all")`));
  await expect(page.locator(".findings li").first()).toContainText(
    fromFiles(`s.at(${row}).comparison.explain().findings[0].text`),
  );

  await page.getByRole("slider", { name: "Cut" }).press("End");
  await expect(page.locator("#sweep output")).toHaveText("400 clusters, with nothing merged");
  expect((await app.scores()).pair_recall).toBe(0);
});

test("the page takes a threshold in place of the curve", async ({ app, page }) => {
  await app.partition(predictions);
  await expect(app.notice).toContainText("Now add the ground truth");
  await app.gt(people);
  await app.idle();
  await page.locator("#partition summary").click();
  await page.getByLabel("Threshold", { exact: true }).fill("0.75");
  await page.keyboard.press("Enter");
  await expect(page.locator("#sweep")).toBeEmpty();
  const { ari } = await app.scores();
  expect(ari).toBe(ps.ari(ps.Hierarchy.fromPairs(pairs, scores).cut(0.75), truth));
  expect(await app.runSnippet("result.ari", predictions, people)).toBe(ari);
});

test("the page asks what plain pairs are, and about the records in none", async ({ app }) => {
  await app.give(file("matches.csv", "id1,id2\nr0,r1\nr1,r2\nr5,r6\n"), people);
  await app.click("two records of one set", ".notice");
  await expect(app.notice).toContainText("ARI and NMI depend on them");
  await app.click("a cluster of its own", ".notice");
  expect((await app.scores()).pair_precision).toBeLessThan(1);
});
