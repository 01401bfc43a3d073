// One flow across all the runs, which shows how clusters split as a resolution rises.

import { button, find, h, redraw } from "../dom.ts";
import type { Scene } from "../scene.ts";
import { picturePanel, showPicture } from "./picture.ts";

export function showSuccession(scene: Scene): void {
  const { state, change } = scene;
  const { read, runs, flowOfRuns } = scene.shown;
  const container = find("#succession");
  const isOffered = Boolean(read?.has_flow && (runs || read.shape === "peers"));
  const isWanted = isOffered && Boolean(state.view.hasFlow);
  redraw(
    container,
    [read, isOffered, isWanted],
    () =>
      isOffered &&
      h(
        "section",
        {},
        h("h2", {}, "From run to run"),
        h(
          "p",
          { class: "hint" },
          "How clusters split and merge along the runs, as a resolution rises or time passes.",
        ),
        isWanted
          ? h("div", { class: "panels" }, picturePanel("flow", "Flow of runs"))
          : button("Follow the clusters", () => change(() => state.look({ hasFlow: true }))),
      ),
  );
  if (isWanted) showPicture(scene, find(".flow", container), flowOfRuns, () => {});
}
