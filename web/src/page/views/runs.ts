// Many runs against one ground truth: a sortable table, a chart in its order, and tests between the runs.

import type { RunRow, RunsView } from "../../protocol.ts";
import { measuresOf } from "../catalogue.ts";
import {
  button,
  type Child,
  find,
  grouped,
  h,
  link,
  redraw,
  scoreAttributes,
  scroller,
  select,
} from "../dom.ts";
import type { Scene } from "../scene.ts";
import type { ShownRuns } from "../shown.ts";
import type { Sort } from "../state.ts";
import { picturePanel, showPicture } from "./picture.ts";

/** `direction` is that of the first click. */
type Column = Sort & { title: string };

function section({ gt, rows, are_groups }: RunsView): HTMLElement {
  // A long name breaks between the file and its column.
  const gtParts = gt.split(/(?<=:)/).map((part) => [part, h("wbr")]);
  const [noun, heading] = are_groups ? ["group", "Groups"] : ["run", "Runs"];
  return h(
    "section",
    {},
    h("h2", {}, `${grouped(rows.length)} ${noun}s against `, h("bdi", {}, gtParts)),
    h("p", { class: "hint about" }),
    h("div", { class: "panels wide" }, scroller(heading, null, "panel rows")),
    h("p", { class: "hint lead" }),
    h("div", { class: "pair" }),
    h("div", { class: "panels wide" }, picturePanel("chart", `Scores by ${noun}`)),
  );
}

function table(
  { state, catalogue, change, shown }: Scene,
  { view, order, leaders, tests }: ShownRuns,
): HTMLElement {
  const { rows, are_groups } = view;
  const { sort } = state.view;
  const sizesDiffer = rows.some((row) => row.n !== rows[0]?.n);
  const counts = [["Clusters", "clusters"] as const, ...(sizesDiffer ? [["Items", "n"] as const] : [])];
  const columns: Column[] = [
    { title: are_groups ? "Group" : "Run", by: "place", direction: 1 },
    ...measuresOf(catalogue, rows[0]?.scores).map(
      ({ name, id }): Column => ({ title: name, by: id, direction: -1 }),
    ),
    ...counts.map(([title, by]): Column => ({ title, by, direction: 1 })),
  ];
  const title = ({ title, by, direction }: Column) => {
    const current = sort?.by === by ? sort.direction : undefined;
    const resort = () =>
      change(() => state.look({ sort: { by, direction: current ? (-current as 1 | -1) : direction } }));
    const control = button(title, resort, { class: "link", "data-key": title });
    return h(
      "th",
      { scope: "col", "aria-sort": current && (current > 0 ? "ascending" : "descending") },
      control,
    );
  };
  const line = ({ run, name, short_name, scores, ...sizes }: RunRow) => {
    const attributes = {
      class: "link",
      "aria-current": run === shown.selected?.run,
      "data-key": run,
      "data-tip": name === short_name ? null : name,
    };
    const test = tests?.get(run);
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        button(h("bdi", {}, short_name), () => change(() => state.look({ run: name })), attributes),
        leaders?.runs.includes(run) && h("span", { class: "badge" }, leaders.badge),
      ),
      scores.map((score) => h("td", scoreAttributes(score), score.text)),
      counts.map(([, key]) => h("td", {}, grouped(sizes[key]))),
      view.have_tests && h("td", { class: `test ${test?.gap ?? ""}` }, test?.brief),
    );
  };
  const ofTests =
    view.have_tests && h("th", { scope: "col", class: "test" }, `Against the ${leaders?.badge ?? "highest"}`);
  const body = order.map((run) => line(rows[run] as RunRow));
  return h(
    "table",
    { class: "data" },
    h("thead", {}, h("tr", {}, columns.map(title), ofTests)),
    h("tbody", {}, body),
  );
}

function twoRuns({ state, change }: Scene, { view, leaders, pair, versus }: ShownRuns): Child {
  const compare = (runs: number[]) =>
    change(() => state.look({ pair: runs.map((run) => view.rows[run]?.name ?? "") as [string, string] }));
  if (!pair) {
    const nearest = [leaders?.runs[0] ?? 0, leaders?.rivals[0] ?? 1];
    return link("Compare any two runs", () => compare(nearest), { "data-key": "pair-0" });
  }
  const runs = view.rows.map(({ run, short_name }): [string, string] => [String(run), short_name]);
  const picker = (label: string, at: number) =>
    select(`pair-${at}`, label, runs, String(pair[at]), (run) => compare(pair.with(at, Number(run))));
  return h(
    "div",
    { class: "panel" },
    h("div", { class: "row" }, ["Compare", "With"].map(picker)),
    h(
      "div",
      { "aria-live": "polite" },
      versus?.paragraphs.map((text) => h("p", {}, text)),
    ),
  );
}

export function showRuns(scene: Scene): void {
  const { state, change } = scene;
  const { runs, selected } = scene.shown;
  const container = find("#runs");
  redraw(container, [runs?.view], () => runs && section(runs.view));
  if (!runs) return;
  const { view, leaders, lead } = runs;
  redraw(find(".about", container), [leaders], () => [
    leaders?.notes.join(" "),
    " Select a row to see it below.",
  ]);
  redraw(find(".rows", container), [state.view.sort, selected?.run, runs.tests?.size], () =>
    table(scene, runs),
  );
  redraw(find(".lead", container), [lead], () => lead);
  redraw(
    find(".pair", container),
    [state.view.pair, runs.versus, leaders],
    () => view.have_tests && twoRuns(scene, runs),
  );
  showPicture(scene, find(".chart", container), runs.curve, ({ dataset }) =>
    change(() => state.look({ run: view.rows[Number(dataset.run)]?.name })),
  );
}
