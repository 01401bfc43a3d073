// Scored pairs at every threshold: a curve on which to choose a cut, and the best cuts.

import type { CutPoint, SweepView } from "../../protocol.ts";
import { measuresOf } from "../catalogue.ts";
import { button, fill, find, grouped, h, redraw, scoreAttributes, scroller, svg, tableHead } from "../dom.ts";
import type { Scene } from "../scene.ts";
import { offerToSave, parse, picturePanel } from "./picture.ts";

/** Moves the mark of the section on show. It follows the slider at once, ahead of the scores below. */
let markCut: (cut?: number) => void = () => {};

function section(scene: Scene, view: SweepView): HTMLElement {
  const { state, change } = scene;
  const { points, span } = view;
  const measures = measuresOf(scene.catalogue, points[0]?.scores);
  const picture = parse(view.curve);
  const marker = svg("path", { class: "marker" });
  const table = h("table", { class: "data" });
  const slider = h("input", {
    type: "range",
    id: "cut",
    "data-key": "cut",
    max: points.length - 1,
    oninput: () => mark(points[slider.valueAsNumber]),
    onchange: () => choose(points[slider.valueAsNumber]),
  });
  const chosen = h("output", { for: "cut" });
  let marked: CutPoint | undefined;

  function mark(point: CutPoint | undefined): void {
    if (!point || point === marked) return;
    marked = point;
    marker.setAttribute("d", `M${point.x} ${span[0]}V${span[1]}`);
    slider.valueAsNumber = points.indexOf(point);
    slider.ariaValueText = chosen.value = point.name;
    const listed = points.filter((other) => other === point || other.best_by.length > 0);
    const head = tableHead(["Threshold", ...measures.map(({ name }) => name), "Clusters"]);
    const body = listed.map((other) => line(other, other === point));
    fill(table, head, h("tbody", {}, body));
  }
  function choose(point: CutPoint | undefined): void {
    change(() => state.look({ cut: point?.cut }));
  }
  function line(point: CutPoint, isChosen: boolean): HTMLElement {
    const attributes = { class: "link", "aria-current": isChosen, "data-key": point.cut };
    const name = button(point.cut === 0 ? "No matches" : point.threshold, () => choose(point), attributes);
    const scores = point.scores.map((score) =>
      h(
        "td",
        scoreAttributes(score),
        point.best_by.includes(score.id) ? h("strong", {}, score.text) : score.text,
      ),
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
  const plot = picturePanel("curve", "Scores by threshold");
  plot.append(h("div", { class: "cut" }, h("label", { for: "cut" }, "Cut"), slider, chosen));
  fill(find(".drawing", plot), picture);
  offerToSave(scene, plot, view.curve);
  const help =
    " Choose a point on the curve to see that cut below. The table has the best by each measure in bold.";
  const panels = h("div", { class: "panels wide" }, plot, scroller("Best cuts", table, "panel"));
  const hint = h("p", { class: "hint" }, view.summary.join(" "), help);
  markCut = (cut) => mark(points.find((point) => point.cut === cut));
  return h("section", {}, h("h2", {}, "Where to cut"), hint, panels);
}

export function showSweep(scene: Scene): void {
  const { sweep, selected } = scene.shown;
  redraw(find("#sweep"), [sweep], () => sweep && section(scene, sweep));
  // A slider that is being dragged keeps its place.
  if (sweep && !document.querySelector("#cut:active")) markCut(selected?.run);
}
