// Builds elements. A string child is always text, so nothing that a user wrote can become markup.

import type { Preview } from "../lib/index.ts";
import type { ShownScore } from "../protocol.ts";

export type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>;

function nodes(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodes(child) : child ? [child] : []));
}

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== null && value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  for (const child of nodes(children)) element.append(child);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return dress(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function find<E extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): E {
  const element = within.querySelector<E>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** Replaces the content. Focus moves to the new control with the same `data-key`. */
export function fill(container: Element, ...children: Child[]): void {
  const focused =
    container.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  container.replaceChildren(...nodes(children));
  if (focused)
    container
      .querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)
      ?.focus({ preventScroll: true });
}

const drawnFrom = new WeakMap<Element, unknown[]>();

/** Fills the container unless it was last drawn from these very sources, so that controls in use stay. */
export function redraw(container: Element, sources: unknown[], content: () => Child): void {
  const last = drawnFrom.get(container);
  if (last?.length === sources.length && sources.every((source, at) => source === last[at])) return;
  drawnFrom.set(container, sources);
  fill(container, content());
}

/** A link's second click of a double click would land on whatever has taken its place. */
export function link(text: string, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const onclick = (event: Event) => (event as MouseEvent).detail < 2 && action();
  return h("button", { type: "button", class: "link", onclick, ...attributes }, text);
}

export function button(content: Child, onclick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  return h("button", { type: "button", onclick, ...attributes }, content);
}

/** Buttons on one line, after their title. */
export function buttonRow(title: string, buttons: Child, label = title): HTMLElement {
  return h("div", { class: "row", role: "group", "aria-label": label }, h("span", {}, title), buttons);
}

/** The control needs an id. */
export function field(label: string, control: HTMLElement): HTMLElement {
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

export function select(
  key: string,
  label: string,
  options: [value: string, text: string][],
  chosen: string,
  onchange: (value: string) => void,
): HTMLElement {
  const entries = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const control = h("select", { id: key, "data-key": key, onchange: () => onchange(control.value) }, entries);
  return field(label, control);
}

/** A box that scrolls, which the keyboard must be able to reach. */
export function scroller(label: string, content: Child, extraClass = ""): HTMLElement {
  return h(
    "div",
    { class: `scroll ${extraClass}`, tabindex: 0, role: "group", "aria-label": label },
    content,
  );
}

export function scoreAttributes({ id, value }: ShownScore): Attributes {
  return { "data-measure": id, "data-value": Object.is(value, -0) ? "-0" : String(value) };
}

export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function tableHead(titles: string[]): HTMLElement {
  const cells = titles.map((title) => h("th", { scope: "col" }, title));
  return h("thead", {}, h("tr", {}, cells));
}

export function previewTable({ columns, rows }: Preview): HTMLElement {
  const line = (row: string[]) =>
    h(
      "tr",
      {},
      row.map((cell) => h("td", {}, cell)),
    );
  const head = columns.length > 0 && tableHead(columns);
  return scroller("First rows", h("table", { class: "preview" }, head, h("tbody", {}, rows.map(line))));
}

export function download(name: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
