// Where the two sides differ: the pictures, the items of a cell, and the ranked findings.

import type { Differences } from "../../protocol.ts";
import { button, download, fill, find, grouped, h, scroller, svg } from "../dom.ts";

type Items = { ids: string[]; total: number };
type FindItems = (cluster: string, gtClass: string, done: (items: Items) => void) => void;

const CELL = "[data-cluster]";
const FIRST_FINDINGS = 6;
/** Pictures wider than this would shrink too much side by side. */
const HALF_WIDTH = 620;
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** The core escapes all text in its pictures, and they hold no script or style. */
export function parse(markup: string): SVGSVGElement {
  return new DOMParser().parseFromString(markup, "image/svg+xml").querySelector("svg") as SVGSVGElement;
}

/** Makes the cells buttons with one tab stop between them, which the arrow keys move. */
function enliven(picture: SVGSVGElement, pick: (cell: SVGElement) => void): void {
  const cells = [...picture.querySelectorAll<SVGElement>(CELL)];
  const cellOf = ({ target }: Event) => (target as Element).closest<SVGElement>(CELL);
  picture.role = "group";
  for (const [at, cell] of cells.entries()) {
    cell.role = "button";
    cell.ariaLabel = cell.getAttribute("data-tip");
    cell.tabIndex = at === 0 ? 0 : -1;
  }
  picture.addEventListener("click", (event) => {
    const cell = cellOf(event);
    if (cell) pick(cell);
  });
  picture.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    if (!cell) return;
    const next = cells[cells.indexOf(cell) + (STEPS[event.key] ?? Number.NaN)];
    if (next) {
      [cell.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    } else if (event.key === "Enter" || event.key === " ") pick(cell);
    else return;
    event.preventDefault();
  });
}

function panel(title: string, markup: string, picture: SVGSVGElement): HTMLElement {
  // The page's tooltip shows at once, and for the keyboard too.
  for (const tip of picture.querySelectorAll("title")) {
    if (tip.parentNode !== picture) (tip.parentNode as Element).setAttribute("data-tip", tip.textContent);
    tip.remove();
  }
  const name = `${title.toLowerCase().replace(" ", "-")}.svg`;
  const save = button("Save SVG", () => download(name, markup), {
    class: "link",
    "aria-label": `Save SVG: ${title}`,
  });
  return h(
    "div",
    { class: "panel picture" },
    h("div", { class: "heading" }, h("h3", {}, title), save),
    picture,
  );
}

function itemList(title: string, { ids, total }: Items): HTMLElement {
  const more = total > ids.length && `These are the first ${grouped(ids.length)} of ${grouped(total)}.`;
  return h(
    "div",
    { class: "items" },
    h("h4", {}, title.replaceAll("\n", ", ")),
    scroller(
      "Items",
      h(
        "ul",
        {},
        ids.map((id) => h("li", {}, id)),
      ),
    ),
    more && h("p", { class: "hint" }, more),
  );
}

function findingList({ findings, unlisted, flow }: Differences): HTMLElement | false {
  const entries = findings.map(({ kind, text, share }) => {
    const bar =
      share !== null &&
      svg("svg", { "aria-hidden": true }, svg("rect", { width: `${100 * share}%`, height: "100%" }));
    return h("li", {}, h("span", { class: "kind" }, kind), h("p", {}, text), bar);
  });
  const rest = [h("ol", {}, entries.slice(FIRST_FINDINGS)), unlisted && h("p", { class: "hint" }, unlisted)];
  return (
    entries.length > 0 &&
    h(
      "div",
      { class: "findings" },
      h("h3", {}, flow ? "Splits and merges, worst first" : "What became of the communities"),
      h("ol", {}, entries.slice(0, FIRST_FINDINGS)),
      entries.length > FIRST_FINDINGS &&
        h("details", {}, h("summary", {}, `${entries.length - FIRST_FINDINGS} more`), rest),
    )
  );
}

export function showDifferences(differences: Differences, findItems?: FindItems): void {
  const [panels, items] = [h("div", { class: "panels" }), h("div", { "aria-live": "polite" })];
  const pick = (cell: SVGElement) => {
    const { cluster = "", class: gtClass = "", tip = "" } = cell.dataset;
    for (const other of panels.querySelectorAll<SVGElement>(CELL)) {
      other.ariaPressed =
        other.dataset.cluster === cluster && other.dataset.class === gtClass ? "true" : null;
    }
    findItems?.(cluster, gtClass, (found) => {
      fill(items, itemList(tip, found));
      cell.ownerSVGElement?.after(items);
      items.scrollIntoView({ block: "nearest" });
    });
  };
  const draw = (title: string, markup: string) => {
    const picture = parse(markup);
    if (picture.width.baseVal.value > HALF_WIDTH) panels.classList.add("wide");
    const framed = panel(title, markup, picture);
    enliven(picture, pick);
    panels.append(framed);
  };
  const { flow } = differences;
  const help = findItems && ` Select a cell${flow ? " or a ribbon" : ""} to list its items.`;
  const summary = h("p", { class: "hint" }, differences.summary.join(" "), help);
  fill(
    find("#differences"),
    h("section", {}, h("h2", {}, "Where they differ"), summary, panels, findingList(differences)),
  );
  draw("Heat map", differences.heatmap);
  // A picture can have a thousand cells. One a frame keeps the page responsive.
  if (flow) requestAnimationFrame(() => setTimeout(() => draw("Flow diagram", flow)));
}
