// A ground truth that is a sample of whole classes, and intervals with native Python's bits.

import { expect } from "@playwright/test";
import * as ps from "../dist/lib/index.js";
import { file, lines, python, refusal, test } from "./support.ts";

const RECORDS = 600;
const entity = (at) => Math.floor(Math.sqrt(8 * at));
const careful = (at) => (at % 7 === 0 ? 100 + at : entity(at));
const lumping = (at) => entity(at) >> 2;
const isDrawn = (at) => entity(at) % 4 === 1;
const all = Array.from({ length: RECORDS }, (_, at) => at);
const [a, b, whole] = [careful, lumping, entity].map((label) => all.map(label));
const sampled = all.map((at) => (isDrawn(at) ? entity(at) : null));

test("intervals and differences have native Python's bits", () => {
  const estimated = ["f1", "pair_precision", "bcubed_f1", "cluster_recall"];
  for (const [gt, sample, measures] of [
    [whole, null, ["ari", "f1", "ami", "nmi_geometric", "vi", "bcubed_f1"]],
    [sampled, "uniform", estimated],
    [sampled, "by_size", estimated],
  ]) {
    const native = python(
      `a, b, gt, sample, measures = json.loads('${JSON.stringify([a, b, gt, sample, measures])}')`,
      `[[ps.compare(b, gt=gt, sample=sample).interval(measure).to_dict(),
         ps.difference(a, b, gt=gt, sample=sample, measure=measure).to_dict()] for measure in measures]`,
    );
    const result = ps.compare(b, { gt, sample });
    const found = measures.map((measure) => [
      result.interval(measure),
      ps.difference([a], [b], { gt, sample, measure }),
    ]);
    expect(found).toEqual(native);
    expect(found.flat().map(({ reason }) => reason)).toEqual(found.flat().map(() => null));
  }
});

test("the package asks, estimates, and refuses what a sample cannot show", () => {
  const { answers } = refusal(() => ps.compare(b, { gt: sampled })).question;
  const result = ps.compare(b, { gt: sampled, ...answers.at(-1).options });
  expect([result.coverage.sample, result.ari, result.interval().measure]).toEqual(["by_size", null, "f1"]);
  expect(result.score("pair_precision")).toBeLessThan(0.3);
  expect(result.explain().findings[0].text).toContain("outside the sample");
  expect(refusal(() => result.chance()).message).toContain("sample of classes");
  expect(refusal(() => result.pairs()).message).toContain("sample of classes");
  expect(ps.compareMany({ b, a }, { gt: sampled, sample: "uniform" }).best).toMatchObject({
    run: 1,
    measure: "f1",
  });
});

test("the page offers a sample, and leads with its estimates", async ({ app, page }) => {
  const runs = [careful, lumping].map((label) =>
    file(
      `${label.name}.csv`,
      lines("id,cluster", RECORDS, (at) => `r${at},c${label(at)}`),
    ),
  );
  const rows = all.filter(isDrawn).map((at) => `r${at},e${entity(at)}`);
  const truth = file("truth.csv", ["id,entity", ...rows].join("\n"));
  await app.gt(truth);
  await app.partition(...runs);
  await expect(app.notice).toContainText("overstates precision");
  await app.click("drawn with equal chance", ".notice");
  await expect(page.locator("#runs thead")).toContainText("Pair precision");
  await expect(page.locator("#runs tr:has(.badge)")).toContainText("careful");

  await app.click("lumping", "#runs");
  await app.idle();
  await expect(page.locator(".card h3")).toHaveText([
    "Pair F1",
    "Pair precision",
    "Pair recall",
    "B-cubed F1",
  ]);
  await expect(page.locator(".card .interval dd")).toHaveText(Array(4).fill(/^\d\.\d+ to \d\.\d+$/));
  await expect(page.locator(".card .chance")).toHaveCount(0);
  await expect(page.locator("#differences")).toContainText("outside the sample");
  const scores = await app.scores();
  expect(scores).toEqual(ps.compare(b, { gt: sampled, sample: "uniform" }).scores("all"));
  expect(await app.runSnippet('result["f1"][1]', ...runs, truth)).toBe(scores.f1);

  await app.click("Compare every pair");
  await expect(page.locator("#matrix [data-row]").first()).toBeVisible();
  await app.click("Leave them out", "#choices");
  await expect(page.locator(".card h3").first()).toHaveText("ARI");
});
