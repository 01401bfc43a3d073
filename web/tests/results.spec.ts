// The examples, the views of one run and of many, and the exports.

import { expect } from "@playwright/test";
import { file, KARATE_ARI, lines, test } from "./support.ts";

const seeds = [2, 3, 4].map((k) =>
  file(
    `k${k}.csv`,
    lines("id,cluster", 24, (at) => `n${at},${Math.floor((at * k) / 24)}`),
  ),
);
const column = async (app, measure) =>
  (await app.values(`#runs [data-measure="${measure}"]`)).map(([, value]) => value);

test("each example shows what it says", async ({ app, page }) => {
  await app.click("Karate club");
  expect((await app.scores()).ari).toBe(KARATE_ARI);
  await app.click("Over-clustering");
  await expect(page.locator(".lean")).toContainText("over-clustering");
  await app.click("Under-clustering");
  await expect(page.locator(".lean")).toContainText("under-clustering");
  await expect(page.locator(".findings li").first()).toContainText("merges");
  await app.click("Random labels");
  const nmi = await column(app, "nmi");
  expect(nmi).toEqual(nmi.toSorted((a, b) => a - b));
  expect(nmi.at(-1)).toBeGreaterThan(0.4);
  expect(
    Math.max(...[...(await column(app, "ari")), ...(await column(app, "ami"))].map(Math.abs)),
  ).toBeLessThan(0.02);
  await app.click("Resolution sweep");
  await expect(page.locator("#runs tr:has(.badge)")).toContainText("k=6");

  await app.partition(seeds[0]);
  await expect(app.notice).toContainText("Now add the ground truth");
});

test("a cell shows its count on hover and its items on a click or a key", async ({ app, page }) => {
  await app.give(seeds[1], seeds[0]);
  const cells = page.locator(".picture").first().locator("[data-cluster]");
  await cells.first().hover();
  await expect(page.locator("#tooltip")).toContainText("8 items");
  await page.locator('[data-cluster="1"][data-class="1"]').first().click();
  await expect(page.locator(".items li")).toHaveText(["n12", "n13", "n14", "n15"]);
  await cells.first().focus();
  await page.keyboard.press("Enter");
  await expect(page.locator(".items li")).toHaveCount(8);
});

test("many runs can be sorted, selected and compared with each other", async ({ app, page }) => {
  await app.click("Resolution sweep");
  const given = await column(app, "ami");
  await app.click("AMI", "#runs thead");
  expect(await column(app, "ami")).toEqual(given.toSorted((a, b) => b - a));
  await app.click("AMI", "#runs thead");
  expect(await column(app, "ami")).toEqual(given.toSorted((a, b) => a - b));
  await page.locator('.chart [data-run="1"]').click();
  expect((await app.scores()).ami).toBe(given[1]);
  await app.click("k=8", "#runs");
  expect((await app.scores()).ami).toBe(given[6]);
  await app.click("Compare every pair");
  await expect(page.locator(".matrix [data-row]")).toHaveCount(given.length ** 2);

  const inputs = [];
  for (const name of ["sweep.csv", "cell_types.csv"])
    inputs.push(file(name, await app.save(name, "#exports")));
  expect(await app.runSnippet('list(result["ami"])', ...inputs)).toEqual(given);
  expect(await app.save("Save SVG", "#runs")).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  const { results } = JSON.parse(await app.save("JSON", '[aria-label="All runs"]'));
  expect(results.map(({ scores }) => scores.ami)).toEqual(given.toSorted((a, b) => a - b));
});

test("files with no ground truth give the matrix, and any can become the truth", async ({ app, page }) => {
  await app.partition(...seeds.slice(0, 2));
  await app.addMore(seeds[2]);
  await expect(page.locator(".matrix [data-row]")).toHaveCount(9);
  await page.getByLabel("Measure").selectOption("purity");
  const values = (await app.runSnippet("result.matrix", ...seeds)).flat();
  expect(JSON.parse(await app.save("JSON", "#exports")).matrix.flat()).toEqual(values);
  const tip = await page.locator('.matrix [data-row="0"][data-column="2"]').getAttribute("data-tip");
  expect(tip).toContain(values[2].toFixed(4));
  await app.click("Use as ground truth");
  await expect(page.locator("#runs h2")).toHaveText("2 runs against k2.csv");
});

test("exports", async ({ app }) => {
  await app.click("Karate club");
  const scores = await app.scores();
  expect(JSON.parse(await app.save("JSON", "#exports")).results[0].scores).toEqual(scores);
  expect(await app.save("CSV", "#exports")).toContain(String(KARATE_ARI));
  expect(await app.save("Markdown", "#exports")).toMatch(/\| +0\.5906 \|/);
  expect(await app.save("LaTeX", "#exports")).toMatch(/\\begin\{tabular\}.*0\.5906/s);
  for (const picture of ["Heat map", "Flow diagram"]) {
    expect(await app.save(`Save SVG: ${picture}`)).toMatch(new RegExp(`^<svg xmlns.*<title>${picture}`, "s"));
  }
});
