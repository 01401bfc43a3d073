// Clusters that overlap, in the package and on the page.

import { expect } from "@playwright/test";
import * as ps from "../dist/lib/index.js";
import { file, python, refusal, test } from "./support.ts";

const found = [
  [0, 1, 2, 3, 4],
  [4, 5, 6, 7],
  [8, 9],
];
const truth = [
  [0, 1, 2, 3, 4],
  [3, 4, 5, 6, 7, 8, 9, 10],
];
const native = () =>
  python(
    `found, truth = map(ps.from_clusters, ${JSON.stringify([found, truth])})`,
    'ps.compare(found, gt=truth, overlap="keep", unmatched="unassigned").scores("all")',
  );

test("the package asks, scores each form, and refuses what has no meaning", () => {
  const gt = ps.fromClusters(truth);
  const { answers } = refusal(() => ps.compare(ps.fromClusters(found), { gt })).question;
  const options = { gt, ...answers[0].options, unmatched: "unassigned" };
  const labelsOf = (item) => found.flatMap((cluster, at) => (cluster.includes(item) ? at : []));
  const byItem = new Map(Array.from({ length: 11 }, (_, item) => [item, labelsOf(item)]));
  const expected = native();
  for (const form of [found.map((cluster) => new Set(cluster)), byItem, Object.fromEntries(byItem)]) {
    expect(ps.compare(form, options).scores("all")).toEqual(expected);
  }
  const result = ps.compare(byItem, options);
  expect(result.classes().map(({ outcome }) => outcome)).toEqual(["split", "exact"]);
  expect(result.memberships({ onlyWrong: true })).toEqual({ id: [3, 10], clusters: [1, 0], classes: [2, 1] });
  expect(result.cellItems(0, 1).ids).toEqual([3, 4]);
  for (const method of ["table", "matching", "itemScores", "entropies", "chance", "flow"]) {
    expect(refusal(() => result[method]()).message).toContain("covers");
  }
  expect(ps.pairwise([byItem, gt], undefined, { overlap: "keep" }).matrix[0][1]).toBe(expected.onmi);
});

test("the page asks about an overlap, and its code gives the same scores", async ({ app, page }) => {
  const lines = (clusters) => clusters.map((cluster) => cluster.join(" ")).join("\n");
  const files = [file("found.txt", lines(found)), file("truth.txt", lines(truth))];
  await app.give(...files);
  await app.click("score them as covers", ".notice");
  await app.click("Keep them, in no cluster", ".notice");
  const expected = native();
  expect(await app.scores()).toEqual(expected);
  await expect(page.locator(".card h3").first()).toHaveText("Overlapping NMI");
  await expect(page.locator("#measures h3").first()).toHaveText(/cover|overlap/i);
  await expect(page.locator('#measures [data-value="null"]:visible')).toHaveCount(0);
  await expect(page.locator("#choices")).toContainText("Overlap");
  expect(await app.runSnippet('result.scores("all")', ...files)).toEqual(expected);
  await page.locator('[data-cluster="0"][data-class="1"]').click();
  await expect(page.locator(".items li")).toHaveText(["3", "4"]);
});

test("the overlapping example shows what its lesson says", async ({ app, page }) => {
  await app.click("Overlapping circles");
  await app.idle();
  const kinds = await page.locator(".findings .kind").allTextContents();
  expect(kinds.filter((kind) => kind !== "recovered")).toEqual(["split", "merged", "missed"]);
});
