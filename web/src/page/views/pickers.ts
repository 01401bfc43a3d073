// Lets the user overrule how a side's files are read.

import type { OptionValue, Reading, Side } from "../../lib/index.ts";
import type { Catalogue, FileView, Job, Settings } from "../../protocol.ts";
import { h, select } from "../dom.ts";

type Options = [value: string, text: string][];

const MOST_COLUMNS = 300;
const HEADERS: Options = [
  ["yes", "Column names"],
  ["no", "Data"],
];
const LEVELS: Options = [
  ["1", "Top"],
  ["2", "Second"],
  ["3", "Third"],
  ["4", "Fourth"],
  ["-1", "Finest"],
];
const EVERY_LEVEL: Options = [["all", "Each, as a run"]];

export function holdsPairs(reading: Reading | undefined): boolean {
  return reading?.layout === "pairs" || reading?.layout === "links";
}

function textField(
  id: string,
  label: string,
  placeholder: string,
  value: unknown,
  use: (text: string) => void,
): HTMLElement {
  const attributes = { type: "text", id, "data-key": id, size: 4, placeholder, value: value?.toString() };
  const input = h("input", { ...attributes, onchange: () => use(input.value.trim()) });
  return h("div", { class: "field" }, h("label", { for: id }, label), input);
}

export function pickers(
  side: Side,
  key: string,
  { preview, reading }: FileView,
  { settings, partitions }: Job,
  catalogue: Catalogue,
  set: (settings: Settings) => void,
): HTMLElement {
  const isGt = side === "gt";
  const sided = (name: string) => (isGt ? `gt${name.replace(/./, (first) => first.toUpperCase())}` : name);
  const names = preview?.columns.slice(0, MOST_COLUMNS) ?? [];
  const columns: Options = names.map((name) => [name, name]);
  const offered = (choices: OptionValue[]): Options => choices.map(({ value, meaning }) => [value, meaning]);
  const picker = (
    option: string,
    label: string,
    options: Options,
    unset = "Automatic",
    alsoUnset: string[] = [],
  ) => {
    const cleared = Object.fromEntries(alsoUnset.map((name) => [sided(name), undefined]));
    return select(
      `${key}-${option}`,
      label,
      [["", unset], ...options],
      String(settings[option] ?? ""),
      (value) => set({ ...cleared, [option]: value || undefined }),
    );
  };
  // A change of shape renames the columns.
  const shapePicker = (option: string, label: string, options: Options) =>
    picker(sided(option), label, options, "Automatic", ["column", "idColumn", "scoreColumn", "threshold"]);

  const labels =
    reading?.label_columns ??
    [settings.column ?? []]
      .flat()
      .map(String)
      .filter((name) => names.includes(name));
  const checkbox = (name: string) => {
    const toggled = labels.includes(name) ? labels.filter((label) => label !== name) : [...labels, name];
    const box = h("input", {
      type: "checkbox",
      checked: labels.includes(name),
      "data-key": `${key}-column-${name}`,
      onchange: () => set({ column: toggled }),
    });
    return h("label", {}, box, name);
  };
  const noiseLabels = [settings.noiseLabel ?? []].flat();
  const noiseField = (label: string | number, at: number) =>
    textField(`${key}-noise-${at}`, at ? "Or" : "Noise label", at ? "" : "-1", label, (text) => {
      const changed = noiseLabels.toSpliced(at, 1, text).filter((one) => one !== "");
      set({ noiseLabel: changed.length > 0 ? changed : undefined });
    });
  const ids = [settings[sided("idColumn")] ?? []].flat().map(String);
  const idPicker = (id: string, at: number) => {
    const [label, unset, rowOrder]: [string, string, Options] =
      at === 0 ? ["Id column", "Automatic", [["none", "None: row order"]]] : ["Together with", "Nothing", []];
    return select(`${key}-id-${at}`, label, [["", unset], ...columns, ...rowOrder], id, (name) => {
      const changed = name === "none" ? [name] : ids.toSpliced(at, 1, name).filter((one) => one !== "");
      set({ [sided("idColumn")]: changed.length > 0 ? changed : undefined });
    });
  };
  const isPairs = holdsPairs(reading) || /^(pairs|links)$/.test(String(settings[sided("layout")]));
  const ends = reading?.id_columns ?? names.slice(0, 2);
  const endPicker = (label: string, at: number) =>
    select(`${key}-end-${at}`, label, columns, ids[at] ?? ends[at] ?? "", (name) =>
      set({ [sided("idColumn")]: (ids.length === 2 ? ids : ends).toSpliced(at, 1, name) }),
    );
  const threshold = sided("threshold");
  const ofPairs = [
    ["First id", "Second id"].map(endPicker),
    columns.length > 2 && [
      picker(sided("scoreColumn"), "Scores", [...columns, ["none", "None: every row matches"]]),
      textField(`${key}-threshold`, "Threshold", isGt ? "" : "every", settings[threshold], (text) =>
        set({ [threshold]: text || undefined }),
      ),
    ],
  ];
  const hasColumns = columns.length > 1 && !isPairs;
  const isTable = !reading || reading.layout === "table" || isPairs;
  const runs = names.filter((name) => !reading?.id_columns.includes(name)).map(checkbox);
  return h(
    "div",
    { class: "pickers" },
    isPairs && ofPairs,
    hasColumns &&
      !isGt &&
      h("fieldset", {}, h("legend", {}, "Label columns"), h("div", { class: "row" }, runs)),
    hasColumns && isGt && picker("gtColumn", "Label column", columns),
    hasColumns && (ids.includes("none") ? ids : [...ids, ""]).map(idPicker),
    hasColumns && isGt && picker("weightColumn", "Weights", columns, "None"),
    hasColumns && picker("by", "Score each group of", columns, "No column"),
    shapePicker("layout", "Layout", offered(catalogue.layouts)),
    reading?.header !== null && shapePicker("header", "First row", HEADERS),
    isTable && shapePicker("separator", "Separator", offered(catalogue.separators)),
    (reading?.layout === "tree" || settings[sided("level")] !== undefined) &&
      picker(sided("level"), "Level", isGt ? LEVELS : [...LEVELS, ...EVERY_LEVEL]),
    !isGt && [...noiseLabels, ""].map(noiseField),
    !isGt &&
      Boolean(reading?.id_column ?? settings.idOffset) &&
      textField(`${key}-offset`, "Add to ids", "0", settings.idOffset, (text) =>
        set({ idOffset: text || undefined }),
      ),
    !isGt && partitions.length > 1 && h("p", { class: "hint" }, "These apply to every partition file."),
  );
}
