// What the page shows for a state: it asks for each part, the most urgent first, and holds those that are ready.

import type {
  Context,
  Differences,
  Gap,
  Headline,
  ItemList,
  Job,
  Leaders,
  MatrixView,
  NamedGroup,
  Read,
  RunRow,
  RunsView,
  ShownScore,
  SweepView,
  Versus,
} from "../protocol.ts";
import type { Sort, View } from "./state.ts";
import type { Need } from "./work.ts";

/** The room for a picture that has a row to itself, and for one that may share it. */
export interface Widths {
  whole: number;
  half: number;
}

export interface ShownRuns {
  view: RunsView;
  /** The rows as they are sorted. */
  order: number[];
  /** By the measure that the rows are sorted by, if they are. */
  leaders?: Leaders;
  curve?: string;
  pair?: [number, number];
  versus?: Versus;
  /** The leader against each of its rivals, once all are tested. */
  tests?: Map<number, Versus>;
  lead?: string;
}

export interface ShownRun {
  run: number;
  headline?: Headline;
  contexts?: Context[];
  measures?: ShownScore[];
  differences?: Differences;
  heatmap?: string;
  flow?: string;
  groups?: NamedGroup[];
  items?: ItemList;
}

export interface Shown {
  read?: Read;
  runs?: ShownRuns;
  sweep?: SweepView;
  selected?: ShownRun;
  flowOfRuns?: string;
  matrix?: MatrixView;
  snippet?: string;
}

function sorted({ rows, order }: RunsView, sort: Sort | undefined): number[] {
  if (!sort) return order;
  const { by, direction } = sort;
  const keyOf = (row: RunRow) =>
    by === "place" || by === "clusters" || by === "n"
      ? row[by]
      : row.scores.find(({ id }) => id === by)?.value;
  // A row with no value comes last either way.
  const keys = rows.map((row) => direction * (keyOf(row) ?? direction * Number.MAX_VALUE));
  return order.toSorted((a, b) => (keys[a] ?? 0) - (keys[b] ?? 0));
}

/** A narrower curve shows fewer cuts, so the nearest stands in for one that it lacks. */
function cutOf({ points, best }: SweepView, wanted = best): number {
  return points.reduce(
    (near, { cut }) => (Math.abs(cut - wanted) < Math.abs(near - wanted) ? cut : near),
    best,
  );
}

function gatherRun(
  need: Need,
  job: Job,
  run: number,
  { focus, cell, query }: View,
  widths: Widths,
): ShownRun {
  const headline = need("headline", job, run);
  if (!headline) return { run };
  const contexts = need("contexts", job, run);
  const quick = need("measures", job, run, false);
  const differences = need("differences", job, run);
  const width = differences?.is_large ? widths.whole : widths.half;
  // A typed table has counts but no items to list.
  const chosen = job.table === undefined ? (cell ?? focus) : undefined;
  const ofDifferences = differences && {
    items: chosen && need("items", job, run, chosen),
    groups: query ? need("groups", job, run, query) : undefined,
    heatmap: need("picture", job, run, "heatmap", width, focus),
    flow: differences.has_flow ? need("picture", job, run, "flow", width, focus) : undefined,
  };
  const all = differences && need("measures", job, run, true);
  return { run, headline, contexts, measures: all ?? quick, differences, ...ofDifferences };
}

function gatherRuns(need: Need, job: Job, view: View, widths: Widths): Shown {
  const runs = need("runs", job);
  if (!runs) return {};
  const runNamed = (name?: string) => runs.rows.find((row) => row.name === name)?.run;
  const order = sorted(runs, view.sort);
  const leaders = runs.leaders.find(({ measure }) => measure === view.sort?.by) ?? runs.leaders[0];
  const run = runNamed(view.run) ?? leaders?.runs[0] ?? 0;
  const shown: ShownRuns = {
    view: runs,
    order,
    leaders,
    curve: need("curve", job, order, run, widths.whole),
  };
  const [a, b] = (view.pair ?? []).map(runNamed);
  if (a !== undefined && b !== undefined && leaders) {
    shown.pair = [a, b];
    shown.versus = need("versus", job, a, b, leaders.measure);
  }
  return { runs: shown, selected: gatherRun(need, job, run, view, widths) };
}

function gatherTests(
  need: Need,
  job: Job,
  { measure, runs: [leader = 0], rivals }: Leaders,
): Partial<ShownRuns> {
  const tests = new Map<number, Versus>();
  for (const rival of rivals) {
    const test = need("versus", job, leader, rival, measure);
    if (test) tests.set(rival, test);
  }
  if (rivals.length === 0 || tests.size < rivals.length) return {};
  const gaps = [...tests].map(([rival, { gap }]): [number, Gap] => [rival, gap]);
  return { tests, lead: need("lead", job, measure, leader, gaps) };
}

export function gather(need: Need, job: Job, view: View, widths: Widths): Shown {
  const read = job.partitions.length > 0 || job.table !== undefined ? need("read", job) : undefined;
  const shown: Shown = { read };
  const shape = read?.shape;
  if (!shape || shape === "alone") return shown;
  if (shape === "run") shown.selected = gatherRun(need, job, 0, view, widths);
  if (shape === "runs" || shape === "groups") Object.assign(shown, gatherRuns(need, job, view, widths));
  if (shape === "hierarchy") {
    shown.sweep = need("sweep", job, widths.whole);
    shown.selected = shown.sweep && gatherRun(need, job, cutOf(shown.sweep, view.cut), view, widths);
  }
  if (shape === "peers" || (shape === "runs" && shown.runs && view.matrix)) {
    shown.matrix = need("matrix", job, view.matrix?.measure, widths.whole);
  }
  if (!(shown.runs ?? shown.sweep ?? shown.matrix ?? shown.selected?.headline)) return shown;
  if (read.has_flow && view.hasFlow) shown.flowOfRuns = need("flowOfRuns", job, widths.whole);
  shown.snippet = need("snippet", job, shape === "peers" ? shown.matrix?.measure : undefined);
  if (shown.runs?.leaders) Object.assign(shown.runs, gatherTests(need, job, shown.runs.leaders));
  return shown;
}
