// The ways in: files that are picked or dropped, pasted labels and a typed table.

import type { Side } from "../../lib/index.ts";
import { find, h } from "../dom.ts";
import type { Scene } from "../scene.ts";
import type { State } from "../state.ts";
import { askForLabels, askForTable } from "./dialog.ts";

export const SIDES = ["partition", "gt"] as const;
const PASTED = { partition: "pasted.txt", gt: "pasted_truth.txt" };

export function typeTable(state: State, change: Scene["change"]): void {
  askForTable(state.job.table, (text) => change(() => state.setTable(text)));
}

/** A drop beside the cards fills the side that is waiting, or else adds to the runs. It replaces no file. */
function targetOf({ target }: Event, { job, example, lacksGt }: State): Side | "more" {
  const card = SIDES.find((side) => target instanceof Element && target.closest(`#${side}`));
  if (card || example || job.partitions.length === 0) return card ?? "partition";
  return lacksGt ? "gt" : "more";
}

export function listenForInput(state: State, change: Scene["change"]): void {
  const take = (target: Side | "more", files: File[]) =>
    change(() => {
      if (target === "more") state.add(files);
      else if (target === "gt" && files.length > 1) state.candidates = files;
      else state.bring(target, files);
    });
  const onPick = (input: HTMLInputElement, target: Side | "more") =>
    input.addEventListener("change", () => {
      if (input.files?.length) take(target, [...input.files]);
      // Picking the same file again, perhaps corrected, is then a change too.
      input.value = "";
    });
  for (const side of SIDES) {
    onPick(find(`#${side}-input`), side);
    find(`#${side} .paste`).addEventListener("click", () =>
      askForLabels(side, undefined, (text) => take(side, [state.fileOf(PASTED[side], text)])),
    );
  }
  const more = h("input", { type: "file", multiple: true });
  onPick(more, "more");
  find(".more").addEventListener("click", () => more.click());
  find("#type-table").addEventListener("click", () => typeTable(state, change));
  find("#clear").addEventListener("click", () => {
    change(() => state.clear());
    find("#partition-input").focus();
  });

  const highlight = (over?: Side | "more") => {
    for (const side of SIDES)
      find(`#${side}`).classList.toggle("over", side === (over === "more" ? "partition" : over));
  };
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(targetOf(event, state));
  });
  addEventListener("dragleave", () => highlight());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    highlight();
    take(targetOf(event, state), files);
  });
}
