// The runs against each other.

import type { Measure } from "../../lib/index.ts";
import type { MatrixView, ShownScore } from "../../protocol.ts";
import { button, type Child, fill, find, grouped, h, scoreAttributes, scroller, select } from "../dom.ts";

/** With more runs than this, cells show a shade and keep their value for the tooltip. */
const MOST_PRINTED = 12;

function grid({ names, cells }: MatrixView, measure: Measure | undefined): Child {
  const isDense = names.length > MOST_PRINTED;
  const scores = cells.flat();
  const largest = scores.reduce((most, score) =>
    score.value !== null && score.value > (most.value ?? 0) ? score : most,
  );
  const top = measure?.upper ?? largest.value ?? 1;
  const cell = (score: ShownScore, row: number, column: number) => {
    const tip = `${names[row]} against ${names[column]}\n${measure?.name} ${score.text}`;
    const element = h("td", { ...scoreAttributes(score), "data-tip": tip }, score.text);
    element.style.setProperty("--shade", String(Math.max(score.value ?? 0, 0) / (top || 1)));
    return element;
  };
  const head = h(
    "tr",
    {},
    h("td"),
    names.map((name) => h("th", { scope: "col", "data-tip": name }, h("span", {}, name))),
  );
  const line = (row: ShownScore[], at: number) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, names[at]),
      row.map((score, column) => cell(score, at, column)),
    );
  const table = h(
    "table",
    { class: isDense ? "matrix dense" : "matrix" },
    h("thead", {}, head),
    h("tbody", {}, cells.map(line)),
  );
  table.style.setProperty("--cell", `${Math.min(800 / names.length, 32)}px`);
  const scale = ["0", h("i"), measure?.upper?.toString() ?? largest.text];
  return [scroller("Matrix", table), isDense && h("p", { class: "legend row hint" }, scale)];
}

/** With no matrix yet, offers to work it out. */
export function showMatrix(
  matrix: MatrixView | undefined,
  catalogue: Measure[],
  ask: (measure: string) => void,
): void {
  const heading = h("h2", {}, "The runs against each other");
  if (!matrix) {
    const hint = h("p", { class: "hint" }, "How alike the runs are, whatever the ground truth says.");
    const offer = button("Compare every pair", () => ask(catalogue[0]?.id ?? ""), {
      "data-key": "matrix-measure",
    });
    fill(find("#matrix"), h("section", {}, heading, hint, offer));
    return;
  }
  const { names, count, mean, medoid } = matrix;
  const measure = catalogue.find(({ id }) => id === matrix.measure);
  const picker = select(
    "matrix-measure",
    "Measure",
    catalogue.map(({ id, name }) => [id, name]),
    matrix.measure,
    ask,
  );
  const facts = [
    [
      `${measure?.name} between different runs averages `,
      h("strong", scoreAttributes(mean), mean.text),
      ". ",
    ],
    medoid !== null && [
      "The medoid, which agrees best with the others, is ",
      h("strong", {}, h("bdi", {}, medoid)),
      ". ",
    ],
    !measure?.symmetric && "Each row is scored with each column as its ground truth. ",
    count > names.length &&
      `The first ${names.length} of ${grouped(count)} runs are shown; the exports hold all.`,
  ];
  const panel = h("div", { class: "panels" }, h("div", { class: "panel" }, grid(matrix, measure)));
  fill(
    find("#matrix"),
    h(
      "section",
      {},
      h("div", { class: "heading" }, heading, picker),
      h("p", { class: "hint" }, facts),
      panel,
    ),
  );
}
