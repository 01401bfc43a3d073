import type { Format } from "../../lib/index.ts";
import { filesOf, type Subject } from "../../protocol.ts";
import { button, buttonRow, type Child, download, find, h, redraw } from "../dom.ts";
import type { Scene } from "../scene.ts";

const FORMATS: [format: Format, title: string, extension: string][] = [
  ["html", "HTML report", "html"],
  ["csv", "CSV", "csv"],
  ["json", "JSON", "json"],
  ["markdown", "Markdown", "md"],
  ["latex", "LaTeX", "tex"],
];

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

function subjectsOf(
  { runs, sweep, selected, matrix }: Scene["shown"],
  selection = "Scores",
): [string, Subject][] {
  const subjects: [string, Subject][] = [];
  const run = selected?.run ?? 0;
  if (runs) {
    const { view, order, leaders } = runs;
    subjects.push([
      view.are_groups ? "All groups" : "All runs",
      { kind: "runs", order, measure: leaders?.measure, run },
    ]);
  }
  if (sweep) subjects.push(["All thresholds", { kind: "sweep", run }]);
  if (selected?.headline) subjects.push([selection, { kind: "run", run }]);
  if (matrix) subjects.push(["Matrix", { kind: "matrix", measure: matrix.measure }]);
  return subjects;
}

/** `selection` says what the scores on show are of, if they are one of many. */
export function showExports({ state, shown, save }: Scene, selection?: string): void {
  const { job } = state;
  const { selected, snippet } = shown;
  const subjects = subjectsOf(shown, selection);
  const hasItems = job.table === undefined && selected?.differences?.has_flow;
  redraw(find("#exports"), [job, JSON.stringify(subjects), hasItems, snippet], () => {
    const rows = subjects.map(([title, subject]) => {
      const stem = subject.kind === "matrix" ? `matrix-${subject.measure}` : subject.kind;
      const offer = ([format, name, extension]: (typeof FORMATS)[number]) =>
        button(name, () => save(`partscore-${stem}.${extension}`, "write", job, subject, format), {
          "data-key": title + name,
        });
      return buttonRow(title, FORMATS.map(offer));
    });
    const annotate = () => save("partscore-annotation.csv", "writeAnnotation", job, selected?.run ?? 0);
    const annotation =
      hasItems &&
      buttonRow("Annotation", [
        button("CSV", annotate, { "data-key": "annotation" }),
        h("p", { class: "hint" }, "Each item, named for the largest class in its cluster."),
      ]);
    // The Python code needs these, and the user has no file of them.
    const unsaved = filesOf(job).filter((file) => state.texts.has(file));
    const inputs = unsaved.map((file) => button(file.name, () => download(file.name, file)));
    const files = inputs.length > 0 && buttonRow("Input files", inputs);
    return (
      rows.length > 0 &&
      h("section", {}, h("h2", {}, "Export"), rows, annotation, files, snippet && python(snippet))
    );
  });
}
