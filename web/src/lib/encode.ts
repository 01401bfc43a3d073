// Turns JavaScript values into integer codes. Two values get one code only if a Map would call them equal.

import { refusal } from "./errors.ts";

/** What an input says of itself, besides its ids and values. */
interface Traits {
  /** Of ids, whether texts that spell integers also join integer ids. */
  written?: boolean;
  distinct?: boolean;
  /** Of ids, whether there is an entry for each member of each cluster. */
  members?: boolean;
  /** Whether those entries came from a mapping of each item to its labels. */
  byItem?: boolean;
  /** Whether they came from sets that nothing declares to be clusters. */
  bySets?: boolean;
  /** Of ids, whether they are just those that some pairs mention. */
  paired?: boolean;
  /** Stands in place of all the rest. */
  file?: FileColumn;
}

/** What crosses into wasm for a column of labels, weights or ids. */
export interface Column extends Traits {
  /** Integers, which are codes if there are names. */
  keys?: ArrayBufferView;
  names?: unknown[];
  /** Each text, followed by a NUL. */
  texts?: string;
  /** Whether some label is NaN or undefined. */
  hasNaN?: boolean;
  ids?: Column;
}

export interface FileColumn {
  name: string;
  size: number;
  read(offset: number, length: number): Uint8Array;
  options: unknown[];
}

/** An input taken apart. */
export interface Entries extends Traits {
  values: ArrayLike<unknown>;
  ids?: unknown[];
}

const MISSING = -1;
const INTEGER_ARRAY = /^(Big)?(Int|Uint)(8|16|32|64)Array$/;

/** Unlike `instanceof`, this knows values from another frame or VM context. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function asInt32(values: ArrayLike<unknown>): Int32Array | undefined {
  const keys = new Int32Array(values.length);
  for (let at = 0; at < keys.length; at++) {
    const value = values[at];
    if (typeof value !== "number" || (value | 0) !== value) return undefined;
    keys[at] = value;
  }
  return keys;
}

export function isMissing(value: unknown): boolean {
  return value === null || value === undefined || Number.isNaN(value);
}

function checkLabel(value: unknown): void {
  if (typeof value !== "object" && typeof value !== "function") return;
  const advice =
    Symbol.iterator in (value as object)
      ? "If each holds one cluster's items, pass fromClusters(clusters). If each is an id and its label, " +
        "pass new Map(entries). If each lists one item's clusters, pass a Map from the items to them."
      : "Objects are equal only to themselves, so use a field or an id of it.";
  throw refusal(
    "type",
    `A label must be a string, number, bigint or boolean, not ${classOf(value)}. ${advice}`,
  );
}

/** With `keep`, the column shares no memory with the caller, who may then change theirs. */
export function encodeValues(values: ArrayLike<unknown>, keep: boolean): Column {
  if (ArrayBuffer.isView(values) && INTEGER_ARRAY.test(classOf(values))) {
    const Kind = globalThis[classOf(values) as "Int32Array"];
    return { keys: keep || !(values instanceof Kind) ? new Kind(values as unknown as Int32Array) : values };
  }
  const integers = asInt32(values);
  if (integers) return { keys: integers };
  const keys = new Int32Array(values.length);
  const codes = new Map<unknown, number>();
  const names: unknown[] = [];
  for (let at = 0; at < keys.length; at++) {
    const value = values[at];
    let code = codes.get(value);
    if (code === undefined) {
      if (!isMissing(value)) checkLabel(value);
      code = isMissing(value) ? MISSING : names.push(value) - 1;
      codes.set(value, code);
    }
    keys[at] = code;
  }
  return { keys, names, hasNaN: codes.has(Number.NaN) || codes.has(undefined) };
}

type IdKind = "number" | "bigint" | "string" | "other";

function kindOf(ids: unknown[]): IdKind {
  if (ids.every((id) => Number.isSafeInteger(id))) return "number";
  // UTF-8 would merge lone surrogates, and a NUL ends a text.
  if (ids.every((id) => typeof id === "string" && id.isWellFormed() && !id.includes("\0"))) return "string";
  return ids.every((id) => typeof id === "bigint" && BigInt.asUintN(64, id) === id) ? "bigint" : "other";
}

function encodeIds(ids: unknown[], kind: IdKind): Column {
  if (kind === "string") return { texts: `${ids.join("\0")}\0` };
  if (kind === "bigint") return { keys: BigUint64Array.from(ids as bigint[]) };
  return { keys: asInt32(ids) ?? BigInt64Array.from(ids as number[], BigInt) };
}

/** Numbers any ids, alike across the inputs of one call. */
function idInterner(): (ids: unknown[]) => Column {
  const codes = new Map<unknown, number>();
  const names: unknown[] = [];
  const code = (id: unknown) => {
    if (!codes.has(id)) codes.set(id, names.push(id) - 1);
    return codes.get(id) as number;
  };
  return (ids) => ({ keys: Int32Array.from(ids, code), names });
}

function sameIds(a: Entries, b: Entries | undefined): boolean {
  const [mine, theirs] = [a.ids, b?.ids];
  if (!mine || !theirs || mine.length !== theirs.length) return false;
  for (let at = 0; at < mine.length; at++) if (mine[at] !== theirs[at]) return false;
  return (
    a.written === b?.written &&
    a.distinct === b?.distinct &&
    a.members === b?.members &&
    a.paired === b?.paired
  );
}

/** Encodes the inputs of one call. Neighbours with the same ids in the same order share them. */
export function encode(inputs: Entries[], keep: boolean): Column[] {
  const repeats = inputs.map((input, at) => sameIds(input, inputs[at - 1]));
  const kinds = inputs.map(({ ids }, at) => (ids && !repeats[at] ? kindOf(ids) : undefined));
  const mixed = kinds.includes("other") || (kinds.includes("number") && kinds.includes("bigint"));
  const intern = idInterner();
  let shared: Column | undefined;
  return inputs.map(({ values, ids, written, distinct, members, byItem, bySets, paired, file }, at) => {
    const kind = kinds[at];
    if (ids && kind)
      shared = { ...(mixed ? intern(ids) : encodeIds(ids, kind)), written, distinct, members, paired };
    return { ...encodeValues(values, keep), ids: ids && shared, byItem, bySets, file };
  });
}
