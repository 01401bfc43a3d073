// Many runs against one ground truth: a sortable table, and a chart in the table's order.

import type { Measure } from "../../lib/index.ts";
import type { RunRow, RunsView } from "../../protocol.ts";
import { button, download, fill, find, grouped, h, scoreAttributes, scroller } from "../dom.ts";
import { chart } from "./chart.ts";

interface Column {
  title: string;
  order(a: RunRow, b: RunRow): number;
  /** The direction of the first click. */
  direction: number;
}

const byName = new Intl.Collator("en", { numeric: true });
let resizing: ResizeObserver | undefined;

export function showRuns(
  { gt, rows, best, notes, are_groups }: RunsView,
  leading: Measure[],
  inspect: (run: number) => void,
): void {
  const [noun, heading] = are_groups ? ["group", "Group"] : ["run", "Run"];
  const sizesDiffer = rows.some((row) => row.n !== rows[0]?.n);
  const counts = [["Clusters", "clusters"] as const, ...(sizesDiffer ? [["Items", "n"] as const] : [])];
  const columns: Column[] = [
    { title: heading, order: (a, b) => byName.compare(a.name, b.name), direction: 1 },
    ...leading.map(({ name }, at): Column => {
      const value = (row: RunRow) => row.scores[at]?.value ?? 0;
      return { title: name, order: (a, b) => value(a) - value(b), direction: -1 };
    }),
    ...counts.map(([title, key]): Column => ({ title, order: (a, b) => a[key] - b[key], direction: 1 })),
  ];
  const [table, plot] = [h("table", { class: "data" }), h("div")];
  let [ordered, selected] = [rows, best];
  let sort: { column: Column; direction: number } | undefined;

  const drawChart = () =>
    fill(plot, chart(ordered, leading, selected, Math.max(plot.clientWidth, 280), pick));
  const draw = () => {
    fill(table, h("thead", {}, h("tr", {}, columns.map(title))), h("tbody", {}, ordered.map(line)));
    drawChart();
  };
  function pick(run: number): void {
    selected = run;
    draw();
    inspect(run);
  }
  function title(column: Column): HTMLElement {
    const direction = sort?.column === column ? sort.direction : 0;
    const resort = () => {
      const next = direction ? -direction : column.direction;
      sort = { column, direction: next };
      ordered = rows.toSorted((a, b) => next * column.order(a, b));
      draw();
    };
    const state = direction ? (direction > 0 ? "ascending" : "descending") : undefined;
    const control = button(column.title, resort, { class: "link", "data-key": column.title });
    return h("th", { scope: "col", "aria-sort": state }, control);
  }
  function line(row: RunRow): HTMLElement {
    const { run, name, scores } = row;
    const attributes = { class: "link", "aria-current": run === selected, "data-key": run };
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        button(name, () => pick(run), attributes),
        run === best && h("span", { class: "badge" }, "best"),
      ),
      scores.map((score) => h("td", scoreAttributes(score), score.text)),
      counts.map(([, key]) => h("td", {}, grouped(row[key]))),
    );
  }

  const markup = () => new XMLSerializer().serializeToString(find("svg", plot));
  const save = button("Save SVG", () => download("runs.svg", markup()), {
    class: "link",
    "aria-label": "Save SVG: Chart",
  });
  const section = h(
    "section",
    {},
    h("h2", {}, `${grouped(rows.length)} ${noun}s against `, h("bdi", {}, gt)),
    h("p", { class: "hint" }, notes.join(" "), ` Select a ${noun} to see it below.`),
    h(
      "div",
      { class: "panels" },
      h("div", { class: "panel" }, h("div", { class: "heading" }, h("h3", {}, `Scores by ${noun}`), save), plot),
      scroller(`${heading}s`, table, "panel"),
    ),
  );
  fill(find("#runs"), section);
  draw();
  resizing?.disconnect();
  resizing = new ResizeObserver(() => requestAnimationFrame(drawChart));
  resizing.observe(plot);
}
