// A table's columns, each with its first values and what it is used for.

import type { Preview } from "../../lib/index.ts";
import type { Settings } from "../../protocol.ts";
import { fill, find, grouped, h, link, redraw, scroller } from "../dom.ts";
import { marked, offeredRoles, type Role, rolesOf, type Table, unmarked } from "../roles.ts";
import type { State } from "../state.ts";

const TITLES: Record<Role, string> = {
  id: "Id",
  run: "Run",
  truth: "Ground truth",
  weight: "Weights",
  group: "Groups",
  ignored: "Ignored",
};
/** The rest are reached by their names. */
const MOST_LISTED = 100;
/** With more columns than this, they can be searched and marked together. */
const FEW = 6;
const FIRST_VALUES = 4;

/** A table as it is now. The controls outlive each reading of it, so that none is redrawn under the pointer. */
const tables = new WeakMap<Element, Table>();

export function showColumns(
  container: HTMLElement,
  table: Table,
  { columns, rows }: Preview,
  state: State,
  set: (settings: Settings) => void,
): void {
  tables.set(container, table);
  const current = () => tables.get(container) ?? table;
  const mark = (names: string[], role: Role) => set(marked(current(), state.job.settings, names, role));
  const matching = () => {
    const query = container.querySelector("input")?.value.trim().toLowerCase() ?? "";
    return columns.filter((name) => name.toLowerCase().includes(query));
  };
  const line = (name: string) => {
    const options = Object.entries(TITLES).map(([value, title]) => h("option", { value }, title));
    const onchange = () => mark([name], control.value as Role);
    const control = h("select", { "aria-label": `Use of ${name}`, "data-column": name, onchange }, options);
    control.prepend(h("option", { value: "", hidden: true }, "Undecided"));
    const values = rows
      .slice(0, FIRST_VALUES)
      .map((row) => h("bdi", {}, row[columns.indexOf(name)] || "(blank)"));
    return h("li", {}, h("div", {}, h("bdi", {}, name), h("small", {}, values)), control);
  };
  const list = () => {
    const names = matching();
    const more = names.length - MOST_LISTED;
    return [
      h("ul", {}, names.slice(0, MOST_LISTED).map(line)),
      more > 0 && h("p", { class: "hint" }, `Type a name to reach the other ${grouped(more)}.`),
    ];
  };
  const showRoles = () => {
    const [roles, offered] = [rolesOf(current(), state.job.settings), offeredRoles(current(), state.job)];
    for (const control of container.querySelectorAll("select")) {
      const role = roles.get(control.dataset.column ?? "") ?? (current().readings[0] ? "ignored" : "");
      if (control.value !== role) control.value = role;
      for (const option of control.options)
        option.hidden = option.disabled = !offered.includes(option.value as Role);
    }
  };
  // Ids and the truth stay as they are, so that one click can take all the rest.
  const markAll = (role: Role) => () => {
    // Of all the columns, the reader knows which hold ids or measurements.
    if (role === "run" && matching().length === columns.length) return set({ column: "*" });
    const roles = rolesOf(current(), state.job.settings);
    mark(
      matching().filter((name) => (roles.get(name) ?? "run") === "run"),
      role,
    );
  };
  const oninput = () => {
    fill(find(".scroll", container), list());
    showRoles();
  };
  const isMany = columns.length > FEW;
  redraw(container, [JSON.stringify([columns, rows])], () => [
    isMany &&
      h("input", { type: "text", placeholder: "Find columns", "aria-label": "Find columns", oninput }),
    scroller("Columns", list()),
    h(
      "div",
      { class: "row" },
      isMany &&
        table.side === "partition" && [
          link("Mark these as runs", markAll("run")),
          link("Ignore these", markAll("ignored")),
        ],
      link("Choose automatically", () => set(unmarked(current()))),
    ),
  ]);
  showRoles();
}
