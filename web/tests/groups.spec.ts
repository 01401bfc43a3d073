// Groups of items, annotations and a ranking's rows.

import { expect } from "@playwright/test";
import * as ps from "../dist/lib/index.js";
import { file, lines, python, test } from "./support.ts";

const items = Array.from({ length: 120 }, (_, at) => at);
const gt = items.map((at) => `type ${at % 4}`);
const found = items.map((at) => (at % 7 === 0 || at > 100 ? 9 : at % 4));
const by = items.map((at) => `batch ${Math.floor(at / 40)}`);
const native = (expression) =>
  python(
    `found, gt, by = ${JSON.stringify([found, gt, by])}\nranking = ps.compare_by(found, gt=gt, by=by)`,
    expression,
  );

test("the package has native Python's groups, annotations and changes", () => {
  const ranking = ps.compareBy(found, { gt, by });
  const { mean, std } = ranking.averages.find(({ id }) => id === "ami");
  expect([ranking.reports.map(({ name }) => name), mean, std, ranking.comparison().ari]).toEqual(
    native('[ranking.names, ranking.mean("ami"), ranking.std("ami"), ranking.best().ari]'),
  );
  expect(ps.compare(found, { gt }).annotate()).toEqual(native("ps.compare(found, gt=gt).annotate()"));
  const keyed = ps.compare({ a: 1, b: 1 }, { gt: { b: "x" }, unmatched: "drop" });
  expect([...keyed.annotate()]).toEqual(Object.entries({ a: "x", b: "x" }));
  expect(ps.difference([found], [gt], { gt })).toEqual(native("ps.difference(found, gt, gt=gt).to_dict()"));
});

test("the page scores each group, and its code does too", async ({ app, page }) => {
  const files = [
    file(
      "run.csv",
      lines("id,cluster", 120, (at) => `c${at},${found[at]}`),
    ),
    file(
      "truth.csv",
      lines("id,batch,cell_type", 120, (at) => `c${at},${by[at]},${gt[at]}`),
    ),
  ];
  await app.give(...files);
  await app.idle();
  await app.open("gt");
  await app.mark({ batch: "group" });
  await expect(page.locator("#runs h2")).toContainText("3 groups");
  const expected = native('ranking["ari"]');
  expect((await app.values('#runs [data-measure="ari"]')).map(([, value]) => value)).toEqual(expected);
  expect(await app.runSnippet('result["ari"]', ...files)).toEqual(expected);
  await app.click("batch 2", "#runs");
  await expect(page.locator("#headline h2")).toHaveText("Selected group: batch 2");
  expect((await app.scores()).ari).toBe(expected[2]);
  const annotation = (await app.save("CSV", '[aria-label="Annotation"]')).trim().split(/\r?\n/);
  expect(annotation.length - 1).toBe(native("sum(row.n for row in ranking.runs)"));
});
