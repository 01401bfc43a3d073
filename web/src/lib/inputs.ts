// The forms that a partition can take.

import type { FileOptions } from "../generated/options.ts";
import { classOf, type Entries, type FileColumn, isMissing } from "./encode.ts";
import { refusal } from "./errors.ts";
import { checked, type OptionEntries, optionEntries } from "./options.ts";
import type { MaybeLabel } from "./types.ts";

type Values<Value> = Iterable<Value> | ReadonlyMap<unknown, Value> | Readonly<Record<string, Value>>;

type OwnLabels = MaybeLabel | readonly MaybeLabel[] | ReadonlySet<MaybeLabel>;

/**
 * One label an item, by position or by id; a collection of sets, which are the clusters; or, for a cover,
 * each item's labels by id.
 */
export type Partition =
  | Iterable<MaybeLabel>
  | ReadonlyMap<unknown, OwnLabels>
  | Readonly<Record<string, OwnLabels>>
  | Iterable<ReadonlySet<unknown>>
  | Input;
/** How many times each item counts, lined up as labels are. */
export type Weights = Values<number | bigint>;
/** A file that stays where it is, so that only the parts that are needed are read. */
export interface Seekable {
  size: number;
  /** Exactly `length` bytes from `offset` on. */
  read(offset: number, length: number): Uint8Array;
}
/** A file's content. A string is its text, never its path. */
export type Bytes = Uint8Array | ArrayBuffer | string | Seekable;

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

/** @internal */
export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** @internal An iterator that was read before would pass for an empty partition, which scores 1. */
export function listed(values: Iterable<unknown>): unknown[] {
  const list = [...values];
  if (list.length === 0 && "next" in values) {
    throw refusal("invalid", "An iterator gave nothing. It can be read only once, so pass an array.");
  }
  return list;
}

const [TAB, LINE_END, RETURN, SPACE] = [9, 10, 13, 32];

/** Whether bytes are gzip or lines of text. Labels are seldom all such bytes, with a line end among them. */
function holdsFile(bytes: Uint8Array): boolean {
  const isText = (byte: number) => byte >= SPACE || byte === TAB || byte === LINE_END || byte === RETURN;
  const start = String.fromCharCode(...bytes.subarray(0, 3));
  if (["\x1f\x8b\x08", "\xef\xbb\xbf"].includes(start)) return true;
  if (/^(\xff\xfe|\xfe\xff)/.test(start)) return bytes.includes(0) && bytes.includes(LINE_END);
  const isJson = /^(\[.*\]|\{.*\})$/s.test(String.fromCharCode(bytes[0] ?? 0, bytes.at(-1) ?? 0));
  return bytes.every(isText) && bytes.some((byte) => byte > SPACE) && (isJson || bytes.includes(LINE_END));
}

/**
 * A partition or cover given as its clusters, each a collection of ids. A cluster's label is its position.
 * Any of `items` that no cluster holds is added, in none.
 */
export function fromClusters(
  clusters: Iterable<Iterable<unknown>>,
  options: { items?: Iterable<unknown> } = {},
): Input {
  const notClusters = () => refusal("type", "fromClusters takes a collection of arrays or sets of ids.");
  if (!isIterable(clusters) || classOf(clusters) === "Map") throw notClusters();
  const ids: unknown[] = [];
  const values: (number | null)[] = [];
  for (const [label, cluster] of listed(clusters).entries()) {
    if (!isIterable(cluster)) throw notClusters();
    for (const id of listed(cluster)) {
      ids.push(id);
      values.push(label);
    }
  }
  const { items, ...others } = checked(options);
  if (
    Object.keys(others).length > 0 ||
    (items !== undefined && (!isIterable(items) || classOf(items) === "Map"))
  ) {
    throw refusal("type", "The one option of fromClusters is items, an array or set of ids.");
  }
  const known = new Set(items && ids);
  for (const id of new Set(items && listed(items))) {
    if (known.has(id)) continue;
    ids.push(id);
    values.push(null);
  }
  return new Input({ ids, values, members: true });
}

const isList = (value: unknown): value is Iterable<unknown> =>
  typeof value === "object" && (Array.isArray(value) || classOf(value) === "Set");

/** A mapping's entries. Where its values are lists, there is one for each membership. */
function keyed(ids: unknown[], values: unknown[], written: boolean): Entries {
  if (!values.some(isList)) return { ids, values, written, distinct: true };
  const lists = values.map((value) => (isList(value) ? [...value] : [value]));
  const labels = lists.map((list) => (list.length > 0 ? list : [null]));
  return {
    ids: labels.flatMap((list, at) => list.map(() => ids[at])),
    values: labels.flat(),
    written,
    // A label that is missing is unknown, which an empty list is not, so it leaves the choice open.
    members: !lists.some((list) => list.some(isMissing)),
    byItem: true,
  };
}

/** @internal */
export function fileColumn(name: string, content: Bytes, options: OptionEntries = []): FileColumn {
  if (typeof content === "string" && !content.isWellFormed()) {
    throw refusal("invalid", `${name}: The text has half of a surrogate pair, so it is not Unicode.`);
  }
  const file = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const bytes = classOf(file) === "ArrayBuffer" ? new Uint8Array(file as ArrayBuffer) : (file as Uint8Array);
  if (classOf(bytes) === "Uint8Array") {
    return { name, options, size: bytes.length, read: (at, length) => bytes.subarray(at, at + length) };
  }
  if (isSeekable(file)) return { name, options, size: file.size, read: file.read.bind(file) };
  throw refusal(
    "type",
    `A file's content must be a Uint8Array, ArrayBuffer or string, or { size, read }, not ${classOf(file)}.`,
  );
}

function isSeekable(value: unknown): value is Seekable {
  const { size = -1, read } = Object(value) as Partial<Seekable>;
  return Number.isSafeInteger(size) && size >= 0 && typeof read === "function";
}

/** The partition in a file. It is read when it is used, so leave the bytes as they are. */
export function fromFile(content: Bytes, options: FileOptions & { name?: string } = {}): Input {
  const { name = "file", ...how } = checked(options);
  return new Input({ values: [], file: fileColumn(String(name), content, optionEntries(how)) });
}

/** @internal */
export function entriesOf(input: unknown): Entries {
  if (input instanceof Input) return input.entries;
  // Node's Buffer is a Uint8Array, but it holds a file and not labels.
  const kind = ArrayBuffer.isView(input) && "readUInt8" in input ? "Buffer" : classOf(input);
  if (kind === "Map") {
    const map = input as Map<unknown, unknown>;
    return keyed([...map.keys()], [...map.values()], false);
  }
  if (kind === "Uint8Array" && holdsFile(input as Uint8Array)) {
    throw refusal(
      "type",
      "These bytes look like a file: pass fromFile(bytes). If they are labels, pass Int32Array.from(bytes).",
    );
  }
  if (isIterable(input) && !Array.isArray(input) && "index" in input) {
    throw refusal("type", "This object has an index. Pass a Map from its ids to its labels.");
  }
  if (isIterable(input) && kind !== "Buffer") {
    const values = Array.isArray(input) || ArrayBuffer.isView(input) ? (input as unknown[]) : listed(input);
    if (classOf(values[0]) === "Set" && values.every((value) => classOf(value) === "Set")) {
      return { ...fromClusters(values as Set<unknown>[]).entries, bySets: true };
    }
    if (kind !== "Set") return { values };
  } else if (
    kind === "Object" &&
    Object.getPrototypeOf(Object.getPrototypeOf(input) ?? Object.prototype) === null
  ) {
    // JavaScript has already made each key a string, so `0` and `"0"` are one key.
    return keyed(Object.keys(input as object), Object.values(input as object), true);
  }
  throw refusal(
    "type",
    `A partition must be an array, typed array, Map or plain object of labels, not ${kind}. ` +
      "For a file's content, pass fromFile(content).",
  );
}
