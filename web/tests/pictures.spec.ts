// Pictures and reports in the package.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import * as ps from "../dist/lib/index.js";
import { python, test } from "./support.ts";

const labels = (count) => Array.from({ length: 120 }, (_, item) => Math.floor((item * count) / 120));
const runs = { res_2: labels(2), res_12: labels(12), res_3: labels(3) };
const gt = labels(40);

test("the pictures and reports are native Python's", () => {
  const native = python(
    `runs, gt = json.loads('${JSON.stringify([runs, gt])}')
ranking, result = ps.compare_many(runs, gt=gt), ps.compare(runs["res_12"], gt=gt)
pictures = [ranking.curve(width=500), ps.pairwise(runs).heatmap(), ps.flow(runs, width=380), result.heatmap(width=380, gt_class=39)]
exports = [ranking.report().html, ps.compare_many(runs, gt=gt, intervals=True).to_csv(), result.items(cluster=0)]`,
    "[picture.svg for picture in pictures] + exports",
  );
  const [ranking, result] = [ps.compareMany(runs, { gt }), ps.compare(runs.res_12, { gt })];
  expect([
    ranking.curve({ width: 500 }),
    ps.pairwise(runs).heatmap(),
    ps.flow(runs, { narrow: true }),
    result.heatmap({ width: 380, focus: { side: "gt", index: 39 } }),
    ranking.export("html"),
    ranking.export("csv", { intervals: true }),
    result.groupItems({ side: "partition", index: 0 }).ids,
  ]).toEqual(native);
});

test("a saved picture has plain colours, and a bad request is refused", () => {
  const result = ps.compare(runs.res_12, { gt });
  expect(result.heatmap()).toContain("var(--ps-");
  expect(ps.plainSvg(result.heatmap())).not.toContain("var(");
  expect(() => result.heatmap({ width: -1 })).toThrow("positive");
  expect(() => result.flow({ focus: { side: "gt", index: 40 } })).toThrow("No class has the index 40");
  expect(() => result.groupItems({ side: "gt", index: 0.5 })).toThrow("A group needs");
});

test("a report fits a phone and can be read in both themes", async ({ page }) => {
  await page.setViewportSize({ width: 380, height: 800 });
  await page.setContent(ps.compareMany(runs, { gt }).export("html"));
  await expect(page.locator("svg")).toHaveCount(3);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
  expect(ps.compare(runs.res_2, { gt }).export("html")).toContain("Where they differ");
});
