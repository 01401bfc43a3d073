// The forms that a partition can take.

import { classOf, type Entries, type FileColumn } from "./encode.ts";
import { refusal } from "./errors.ts";
import { checkOptions, FILE_OPTIONS, type FileOptions, forReader } from "./options.ts";
import type { Label, MaybeLabel } from "./types.ts";

type Values<Value> = Iterable<Value> | ReadonlyMap<unknown, Value> | Readonly<Record<string, Value>>;

/** One label an item, by position or by id; or a collection of sets, which are the clusters. */
export type Partition = Values<MaybeLabel> | Iterable<ReadonlySet<unknown>> | Input;
/** How many times each item counts, lined up as labels are. */
export type Weights = Values<number | bigint>;
/** A file's content. A string is its text, never its path. */
export type Bytes = Uint8Array | ArrayBuffer | string;

/** A partition made by `fromClusters` or `fromFile`. */
export class Input {
  /** @internal */
  readonly entries: Entries;
  readonly [Symbol.toStringTag] = "Input";

  /** @internal */
  constructor(entries: Entries) {
    this.entries = entries;
  }
}

function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** A partition given as its clusters, each a collection of ids. A cluster's label is its position. */
export function fromClusters(clusters: Iterable<Iterable<unknown>>): Input {
  const notClusters = () => refusal("type", "fromClusters takes a collection of arrays or sets of ids.");
  if (!isIterable(clusters) || classOf(clusters) === "Map") throw notClusters();
  const ids: unknown[] = [];
  const values: number[] = [];
  for (const [label, cluster] of [...clusters].entries()) {
    if (!isIterable(cluster)) throw notClusters();
    for (const id of cluster) {
      ids.push(id);
      values.push(label);
    }
  }
  return new Input({ ids, values });
}

/** @internal */
export function fileColumn(name: string, content: Bytes, options: object = {}): FileColumn {
  if (typeof content === "string" && !content.isWellFormed()) {
    throw refusal("invalid", `${name}: The text has half of a surrogate pair, so it is not Unicode.`);
  }
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  if (classOf(bytes) === "Uint8Array") return { name, bytes: bytes as Uint8Array, options };
  if (classOf(bytes) === "ArrayBuffer") return { name, bytes: new Uint8Array(bytes), options };
  throw refusal(
    "type",
    `A file's content must be a Uint8Array, ArrayBuffer or string, not ${classOf(bytes)}.`,
  );
}

/** The partition in a file. It is read when it is used, so leave the bytes as they are. */
export function fromFile(content: Bytes, options: FileOptions & { name?: string } = {}): Input {
  checkOptions(options, ["name", ...FILE_OPTIONS]);
  return new Input({
    values: [],
    file: fileColumn(String(options.name ?? "file"), content, forReader(options)),
  });
}

/** @internal */
export function entriesOf(input: unknown): Entries {
  if (input instanceof Input) return input.entries;
  // Node's Buffer is a Uint8Array, but it holds a file and not labels.
  const kind = ArrayBuffer.isView(input) && "readUInt8" in input ? "Buffer" : classOf(input);
  if (kind === "Map") {
    const map = input as Map<unknown, unknown>;
    return { ids: [...map.keys()], values: [...map.values()], distinct: true };
  }
  if (isIterable(input) && kind !== "Buffer") {
    const values = Array.isArray(input) || ArrayBuffer.isView(input) ? (input as unknown[]) : [...input];
    if (classOf(values[0]) === "Set" && values.every((value) => classOf(value) === "Set")) {
      return fromClusters(values as Set<unknown>[]).entries;
    }
    if (kind !== "Set") return { values };
  } else if (
    kind === "Object" &&
    Object.getPrototypeOf(Object.getPrototypeOf(input) ?? Object.prototype) === null
  ) {
    // JavaScript has already made each key a string, so `0` and `"0"` are one key.
    return {
      ids: Object.keys(input as object),
      values: Object.values(input as object),
      distinct: true,
      written: true,
    };
  }
  throw refusal(
    "type",
    `A partition must be an array, typed array, Map or plain object of labels, not ${kind}. ` +
      "For a file's content, pass fromFile(content).",
  );
}

/** @internal A table's cells as items: their clusters, classes and weights. */
export function cellsOf(
  counts: Iterable<Iterable<number | bigint>>,
  names: { clusters?: readonly Label[]; classes?: readonly Label[] },
): [Entries, Entries, Entries] {
  const rows = isIterable(counts)
    ? [...counts].map((row) => (isIterable(row) ? [...row] : undefined))
    : [undefined];
  const width = rows[0]?.length ?? 0;
  if (rows.some((row) => row?.length !== width)) {
    throw refusal("type", "A table must be an array of equally long rows of counts.");
  }
  const { clusters = [...rows.keys()], classes = [...Array(width).keys()] } = names;
  if (new Set(clusters).size !== rows.length || new Set(classes).size !== width) {
    throw refusal("invalid", "clusters and classes must give each row and column a name of its own.");
  }
  return [
    { values: clusters.flatMap((cluster) => classes.map(() => cluster)) },
    { values: clusters.flatMap(() => classes) },
    { values: rows.flat() },
  ];
}
