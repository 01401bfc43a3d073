// Partitions and hierarchies from matched pairs, and hierarchies from linkages.

import * as wasm from "../../generated/partscore_wasm.js";
import { classOf, type Entries, encodeValues } from "./encode.ts";
import { refusal } from "./errors.ts";
import { Input, isIterable, listed } from "./inputs.ts";
import { checked } from "./options.ts";
import { guarded } from "./runtime.ts";
import type { Label } from "./types.ts";

/** Each has the ids of two items. */
export type MatchedPairs = Iterable<ArrayLike<Label>>;
/** Ids that may be in no pair. */
export type PairOptions = { items?: Iterable<Label> };

/** A partition that this package made. It goes anywhere a partition goes. */
export class Clusters extends Input {
  /** `null` if the items are known by position. */
  get ids(): Label[] | null {
    return (this.entries.ids?.slice() as Label[] | undefined) ?? null;
  }

  /** Each item's cluster, numbered in order of appearance. */
  get labels(): Int32Array {
    return Int32Array.from(this.entries.values as Int32Array);
  }
}

/** The elements of a collection that has an order. */
function inOrder(values: unknown, what: string): unknown[] {
  if (!isIterable(values) || ["Map", "Set"].includes(classOf(values))) {
    throw refusal("type", `${what} must be an array, not ${classOf(values)}.`);
  }
  return Array.isArray(values) ? values : listed(values);
}

/** The elements of rows that all have `width` of them, end to end after those of `into`. */
function flattened(rows: unknown[], width: number, fault: string, into: unknown[] = []): unknown[] {
  for (const row of rows as ArrayLike<unknown>[]) {
    if (typeof row !== "object" || row?.length !== width) throw refusal("invalid", fault);
    for (let at = 0; at < width; at++) into.push(row[at]);
  }
  return into;
}

function numbers(values: unknown[], what: string): Float64Array {
  const floats = new Float64Array(values.length);
  for (let at = 0; at < floats.length; at++) {
    const value = values[at] ?? Number.NaN;
    if (typeof value !== "number") throw refusal("type", `${what} must be numbers, not ${classOf(value)}.`);
    floats[at] = value;
  }
  return floats;
}

/** The value of the only option that a call has. */
function onlyOption(options: object, name: string): unknown {
  const { [name]: value, ...others } = checked(options) as Record<string, unknown>;
  if (Object.keys(others).length > 0) throw refusal("type", `The one option here is ${name}.`);
  return value;
}

/** The ends of the pairs and the further items in one column, and how to name its keys. */
function mentioned(pairs: unknown[], options: PairOptions, itemsFirst: boolean) {
  const given = onlyOption(options, "items") ?? [];
  const items = classOf(given) === "Set" ? [...(given as Set<unknown>)] : inOrder(given, "items");
  const fault = "Each pair must be an array of two ids.";
  const all = itemsFirst ? flattened(pairs, 2, fault, [...items]) : flattened(pairs, 2, fault).concat(items);
  const column = encodeValues(all, false);
  const named = (keys: Int32Array) => ({
    ids: Array.from(keys, (key) => (column.names ? column.names[key] : key)),
    paired: items.length === 0,
  });
  return { column, named };
}

/** A partition from matched pairs: items that a chain of pairs connects share a cluster. */
export function fromPairs(pairs: MatchedPairs, options: PairOptions = {}): Clusters {
  const rows = inOrder(classOf(pairs) === "Set" ? [...pairs] : pairs, "The pairs");
  const { column, named } = mentioned(rows, options, false);
  const [keys, values] = guarded(() => wasm.components(column, rows.length));
  return new Clusters({ ...named(keys), values });
}

/** Items that merge into ever fewer clusters. `sweep` scores all its cuts, and `cut` gives one. */
export class Hierarchy {
  /** The number of items. */
  readonly size: number;
  /** @internal */
  readonly merges: object;
  /** @internal */
  readonly items: Omit<Entries, "values">;

  /** @internal */
  constructor([size, merges, levels, kind]: unknown[], items: Omit<Entries, "values">) {
    this.size = size as number;
    this.merges = { size, merges, levels, kind };
    this.items = items;
  }

  /** A higher score links sooner. A repeated pair has its highest, and NaN is refused. */
  static fromPairs(pairs: MatchedPairs, scores: Iterable<number>, options: PairOptions = {}): Hierarchy {
    const [rows, floats] = [
      inOrder(pairs, "The pairs"),
      numbers(inOrder(scores, "The scores"), "The scores"),
    ];
    const { column, named } = mentioned(rows, options, true);
    const [keys, merges] = guarded(() => wasm.hierarchyOfPairs(column, rows.length, floats));
    return new Hierarchy(merges, named(keys));
  }

  /** From the rows of SciPy's linkage matrix. Without `ids`, items go by position. */
  static fromLinkage(rows: Iterable<ArrayLike<number>>, options: { ids?: Iterable<Label> } = {}): Hierarchy {
    const given = onlyOption(options, "ids");
    const ids = given === undefined ? undefined : [...inOrder(given, "ids")];
    const entries = flattened(inOrder(rows, "A linkage"), 4, "Each row of a linkage must have four numbers.");
    const floats = numbers(entries, "The entries of a linkage");
    return new Hierarchy(
      guarded(() => wasm.hierarchyOfLinkage(floats, ids?.length)),
      { ids },
    );
  }

  /**
   * The partition at a threshold, or the one with so many clusters. A pair links when its score is at least the
   * threshold, and a linkage merges up to that height. `null` merges nothing.
   */
  cut(where: number | null | { clusters: number }): Clusters {
    const isThreshold = where === null || typeof where === "number";
    const clusters = isThreshold ? undefined : onlyOption(where, "clusters");
    if (!isThreshold && !Number.isSafeInteger(clusters))
      throw refusal("type", "clusters must be a whole number.");
    const values = guarded(() =>
      isThreshold
        ? wasm.cut(this.merges, where)
        : wasm.cut(this.merges, undefined, BigInt(clusters as number)),
    );
    return new Clusters({ ...this.items, values });
  }
}
