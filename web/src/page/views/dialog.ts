// Asks for text: pasted labels, or a typed table.

import type { Side } from "../../lib/index.ts";
import { button, h } from "../dom.ts";

interface Prompt {
  title: string;
  help: string;
  placeholder: string;
  action: string;
  text?: string;
}

function ask({ title, help, placeholder, action, text }: Prompt, done: (text: string) => void): void {
  const area = h(
    "textarea",
    { id: "entry", rows: 9, placeholder, required: true, spellcheck: "false", wrap: "off" },
    text,
  );
  const form = h(
    "form",
    { method: "dialog", onsubmit: () => done(area.value) },
    h("h2", { id: "entry-title" }, title),
    h("label", { for: "entry", class: "hint" }, help),
    area,
    h(
      "div",
      { class: "row" },
      button("Cancel", () => dialog.close()),
      h("button", { class: "primary" }, action),
    ),
  );
  const dialog = h("dialog", { "aria-labelledby": "entry-title", onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}

export function askForLabels(side: Side, text: string | undefined, done: (text: string) => void): void {
  const prompt = {
    title: side === "gt" ? "Paste the ground truth" : "Paste the partition",
    help: "Columns copied from a spreadsheet, one label a line, one cluster a line, or JSON.",
    placeholder: "id,cluster\na,1\nb,1\nc,2",
    action: "Use these labels",
  };
  ask({ ...prompt, text }, done);
}

export function askForTable(text: string | undefined, done: (text: string) => void): void {
  const prompt = {
    title: "Type a contingency table",
    help: "Counts of items: a row for each cluster, a column for each true class. Names are optional. Leave out totals.",
    placeholder: "40  3  2\n 5 45  5\n 5  2 43",
    action: "Score this table",
  };
  ask({ ...prompt, text }, done);
}
