// Lets the user overrule how a side's files are read.

import type { OptionValue, Reading, Side } from "../../lib/index.ts";
import type { Catalogue, FileView, Job, Settings } from "../../protocol.ts";
import { field, h, select } from "../dom.ts";
import { listed, optionOf } from "../settings.ts";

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

export function isReadAsPairs(side: Side, reading: Reading | undefined, settings: Settings): boolean {
  return [reading?.layout, settings[optionOf(side, "layout")]].some(
    (name) => name === "pairs" || name === "links",
  );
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
  return field(label, input);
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
  const sided = (name: string) => optionOf(side, name);
  const names = preview?.columns.slice(0, MOST_COLUMNS) ?? [];
  const columns: Options = names.map((name) => [name, name]);
  const offered = (choices: OptionValue[]): Options => choices.map(({ value, meaning }) => [value, meaning]);
  const picker = (option: string, label: string, options: Options, along = (_: string): Settings => ({})) =>
    select(
      `${key}-${option}`,
      label,
      [["", "Automatic"], ...options],
      String(settings[option] ?? ""),
      (value) => set({ ...along(value), [option]: value || undefined }),
    );
  // Another layout has other columns.
  const withLayout = (layout: string): Settings =>
    layout === (reading?.layout ?? "table") || (layout === "" && settings[sided("layout")] === "table")
      ? {}
      : Object.fromEntries(
          ["column", "idColumn", "scoreColumn", "threshold"].map((name) => [sided(name), undefined]),
        );

  const noiseLabels = [settings.noiseLabel ?? []].flat();
  const noiseField = (label: string | number, at: number) =>
    textField(`${key}-noise-${at}`, at ? "Or" : "Noise label", at ? "" : "-1", label, (text) => {
      const changed = noiseLabels.toSpliced(at, 1, text).filter((one) => one !== "");
      set({ noiseLabel: changed.length > 0 ? changed : undefined });
    });
  const ids = listed(settings[sided("idColumn")]);
  const isPairs = isReadAsPairs(side, reading, settings);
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
  const isTable = !reading || reading.layout === "table" || isPairs;
  return h(
    "div",
    { class: "pickers" },
    isPairs && ofPairs,
    picker(sided("layout"), "Layout", offered(catalogue.layouts), withLayout),
    reading?.header !== null && picker(sided("header"), "First row", HEADERS),
    isTable && picker(sided("separator"), "Separator", offered(catalogue.separators)),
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
