// Large input, interrupted work, hostile text, and the page as a file.

import { readFileSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { PAGE } from "../browsers.ts";
import { file, folderWith, KARATE_ARI, karate, lines, python, test } from "./support.ts";

const html = readFileSync(new URL(PAGE));

/** Few bytes and much work: every pair of these columns is compared. */
function slowTable() {
  const row = (at) => Array.from({ length: 1500 }, (_, run) => (at * (run + 1) + (at >> 3)) % 37).join();
  return file("slow.csv", lines(Array.from({ length: 1500 }, (_, run) => `run${run}`).join(), 1000, row));
}

async function startSlowWork(app) {
  await app.partition(slowTable());
  await app.click("None: compare the columns");
  await expect(app.page.locator("#progress")).toContainText("Comparing the runs");
}

test("the page is at most 1.5 MB gzipped", () => {
  expect(gzipSync(html).length).toBeLessThanOrEqual(1_500_000);
});

test("it works under a host's sub-path, and can connect to nothing", async ({ page }) => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.setHeader("content-type", "text/html").end(html);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    const address = `http://127.0.0.1:${server.address().port}/lab/tools/`;
    await page.goto(address);
    await page.getByRole("button", { name: "Karate club" }).click();
    await expect(page.locator('.card [data-measure="ari"]')).toHaveAttribute(
      "data-value",
      String(KARATE_ARI),
    );
    const attempt = (url) =>
      fetch(url, { mode: "no-cors" }).then(
        () => "sent",
        () => "blocked",
      );
    expect(page.workers()).toHaveLength(1);
    for (const scope of [page, ...page.workers()])
      expect(await scope.evaluate(attempt, address)).toBe("blocked");
    expect(requests).toEqual(["/lab/tools/"]);
  } finally {
    server.close();
  }
});

test("hostile labels and file names stay text", async ({ app, page }) => {
  const hostile = (at) => `<img src=x onerror=alert(${at})></title></svg>&amp;`;
  const labels = (name, k) =>
    file(
      name,
      lines(`id,${hostile(9)}`, 12, (at) => `${hostile(at)},=${hostile(at % k)}`),
    );
  await app.gt(labels(`${hostile(0)}.csv`, 2));
  await app.partition(labels(`=${hostile(1)}.csv`, 3), labels(`${hostile(2)}.csv`, 4));
  await page.locator("#gt summary").click();
  await app.click("Compare every pair");
  await page.locator("[data-cluster]").first().click();
  for (const part of [
    "#gt .name",
    "#gt .columns",
    "#runs table",
    ".items",
    ".findings",
    ".matrix",
    "#tooltip",
  ]) {
    await page.locator("[data-cluster]").first().hover();
    await expect(page.locator(part)).toContainText("<img src=x");
  }
  await expect(page.locator("img, [onerror]")).toHaveCount(0);
  for (const part of ["#runs", "#differences"])
    expect(await app.save("Save SVG", part)).not.toMatch(/<text[^>]*><img|<title><img/);
  expect(await app.save("CSV", '[aria-label="All runs"]')).not.toMatch(/^"?=/m);
});

test("slow work shows progress, and can be cancelled", async ({ app, page }) => {
  await startSlowWork(app);
  await expect.poll(() => page.locator("progress").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await app.click("Cancel");
  await expect(app.notice).toContainText("Stopped");
  await app.idle();
  await app.click("Run it again");
  await expect(page.locator("#progress")).toContainText("Comparing the runs");
});

test("a newer input wins over a slower, older one", async ({ app, page }) => {
  await startSlowWork(app);
  const [slowWorker] = page.workers();
  await Promise.all([slowWorker.waitForEvent("close"), app.give(karate("detected"), karate("factions"))]);
  expect((await app.scores()).ari).toBe(KARATE_ARI);
  await expect(page.locator(".matrix, .notice")).toHaveCount(0);
});

test("five million rows a side", async ({ app }) => {
  const count = 5_000_000;
  const table = (name, row) => file(name, lines("barcode,cluster", count, row));
  const folder = folderWith(
    table("run.csv", (at) => `cell-${at},${at % 30}`),
    table("truth.csv", (at) => `cell-${count - 1 - at},${(count - 1 - at) % 42}`),
  );
  await app.give(`${folder}/run.csv`, `${folder}/truth.csv`);
  const labels = (k) => `[at % ${k} for at in range(${count})]`;
  expect(await app.scores()).toEqual(python("", `ps.compare(${labels(30)}, gt=${labels(42)}).scores("all")`));
});

test("files too large for wasm get a message, and the page recovers", async ({ app }) => {
  const path = `${folderWith(file("sparse.csv", ""))}/sparse.csv`;
  truncateSync(path, 5e9);
  await app.partition(path);
  await expect(app.notice).toContainText("which is the limit");
  // Within the limit for one file, but its 500 million labels do not fit in memory.
  await app.partition(file("labels.gz", Buffer.concat(Array(500).fill(gzipSync("1\n2\n".repeat(500_000))))));
  await app.idle();
  await expect(app.notice).toContainText("too large for WebAssembly");
  await app.give(karate("detected"), karate("factions"));
  expect((await app.scores()).ari).toBe(KARATE_ARI);
});
