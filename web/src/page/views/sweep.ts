// Scored pairs at every threshold: a curve on which to choose a cut, and the best cuts.

import type { Measure } from "../../lib/index.ts";
import type { CutPoint, SweepView } from "../../protocol.ts";
import { button, download, fill, find, grouped, h, scoreAttributes, scroller, svg } from "../dom.ts";
import { parse } from "./differences.ts";

export function showSweep(view: SweepView, measures: Measure[], inspect: (cut: number) => void): void {
  const { points, span } = view;
  const picture = parse(view.curve);
  picture.querySelector("title")?.remove();
  const marker = svg("path", { class: "marker" });
  const table = h("table", { class: "data" });
  const slider = h("input", {
    type: "range",
    id: "cut",
    max: points.length - 1,
    oninput: () => mark(points[slider.valueAsNumber]),
    onchange: () => choose(points[slider.valueAsNumber]),
  });
  const chosen = h("output", { for: "cut" });

  function mark(point: CutPoint | undefined): void {
    if (!point) return;
    marker.setAttribute("d", `M${point.x} ${span[0]}V${span[1]}`);
    slider.valueAsNumber = points.indexOf(point);
    slider.ariaValueText = chosen.value = point.name;
    const listed = points.filter((other) => other === point || other.best_by.length > 0);
    const titles = ["Threshold", ...measures.map(({ name }) => name), "Clusters"];
    const head = h("tr", {}, titles.map((title) => h("th", { scope: "col" }, title)));
    fill(table, h("thead", {}, head), h("tbody", {}, listed.map((other) => line(other, other === point))));
  }
  function choose(point: CutPoint | undefined): void {
    mark(point);
    if (point) inspect(point.cut);
  }
  function line(point: CutPoint, isChosen: boolean): HTMLElement {
    const attributes = { class: "link", "aria-current": isChosen, "data-key": point.cut };
    const name = button(point.cut === 0 ? "No matches" : point.threshold, () => choose(point), attributes);
    const scores = point.scores.map((score) =>
      h("td", scoreAttributes(score), point.best_by.includes(score.id) ? h("strong", {}, score.text) : score.text),
    );
    return h("tr", {}, h("th", { scope: "row" }, name), scores, h("td", {}, grouped(point.clusters)));
  }

  // Each cut also stands for the lower thresholds, as far as the next.
  const columns = points.map((point, at) => {
    const left = points[at - 1]?.x ?? point.x - 8;
    const scores = point.scores.map(({ text }, index) => `${measures[index]?.name} ${text}`);
    return svg("rect", {
      x: left,
      y: span[0],
      width: point.x - left,
      height: span[1] - span[0],
      "data-cut": point.cut,
      "data-tip": [point.name, ...scores].join("\n"),
      onclick: () => choose(point),
    });
  });
  picture.append(marker, ...columns);
  const save = button("Save SVG", () => download("curve.svg", view.curve), {
    class: "link",
    "aria-label": "Save SVG: Curve",
  });
  const plot = h(
    "div",
    { class: "panel picture curve" },
    h("div", { class: "heading" }, h("h3", {}, "Scores by threshold"), save),
    picture,
    h("div", { class: "cut" }, h("label", { for: "cut" }, "Cut"), slider, chosen),
  );
  const help = " Choose a point on the curve to see that cut below. The table has the best by each measure in bold.";
  const panels = h("div", { class: "panels wide" }, plot, scroller("Best cuts", table, "panel"));
  const hint = h("p", { class: "hint" }, view.summary.join(" "), help);
  fill(find("#sweep"), h("section", {}, h("h2", {}, "Where to cut"), hint, panels));
  mark(points.find(({ cut }) => cut === view.best));
}
