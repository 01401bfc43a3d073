// The two sides: their files, and how each was read.

import type { ErrorDetails, Preview, Reading, Side } from "../../lib/index.ts";
import type { Catalogue, FileView, Job, Settings } from "../../protocol.ts";
import { button, type Child, fill, find, h, previewTable, scroller } from "../dom.ts";
import { pickers } from "./pickers.ts";

export interface InputActions {
  /** New files, in place of those on that side. */
  bring(side: Side, files: File[]): void;
  keep(side: Side, files: File[]): void;
  promote(at: number): void;
  paste(side: Side): void;
  set(settings: Settings): void;
}

const SIDES = ["partition", "gt"] as const;
/** A preview of a very wide table shows its first columns. */
const MOST_COLUMNS = 80;
/** The file whose details the user opened, on each side. */
const opened: Partial<Record<Side, File>> = {};

export function listenForFiles(job: () => Job, actions: InputActions): void {
  const take = (side: Side, files: File[]) => files.length > 0 && actions.bring(side, files);
  const onPick = (input: HTMLInputElement, use: (files: File[]) => void) =>
    input.addEventListener("change", () => {
      use([...(input.files ?? [])]);
      // Picking the same file again, perhaps corrected, is then a change too.
      input.value = "";
    });
  for (const side of SIDES) {
    onPick(find(`#${side}-input`), (files) => take(side, files));
    find(`#${side} .paste`).addEventListener("click", () => actions.paste(side));
  }
  const more = h("input", { type: "file", multiple: true });
  onPick(more, (files) => files.length > 0 && actions.keep("partition", [...job().partitions, ...files]));
  find(".more").addEventListener("click", () => more.click());

  const sideAt = ({ target }: Event): Side =>
    target instanceof Element && target.closest("#gt") ? "gt" : "partition";
  const highlight = (over?: Side) => {
    for (const side of SIDES) find(`#${side}`).classList.toggle("over", side === over);
  };
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(sideAt(event));
  });
  addEventListener("dragleave", () => highlight());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    highlight();
    // There is one ground truth. Of several files, the user can then say which it is.
    take(files.length > 1 ? "partition" : sideAt(event), files);
  });
}

function details({ preview, reading }: FileView): Child {
  const roleOf = (column: string) => {
    if (reading?.id_columns.includes(column)) return "id";
    if (column === reading?.score_column) return "score";
    if (column === reading?.weight_column) return "weight";
    if (column === reading?.by_column) return "group";
    return reading?.label_columns.includes(column) ? "label" : undefined;
  };
  const narrowed = preview && {
    columns: preview.columns.slice(0, MOST_COLUMNS),
    rows: preview.rows.slice(0, 5).map((row) => row.slice(0, MOST_COLUMNS)),
  };
  return [narrowed && previewTable(narrowed, roleOf), reading && reasons(reading)];
}

function reasons({ layout_reason, header, header_reason }: Reading): HTMLElement {
  const ofHeader = header_reason ? ` ${header ? "Header" : "No header"}: ${header_reason}.` : "";
  return h("p", { class: "hint" }, `Layout: ${layout_reason}.${ofHeader}`);
}

export function showInputs(
  job: Job,
  views: FileView[],
  catalogue: Catalogue | undefined,
  actions: InputActions,
  fault?: ErrorDetails,
): void {
  const { partitions, settings } = job;
  const gtIsColumn = !job.gt && settings.gtColumn !== undefined;

  const entry = (side: Side, file: File, at: number) => {
    const view =
      views[side === "gt" ? partitions.length : at] ?? (gtIsColumn ? { preview: views[0]?.preview } : {});
    const { reading } = view;
    const key = `${side}-${at}`;
    const link = (text: string, action: () => void) =>
      button(text, action, { class: "link", "data-key": key + text });
    const remove = () => {
      actions.keep(side, side === "gt" ? [] : partitions.toSpliced(at, 1));
      find(`#${side}-input`).focus();
    };
    const isFaulty = fault?.input === file.name && fault.side === side && !reading;
    const isOpen = opened[side] === file || isFaulty;
    const content = () => [details(view), catalogue && pickers(side, key, view, job, catalogue, actions.set)];
    const summary = h("summary", { "data-key": key }, "Preview and columns");
    const disclosure = h("details", { open: isOpen }, summary, isOpen && content());
    summary.addEventListener("click", () => {
      opened[side] = disclosure.open ? undefined : file;
      fill(disclosure, summary, content());
    });
    disclosure.addEventListener("change", () => Object.assign(opened, { [side]: file }), true);
    return h(
      "li",
      { class: "file" },
      h(
        "div",
        { class: "row" },
        h("strong", { class: "name" }, h("bdi", {}, file.name)),
        side === "partition" &&
          partitions.length > 1 &&
          link("Use as ground truth", () => actions.promote(at)),
        side === "gt" && job.gt && partitions.length === 1 && link("Swap sides", () => actions.promote(0)),
        link("Remove", remove),
      ),
      reading && h("p", { class: "hint summary" }, [reading.summary, ...reading.notes].join(". ")),
      reading?.warnings.map((warning) => h("p", { class: "warning" }, warning)),
      Boolean(view.preview?.rows.length) && disclosure,
    );
  };

  const files = { partition: partitions, gt: job.gt ? [job.gt] : gtIsColumn ? partitions.slice(0, 1) : [] };
  find("#sides").hidden = job.table !== undefined;
  for (const side of SIDES) {
    const entries = files[side].map((file, at) => entry(side, file, at));
    find(`#${side}`).classList.toggle("filled", entries.length > 0);
    fill(find(`#${side} .files`), entries.length > 0 && h("ul", { class: "file-list" }, entries));
  }
}

/** Without a preview, the text could not be read as a table and is shown as it was typed. */
export function showTypedTable(text: string, preview: Preview | undefined, edit: () => void): void {
  const heading = h(
    "div",
    { class: "heading" },
    h("h2", {}, "Contingency table"),
    button("Edit", edit, { class: "link" }),
  );
  const content = preview
    ? previewTable(preview, () => undefined)
    : scroller("As typed", h("pre", {}, text.slice(0, 2000)));
  const hint = h("p", { class: "hint" }, "Rows are the partition's clusters, and columns the true classes.");
  fill(find("#typed"), h("div", { class: "side" }, heading, hint, h("div", { class: "file" }, content)));
}
