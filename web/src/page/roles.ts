// What each column of a table is used for. A mark counts at once, before the file has been read again.

import type { Reading, Side } from "../lib/index.ts";
import type { Job, Settings } from "../protocol.ts";
import { listed, optionOf } from "./settings.ts";

export type Role = "id" | "run" | "truth" | "weight" | "group" | "ignored";

/** One file's columns. `readings` are those of all the files on its side, its own first. */
export interface Table {
  side: Side;
  /** The first partition file holds the ground truth, unless that has a file of its own. */
  mayHoldTruth: boolean;
  readings: (Reading | undefined)[];
}

function optionsOf({ side, mayHoldTruth }: Table): Partial<Record<Role, string>> {
  return {
    id: optionOf(side, "idColumn"),
    ...(side === "partition" && { run: "column" }),
    ...(mayHoldTruth && { truth: "gtColumn", weight: "weightColumn" }),
    group: "by",
  };
}

/** Weights and groups need a ground truth. */
export function offeredRoles(table: Table, { gt, settings }: Job): Role[] {
  const hasTruth = gt !== undefined || settings.gtColumn !== undefined;
  const roles = Object.keys(optionsOf(table)) as Role[];
  return [...roles.filter((role) => hasTruth || (role !== "weight" && role !== "group")), "ignored"];
}

function columnsOf(role: Role, table: Table, settings: Settings, readings = table.readings): string[] {
  const marked = listed(settings[optionsOf(table)[role] ?? ""]);
  if (marked.length > 0 && !marked.includes("*")) return marked.filter((name) => name !== "none");
  if (role === "id") return readings[0]?.id_columns ?? [];
  const isLabels = role === (table.side === "gt" ? "truth" : "run");
  return isLabels ? [...new Set(readings.flatMap((reading) => reading?.label_columns ?? []))] : [];
}

/** The columns that are in use. */
export function rolesOf(table: Table, settings: Settings): Map<string, Role> {
  const roles = Object.keys(optionsOf(table)) as Role[];
  const own = table.readings.slice(0, 1);
  return new Map(
    roles.flatMap((role) => columnsOf(role, table, settings, own).map((name) => [name, role] as const)),
  );
}

/** The changes that give `columns` this role, and take any other from them. */
export function marked(table: Table, settings: Settings, columns: string[], wanted: Role): Settings {
  const changes: Settings = {};
  const given = new Set(columns);
  for (const [role, option] of Object.entries(optionsOf(table)) as [Role, string][]) {
    const before = columnsOf(role, table, settings);
    const rest = before.filter((name) => !given.has(name));
    // Several ids make one together, but the first that is marked replaces a guess.
    const gathers = role === "run" || (role === "id" && settings[option] !== undefined);
    const after = role === wanted ? [...(gathers ? rest : []), ...columns] : rest;
    // The runs are always spelled out, or a column that was just set free could join them.
    if (role !== wanted && rest.length === before.length && (role !== "run" || rest.length === 0)) continue;
    if (role === "id") changes[option] = after.length > 0 ? after : "none";
    else changes[option] = role === "run" && after.length > 0 ? after : after[0];
  }
  const losesTruth = table.side === "partition" && "gtColumn" in changes && changes.gtColumn === undefined;
  return losesTruth ? { ...changes, ...WITHOUT_TRUTH } : changes;
}

export const WITHOUT_TRUTH: Settings = { gtColumn: undefined, weightColumn: undefined, by: undefined };

/** The changes that leave every column to the reader again. */
export function unmarked(table: Table): Settings {
  return Object.fromEntries(Object.values(optionsOf(table)).map((option) => [option, undefined]));
}
