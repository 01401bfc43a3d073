// The package's results in the shapes that the views show.

import * as wasm from "../../generated/partscore_wasm.js";
import { type Comparison, formatScore, type Pairwise, type Ranking, type Report } from "../lib/index.ts";
import type { Context, Differences, Headline, Matrix, Runs, Score } from "../protocol.ts";

/** A larger matrix is too fine to read. The exports hold all of it. */
const MOST_MATRIX_RUNS = 60;
const MOST_FINDINGS = 30;

export const leading: string[] = wasm.leading();

function score(id: string, value: number | null): Score {
  return { id, value, text: formatScore(value) };
}

export function scores(report: Report): Score[] {
  return report.scores.map(({ id, value, reason }) => ({ ...score(id, value), reason }));
}

export function headline(comparison: Comparison, gt: string | null): Headline {
  const report = comparison.report(leading);
  const { name: run, n, clusters, classes, notes, coverage } = report;
  const reading = comparison.reading();
  return {
    run,
    gt,
    reading,
    n,
    clusters,
    classes,
    notes,
    joinedBy: coverage.joined_by,
    scores: scores(report),
  };
}

export function contexts(comparison: Comparison): Context[] {
  return comparison.chance(leading).baselines.map(({ measure, shuffled, singletons, one_cluster }) => {
    const { level, low, high, reason, covers } = comparison.interval(measure);
    return {
      interval: { level, low: score(measure, low), high: score(measure, high), reason, covers },
      shuffled: score(measure, shuffled),
      singletons: score(measure, singletons),
      oneCluster: score(measure, one_cluster),
    };
  });
}

export function differences(comparison: Comparison, narrow: boolean): Differences {
  const { summary, findings, absorbed, recovered, unlisted } = comparison.explain(MOST_FINDINGS);
  return {
    heatmap: comparison.heatmap({ narrow }),
    flow: comparison.flow({ narrow }),
    summary,
    findings: [...findings, ...absorbed, ...recovered].map(({ kind, text, share }) => ({
      kind,
      text,
      share: kind === "recovered" ? null : share,
    })),
    unlisted: unlisted.text,
  };
}

export function runs({ reports, best, notes }: Ranking, gt: string): Runs {
  const rows = reports.map((report, run) => {
    const { name, n, clusters } = report;
    return { run, name, n, clusters, scores: scores(report) };
  });
  return { gt, rows, best: best?.run ?? 0, notes };
}

export function matrix({ measure, names, matrix, mean, medoid }: Pairwise): Matrix {
  const first = <T>(all: T[]) => all.slice(0, MOST_MATRIX_RUNS);
  return {
    measure,
    names: first(names),
    count: names.length,
    cells: first(matrix).map((row) => first(row).map((value) => score(measure, value))),
    mean: score(measure, mean),
    medoid: names[medoid ?? -1] ?? null,
  };
}
