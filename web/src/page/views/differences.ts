// Where the two sides differ: the pictures, the ranked findings, and the items of any of them.

import type { Cell, Differences, Focus, ItemList, ShownFinding } from "../../protocol.ts";
import { button, type Child, find, h, link, redraw, scroller, svg } from "../dom.ts";
import type { Scene } from "../scene.ts";
import type { ShownRun } from "../shown.ts";
import { picturePanel, showPicture } from "./picture.ts";

const FIRST_FINDINGS = 6;

const markOf = (focus?: Focus) => focus && `${focus.side} ${focus.index}`;

function itemList({ title, items, notes }: ItemList, save: () => void): HTMLElement {
  const parts = [...Map.groupBy(items, ({ group }) => group)].map(([group, members]) => [
    group !== null && h("h4", {}, group),
    h(
      "ul",
      {},
      members.map(({ id }) => h("li", {}, h("bdi", {}, id))),
    ),
  ]);
  return h(
    "div",
    { class: "panel items" },
    h(
      "div",
      { class: "heading" },
      h("h3", {}, title),
      link("Save CSV", save, { "aria-label": "Save CSV: Items" }),
    ),
    scroller("Items", parts),
    notes.length > 0 && h("p", { class: "hint" }, notes.join(" ")),
  );
}

function findingList({ findings, unlisted, has_flow }: Differences, select: (focus: Focus) => void): Child {
  const entry = ({ kind, text, share, side, index }: ShownFinding) => {
    const bar =
      share !== null &&
      svg("svg", { "aria-hidden": true }, svg("rect", { width: `${100 * share}%`, height: "100%" }));
    const content = [h("span", { class: "kind" }, kind), h("span", { class: "text" }, text), bar];
    return h(
      "li",
      {},
      button(content, () => select({ side, index }), { "data-focus": markOf({ side, index }) }),
    );
  };
  const entries = findings.map(entry);
  const rest = [h("ol", {}, entries.slice(FIRST_FINDINGS)), unlisted && h("p", { class: "hint" }, unlisted)];
  return (
    entries.length > 0 &&
    h(
      "div",
      { class: "findings" },
      h("h3", {}, has_flow ? "Splits and merges, worst first" : "What became of the communities"),
      h("ol", {}, entries.slice(0, FIRST_FINDINGS)),
      entries.length > FIRST_FINDINGS &&
        h("details", {}, h("summary", {}, `${entries.length - FIRST_FINDINGS} more`), rest),
    )
  );
}

function section(
  { state, change }: Scene,
  differences: Differences,
  select: (focus: Focus) => void,
): HTMLElement {
  const { summary, is_large, has_flow } = differences;
  const help = state.job.table === undefined && " Select a cell, a name or a finding to list its items.";
  const oninput = () => change(() => state.look({ query: search.value.trim() }));
  const label = "Find a cluster or class";
  const search = h("input", {
    type: "text",
    "aria-label": label,
    placeholder: label,
    value: state.view.query,
    oninput,
  });
  return h(
    "section",
    {},
    h("div", { class: "heading" }, h("h2", {}, "Where they differ"), search),
    h("p", { class: "hint" }, summary.join(" "), help),
    h("div", { class: "row matches", "aria-live": "polite" }),
    h(
      "div",
      { class: is_large ? "panels wide" : "panels" },
      picturePanel("heatmap", "Heat map"),
      has_flow && picturePanel("flow", "Flow diagram"),
    ),
    h("div", { class: "chosen", "aria-live": "polite" }),
    findingList(differences, select),
  );
}

export function showDifferences(scene: Scene): void {
  const { state, change, save } = scene;
  const { run = 0, differences, groups, items, ...pictures }: Partial<ShownRun> = scene.shown.selected ?? {};
  const { focus, cell, query } = state.view;
  const container = find("#differences");
  const select = (chosen: Focus) =>
    change(() => {
      const isAgain = markOf(chosen) === markOf(state.view.focus) && !state.view.cell;
      state.look({ focus: isAgain ? undefined : chosen, cell: undefined });
    });
  redraw(container, [differences], () => differences && section(scene, differences, select));
  if (!differences) return;

  const pick = ({ dataset }: SVGElement) => {
    const { cluster = "", class: gtClass = "", tip = "", side, group } = dataset;
    if (group !== undefined) select({ side: side as Focus["side"], index: Number(group) });
    else change(() => state.look({ cell: { cluster, gtClass, title: tip } }));
  };
  showPicture(scene, find(".heatmap", container), pictures.heatmap, pick);
  if (differences.has_flow) showPicture(scene, find(".flow", container), pictures.flow, pick);
  redraw(find(".matches", container), [groups], () => [
    groups?.map(({ title, ...group }) => button(title, () => select(group), { "data-focus": markOf(group) })),
    groups?.length === 0 && h("span", { class: "hint" }, `No label holds “${query}”.`),
  ]);
  const chosen = find(".chosen", container);
  redraw(chosen, [items], () => {
    if (!items) return null;
    requestAnimationFrame(() => chosen.scrollIntoView({ block: "nearest" }));
    return itemList(items, () =>
      save("partscore-items.csv", "writeItems", state.job, run, (cell ?? focus) as Cell | Focus),
    );
  });
  for (const mark of container.querySelectorAll<HTMLElement>("[data-focus], [data-cluster]")) {
    const { dataset } = mark;
    const isChosen = dataset.focus
      ? dataset.focus === markOf(focus)
      : dataset.cluster === cell?.cluster && dataset.class === cell?.gtClass;
    if (isChosen || mark.ariaPressed) mark.ariaPressed = isChosen ? "true" : null;
  }
}
