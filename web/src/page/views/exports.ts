import type { Format } from "../../lib/index.ts";
import type { Subject } from "../../protocol.ts";
import { button, type Child, download, fill, find, h } from "../dom.ts";

const FORMATS: [format: Format, title: string, extension: string][] = [
  ["csv", "CSV", "csv"],
  ["json", "JSON", "json"],
  ["markdown", "Markdown", "md"],
  ["latex", "LaTeX", "tex"],
];

function row(title: string, buttons: Child): HTMLElement {
  return h("div", { class: "row", role: "group", "aria-label": title }, h("span", {}, title), buttons);
}

function python(snippet: string): Child {
  const code = h("pre", { tabindex: 0, role: "group", "aria-label": "Python code" }, snippet);
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(code);
    // A page that may not use the clipboard leaves the code selected.
    await navigator.clipboard?.writeText(snippet).then(
      () => copy.replaceChildren("Copied"),
      () => {},
    );
  });
  return [h("div", { class: "heading" }, h("h3", {}, "The same result in Python"), copy), code];
}

/** `unsaved` are the inputs that the Python code needs and the user has no file of. */
export function showExports(
  subjects: [title: string, subject: Subject][],
  snippet: string | undefined,
  unsaved: File[],
  write: (subject: Subject, format: Format, name: string) => void,
): void {
  const rows = subjects.map(([title, subject]) => {
    const offer = ([format, name, extension]: (typeof FORMATS)[number]) =>
      button(name, () => write(subject, format, `partscore-${subject.kind}.${extension}`), {
        "data-key": title + name,
      });
    return row(title, FORMATS.map(offer));
  });
  const inputs = unsaved.map((file) => button(file.name, () => download(file.name, file)));
  const files = inputs.length > 0 && row("Input files", inputs);
  fill(find("#exports"), h("section", {}, h("h2", {}, "Export"), rows, files, snippet && python(snippet)));
}
