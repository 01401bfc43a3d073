// A picture from the core in a panel, with marks that the pointer, a finger and the keys can all reach.

import { find, h, link, redraw } from "../dom.ts";
import type { Scene } from "../scene.ts";

type Place = [row: number, column: number];

const STEPS: Record<string, Place> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const CELL = "[data-at]";

/** The core escapes all text in its pictures, and they hold no script or style. */
export function parse(markup: string): SVGSVGElement {
  const picture = new DOMParser()
    .parseFromString(markup, "image/svg+xml")
    .querySelector("svg") as SVGSVGElement;
  // The page's tooltip shows at once, and for the keyboard too.
  for (const tip of picture.querySelectorAll("title")) {
    const owner = tip.parentNode as Element;
    owner.setAttribute(owner === picture ? "aria-label" : "data-tip", tip.textContent);
    tip.remove();
  }
  return picture;
}

const placeOf = (cell: SVGElement) => (cell.dataset.at ?? "").split(" ").map(Number) as Place;

/** The next cell in the same row or column. Empty cells are not drawn, so failing that it is the nearest that way. */
function neighbour(cells: SVGElement[], from: SVGElement, [down, right]: Place): SVGElement | undefined {
  const [row, column] = placeOf(from);
  const ahead = cells.flatMap((cell) => {
    const [rows, columns] = [placeOf(cell)[0] - row, placeOf(cell)[1] - column];
    const [along, across] = [rows * down + columns * right, Math.abs(down ? columns : rows)];
    return along > 0 ? { cell, along, across } : [];
  });
  ahead.sort((a, b) => Math.sign(a.across) - Math.sign(b.across) || a.along - b.along || a.across - b.across);
  return ahead[0]?.cell;
}

/** Makes the cells buttons with one tab stop between them, which the arrow keys move. */
function enliven(picture: SVGSVGElement, pick: (mark: SVGElement) => void): SVGSVGElement {
  const cells = [...picture.querySelectorAll<SVGElement>(CELL)];
  let [stop] = cells;
  if (stop) picture.role = "group";
  for (const cell of cells) {
    cell.role = "button";
    cell.ariaLabel = cell.getAttribute("data-tip");
    cell.tabIndex = cell === stop ? 0 : -1;
    cell.dataset.key = cell.dataset.at;
  }
  picture.addEventListener("click", ({ target }) => {
    const mark = (target as Element).closest<SVGElement>(`${CELL}, [data-run], [data-group]`);
    if (mark) pick(mark);
  });
  picture.addEventListener("keydown", (event) => {
    const [cell, step] = [(event.target as Element).closest<SVGElement>(CELL), STEPS[event.key]];
    if (!cell || !stop || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!step) return pick(cell);
    stop.tabIndex = -1;
    stop = neighbour(cells, cell, step) ?? cell;
    stop.tabIndex = 0;
    stop.focus();
  });
  return picture;
}

export function picturePanel(name: string, title: string): HTMLElement {
  const heading = h("div", { class: "heading" }, h("h3", {}, title), h("span", { class: "save" }));
  return h("div", { class: `panel picture ${name}` }, heading, h("div", { class: "drawing" }));
}

export function offerToSave({ state, save }: Scene, panel: HTMLElement, markup: string): void {
  const title = find("h3", panel).textContent;
  const name = `${title.toLowerCase().replaceAll(" ", "-")}.svg`;
  redraw(find(".save", panel), [markup], () =>
    link("Save SVG", () => save(name, "writePicture", state.job, markup), {
      "aria-label": `Save SVG: ${title}`,
      "data-key": "save",
    }),
  );
}

/** Until there is markup, the panel keeps the picture that it has, which is of the same thing at another width. */
export function showPicture(
  scene: Scene,
  panel: HTMLElement,
  markup: string | undefined,
  pick: (mark: SVGElement) => void,
): void {
  if (markup === undefined) return;
  offerToSave(scene, panel, markup);
  redraw(find(".drawing", panel), [markup], () => enliven(parse(markup), pick));
}
