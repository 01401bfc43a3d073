// The runs against each other.

import { button, find, h, redraw, select } from "../dom.ts";
import type { Scene } from "../scene.ts";
import { picturePanel, showPicture } from "./picture.ts";

export function showMatrix(scene: Scene): void {
  const { state, catalogue, change } = scene;
  const { read, runs, matrix } = scene.shown;
  const container = find("#matrix");
  const isOffered = read?.shape === "runs" && runs !== undefined;
  const isWanted = read?.shape === "peers" || (isOffered && state.view.matrix !== undefined);
  const chosen = state.view.matrix?.measure;
  const ask = (measure?: string) => change(() => state.look({ matrix: { measure } }));
  const heading = () => h("h2", {}, "The runs against each other");
  const offer = () => [
    heading(),
    h("p", { class: "hint" }, "How alike the runs are, whatever the ground truth says."),
    button("Compare every pair", () => ask(), { "data-key": "matrix-measure" }),
  ];
  const frame = () => {
    const measures = catalogue.measures.map(({ id, name }): [string, string] => [id, name]);
    const picker = select("matrix-measure", "Measure", measures, chosen ?? read?.matrix_measure ?? "", ask);
    return [h("div", { class: "heading" }, heading(), picker), h("div", { class: "result" })];
  };
  // Each measure has a frame of its own, so no cell ever stands under another measure's name.
  redraw(
    container,
    [read, isOffered, isWanted, chosen],
    () => (isWanted || isOffered) && h("section", {}, isWanted ? frame() : offer()),
  );
  if (!isWanted || !matrix) return;

  const readout = h("p", { class: "readout", "aria-live": "polite" }, "Select a cell to read it.");
  redraw(find(".result", container), [matrix.measure], () => [
    h("p", { class: "hint" }, matrix.mean),
    h("div", { class: "panels" }, picturePanel("matrix", matrix.title)),
    readout,
  ]);
  showPicture(scene, find(".matrix", container), matrix.picture, ({ dataset }) => {
    find(".readout", container).textContent = dataset.tip ?? "";
  });
}
