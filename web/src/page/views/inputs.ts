// The two sides: their files, and how each was read.

import type { Preview, Reading, Side } from "../../lib/index.ts";
import { type Catalogue, type FileView, filesOf, type Read, type Settings } from "../../protocol.ts";
import { type Child, find, h, link, previewTable, redraw, scroller } from "../dom.ts";
import { WITHOUT_TRUTH } from "../roles.ts";
import type { Scene } from "../scene.ts";
import type { State } from "../state.ts";
import { showColumns } from "./columns.ts";
import { askForLabels } from "./dialog.ts";
import { SIDES, typeTable } from "./intake.ts";
import { isReadAsPairs, pickers } from "./pickers.ts";

type Change = Scene["change"];

const FIRST_ROWS = 5;

/** Each file's entry lasts as long as the file, and with it whether its details are open. */
const entries = new WeakMap<File, HTMLElement>();

/** Details that the user has turned to. The others are open while a question is about their file. */
const touched = new WeakSet<Element>();

function newEntry(change: Change): HTMLElement {
  const parts = ["columns", "first-rows", "options"].map((name) => h("div", { class: name }));
  const touch = () => touched.add(details);
  const listeners = { ontoggle: () => change(() => {}), onclick: touch, oninput: touch };
  const details: HTMLElement = h("details", listeners, h("summary", {}, "Preview and columns"), parts);
  return h("li", { class: "file" }, h("div", { class: "row" }), h("div", { class: "how" }), details);
}

function entryOf(file: File, change: Change): HTMLElement {
  const entry = entries.get(file) ?? newEntry(change);
  entries.set(file, entry);
  return entry;
}

function howRead({ summary, notes, warnings }: Reading): Child {
  return [
    h("p", { class: "hint summary" }, [summary, ...notes].join(". ")),
    warnings.map((warning) => h("p", { class: "warning" }, warning)),
  ];
}

function reasons({ layout_reason, header, header_reason }: Reading): HTMLElement {
  const ofHeader = header_reason ? ` ${header ? "Header" : "No header"}: ${header_reason}.` : "";
  return h("p", { class: "hint" }, `Layout: ${layout_reason}.${ofHeader}`);
}

/** Without a preview, the text could not be read as a table and is shown as it was typed. */
function typedTable(text: string, preview: Preview | undefined, edit: () => void): HTMLElement {
  const heading = h("div", { class: "heading" }, h("h2", {}, "Contingency table"), link("Edit", edit));
  const content = preview ? previewTable(preview) : scroller("As typed", h("pre", {}, text.slice(0, 2000)));
  const hint = h("p", { class: "hint" }, "Rows are the partition's clusters, and columns the true classes.");
  return h("div", { class: "side" }, heading, hint, h("div", { class: "file" }, content));
}

export function showInputs(
  state: State,
  read: Read | undefined,
  catalogue: Catalogue | undefined,
  change: Change,
): void {
  const { job, undo } = state;
  const { partitions, gt, settings } = job;
  const viewOf = (file: File): FileView => read?.files[filesOf(job).indexOf(file)] ?? {};
  const set = (changes: Settings) => change(() => state.set(changes));

  const actions = (side: Side, file: File) => {
    const text = state.texts.get(file);
    const promote = (chosen: File) => () => change(() => state.promote(chosen, (one) => viewOf(one).reading));
    const remove = () => {
      change(() => state.remove(file));
      find(`#${side}-input`).focus();
    };
    return [
      h("strong", { class: "name" }, h("bdi", {}, file.name)),
      text !== undefined &&
        link("Edit", () => askForLabels(side, text, (edited) => change(() => state.edit(file, edited)))),
      side === "partition" && partitions.length > 1 && link("Use as ground truth", promote(file)),
      side === "gt" &&
        partitions.length === 1 &&
        link("Swap sides", promote(partitions[0] as File), { "data-key": "swap" }),
      link("Remove", remove, { "aria-label": `Remove ${file.name}` }),
    ];
  };

  const showDetails = (side: Side, file: File, details: HTMLElement, preview: Preview) => {
    const { reading } = viewOf(file);
    const hasRoles = preview.columns.length > 1 && !isReadAsPairs(side, reading, settings);
    const peers = side === "gt" ? [] : partitions.filter((other) => other !== file);
    const readings = [file, ...peers].map((one) => viewOf(one).reading);
    const table = { side, readings, mayHoldTruth: file === (gt ?? partitions[0]) };
    if (hasRoles) showColumns(find(".columns", details), table, preview, state, set);
    else redraw(find(".columns", details), [], () => null);
    redraw(
      find(".first-rows", details),
      [hasRoles || preview],
      () => !hasRoles && previewTable({ ...preview, rows: preview.rows.slice(0, FIRST_ROWS) }),
    );
    const key = `${side}-${partitions.indexOf(file)}`;
    // A new reading that changes no picker leaves alone whatever is being typed.
    const facts = JSON.stringify([
      preview.columns,
      reading && [reading.layout_reason, reading.header_reason, reading.id_columns],
    ]);
    redraw(find(".options", details), [job, facts, catalogue], () => [
      catalogue && pickers(side, key, { preview, reading }, job, catalogue, set),
      reading && reasons(reading),
    ]);
  };

  const showFile = (side: Side, file: File) => {
    const [entry, { preview, reading }] = [entryOf(file, change), viewOf(file)];
    const details = find<HTMLDetailsElement>("details", entry);
    redraw(find(".row", entry), [job, read], () => actions(side, file));
    redraw(find(".how", entry), [reading], () => reading && howRead(reading));
    details.hidden = !preview?.rows.length;
    const fault = read?.failure?.details;
    if (!touched.has(details)) details.open = fault?.input === file.name && fault.side === side;
    if (details.open && preview) showDetails(side, file, details, preview);
  };

  const gtColumn = gt || partitions.length === 0 ? undefined : settings.gtColumn;
  const columnEntry = () =>
    h(
      "li",
      { class: "file" },
      h(
        "div",
        { class: "row" },
        h("strong", { class: "name" }, h("bdi", {}, String(gtColumn))),
        link("Remove", () => set(WITHOUT_TRUTH)),
      ),
      h("p", { class: "hint" }, "A column of ", h("bdi", {}, partitions[0]?.name), "."),
    );

  find("#sides").hidden = job.table !== undefined;
  for (const side of SIDES) {
    const files = side === "partition" ? partitions : gt ? [gt] : [];
    const isColumn = side === "gt" && gtColumn !== undefined;
    find(`#${side}`).classList.toggle("filled", files.length > 0 || isColumn);
    redraw(find(`#${side} .files`), [isColumn && gtColumn, ...files], () => {
      const listed = isColumn ? [columnEntry()] : files.map((file) => entryOf(file, change));
      return listed.length > 0 && h("ul", { class: "file-list" }, listed);
    });
    for (const file of files) showFile(side, file);
  }
  redraw(
    find("#typed"),
    [job.table, read?.table],
    () => job.table !== undefined && typedTable(job.table, read?.table, () => typeTable(state, change)),
  );
  redraw(
    find("#undo"),
    [undo],
    () =>
      undo &&
      h(
        "p",
        { class: "hint" },
        undo.text,
        " ",
        link("Undo", () => change(() => state.takeBack())),
      ),
  );
}
