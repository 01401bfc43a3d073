// Times the JS package or the page, and prints JSON. Times are in seconds, the best of several.
//
//   node web/bench/run.ts arrays PARTITION.bin GT.bin [int64|int32]   little-endian labels
//   node web/bench/run.ts page PARTITION.csv GT.csv [REPEATS]

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions, PAGE } from "../browsers.ts";

const SECONDS_A_CASE = 0.5;

function bestOf(work: () => unknown): number {
  const times: number[] = [];
  const deadline = performance.now() + 1000 * SECONDS_A_CASE;
  while (times.length < 5 || performance.now() < deadline) {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  }
  return times.reduce((best, time) => Math.min(best, time)) / 1000;
}

async function timeArrays(partitionPath: string, gtPath: string, type = "int64") {
  const ps: typeof import("../src/lib/index.ts") = await import(
    new URL("../dist/lib/index.js", import.meta.url).href
  );
  const load = (path: string) => {
    const { buffer } = new Uint8Array(readFileSync(path));
    return type === "int32" ? new Int32Array(buffer) : new BigInt64Array(buffer);
  };
  const [partition, gt] = [load(partitionPath), load(gtPath)];
  const time = (form: (labels: Iterable<number | bigint>) => Parameters<typeof ps.ari>[0]) => {
    const [a, b] = [form(partition), form(gt)];
    return { ari: bestOf(() => ps.ari(a, b)), gt_metrics: bestOf(() => ps.gtMetrics(a, b)) };
  };
  return {
    n: partition.length,
    scores: ps.gtMetrics(partition, gt),
    seconds: {
      typed_array: time((labels) => labels),
      array: time((labels) => Array.from(labels, Number)),
      map: time((labels) => new Map(Array.from(labels, (label, id) => [id, Number(label)]))),
    },
  };
}

/** Runs in the page: watches from the next pick of a file until all the work is done. */
function watch(): Promise<{ scores: number; everything: number; longestTask: number }> {
  return new Promise((resolve, reject) => {
    let [start, scores, longestTask] = [0, 0, 0];
    const since = () => (performance.now() - start) / 1000;
    addEventListener("change", () => (start = performance.now()), true);
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration / 1000);
    }).observe({ type: "longtask" });
    const observer = new MutationObserver(() => {
      const refusal = document.querySelector(".notice.error, .notice.question");
      if (refusal) reject(new Error(refusal.textContent));
      if (!scores && document.querySelector("[data-measure]")) scores = since();
      if (!scores || !document.querySelector("#progress[hidden]")) return;
      const everything = since();
      observer.disconnect();
      // Long tasks are reported after the frame that they delay.
      setTimeout(() => resolve({ scores, everything, longestTask }), 300);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}

async function timePage(partitionPath: string, gtPath: string, repeats = "3") {
  const browser = await chromium.launch(chromiumOptions());
  const runs = [];
  try {
    for (let run = 0; run < Number(repeats); run++) {
      const page = await browser.newPage();
      await page.goto(PAGE);
      await page.getByRole("button", { name: "Karate club" }).waitFor();
      // Nothing is read until there is a partition, so the clock covers both files.
      await page.setInputFiles("#gt-input", gtPath);
      const [times] = await Promise.all([
        page.evaluate(watch),
        page.setInputFiles("#partition-input", partitionPath),
      ]);
      const ari = Number(await page.locator('.card [data-measure="ari"]').getAttribute("data-value"));
      runs.push({ ...times, ari });
      await page.close();
    }
  } finally {
    await browser.close();
  }
  return {
    ari: runs[0]?.ari,
    seconds_to_scores: Math.min(...runs.map((run) => run.scores)),
    seconds_to_everything: Math.min(...runs.map((run) => run.everything)),
    // The worst of all runs. Browsers report no task under 50 ms, so 0 means less than that.
    longest_task_seconds: Math.max(...runs.map((run) => run.longestTask)),
  };
}

const [mode, partition, gt, extra] = process.argv.slice(2);
if (!partition || !gt || (mode !== "arrays" && mode !== "page")) {
  throw new Error("Usage: node web/bench/run.ts arrays|page PARTITION GT");
}
console.log(JSON.stringify(await (mode === "arrays" ? timeArrays : timePage)(partition, gt, extra)));
