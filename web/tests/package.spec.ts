import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import * as ps from "../dist/lib/index.js";
import { KARATE_ARI, karate, python, ROOT, refusal } from "./support.ts";

const partition = [0, 0, 1, 1, 2, 2, 2, 0];
const gt = [0, 0, 0, 1, 1, 2, 2, 2];
const byId = (labels, id) => new Map(labels.map((label, at) => [id(at), label]));
const reversed = (map) => new Map([...map].reverse());
const clustersOf = (labels) => [...Map.groupBy(labels.keys(), (at) => labels[at]).values()];

test("every input form gives Python's bits", () => {
  const [nmi, ami, ari, f1] = python("", `ps.gt_metrics([${partition}], [${gt}])`);
  const typed = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array];
  const forms = [
    (labels) => labels,
    (labels) => labels.values(),
    ...[...typed, Float32Array, Float64Array].map(
      (Kind) => (labels) => Kind.from([9, ...labels]).subarray(1),
    ),
    (labels) => BigInt64Array.from(labels, (label) => -(2n ** 62n) - BigInt(label)),
    (labels) => BigUint64Array.from(labels, (label) => BigInt(label) * (2n ** 63n - 1n)),
    (labels) => runInNewContext(`Int32Array.of(${labels})`),
    (labels) => labels.map((label) => label * 2 ** 32),
    (labels) => labels.map((label) => label / 4),
    (labels) => labels.map((label) => [1, "1", 1n][label]),
    (labels) => labels.map((label) => [true, "true", ""][label]),
    (labels) => ({ ...labels }),
    (labels) => reversed(byId(labels, (at) => at + 1)),
    (labels) => clustersOf(labels).map((ids) => new Set(ids)),
    (labels) => ps.fromClusters(clustersOf(labels)),
    (labels) =>
      ps.fromFile(gzipSync(`node,cluster\n${labels.map((label, at) => `${at},${label}`).join("\n")}`)),
  ];
  for (const form of forms) {
    expect(ps.gtMetrics(form(partition), gt), String(form)).toEqual({ nmi, ami, ari, f1 });
    expect(ps.compare(partition, { gt: form(gt) }).ami, String(form)).toBe(ami);
  }
});

test("long typed arrays score as plain arrays do, whatever their range", () => {
  const draw = (seed) => Array.from({ length: 50_001 }, (_, at) => ((at * seed) % 1009) % 40);
  const [a, b] = [draw(7919), draw(104_729)];
  for (const last of [3, -1, 32_766, 32_767, -32_768, 65_539, 2 ** 32 - 1, 2 ** 32 + 3, 3 - 2 ** 32]) {
    const labels = a
      .with(-1, last)
      .with(9000, last + 1)
      .with(7, -1);
    const expected = ps.gtMetrics(labels.map(String), b.map(String));
    expect(ps.gtMetrics(BigInt64Array.from(labels, BigInt), Int32Array.from(b))).toEqual(expected);
    if (Math.abs(last) < 2 ** 31) expect(ps.gtMetrics(Int32Array.from(labels), b)).toEqual(expected);
  }
});

test("ids join as Map keys do, in any order", () => {
  const objects = partition.map(() => ({}));
  const ids = [
    (at) => `é${at}`,
    (at) => `a\0${at}`,
    (at) => String.fromCharCode(0xd800 + at),
    (at) => 2 ** 40 + at,
    (at) => 2n ** 63n + BigInt(at),
    (at) => -(2n ** 70n) * BigInt(at),
    (at) => (at % 2 ? at >> 1 : String(at >> 1)),
    (at) => objects[at],
  ];
  for (const id of ids) {
    const result = ps.compare(byId(partition, id), { gt: reversed(byId(gt, id)) });
    expect(result.ari, String(id)).toBe(ps.ari(partition, gt));
    expect(result.itemScores().id).toEqual(partition.map((_, at) => id(at)));
  }
  for (const other of [String, BigInt]) {
    expect(refusal(() => ps.ari(byId(partition, Number), byId(gt, other))).message).toContain(
      '0 and "0" differ',
    );
  }
});

test("a choice is an error until it is made, and then gives Python's result", () => {
  for (const absent of [null, undefined, Number.NaN]) {
    const error = refusal(() => ps.compare(partition.with(1, absent), { gt }));
    expect([error.kind, error.question.option, error.details.count]).toEqual(["choice", "missing", 1]);
    expect(error.message).toContain('missing: "singleton"');
  }
  expect(ps.ari({ a: null, b: null, c: 1 }, { a: 0, b: 0, c: 1 })).toBe(1);
  expect(refusal(() => ps.ari({ a: Number.NaN, b: 1 }, { a: 0, b: 0 })).question.option).toBe("missing");
  const [mine, theirs] = [byId([0, null, null, 7, 7, 1, 1, 0], Number), byId(gt.slice(0, 7), Number)];
  expect(refusal(() => ps.compare(mine, { gt: theirs })).question.option).toBe("unmatched");
  const weights = [1, 2, 3, 4, 5, 6, 7, 2 ** 33];
  const options = { unmatched: "singleton", missing: "cluster", noise: "drop", noiseLabel: new Set([7]) };
  const expected = python(
    `r = ps.compare(dict(enumerate([0, None, None, 7, 7, 1, 1, 0])), gt=dict(enumerate([${gt.slice(0, 7)}])),
      unmatched="singleton", missing="cluster", noise="drop", noise_label=7, weights=dict(enumerate([${weights.with(7, 9)}])))`,
    '[r.scores("all"), list(r.notes)]',
  );
  const result = ps.compare(mine, { gt: theirs, weights: byId(weights.with(7, 9), Number), ...options });
  expect([result.scores("all"), result.notes]).toEqual(expected);
  expect(ps.compare(partition, { gt, weights }).n).toBe(28 + 2 ** 33);
  expect(ps.ari(byId(partition, Number), theirs)).toBe(ps.ari(partition.slice(0, 7), gt.slice(0, 7)));
  expect(ps.nmi(partition.with(0, 5), gt, { averageMethod: "max" })).toBe(
    ps.compare(partition.with(0, 5), { gt }).score("nmi_max"),
  );
});

test("bad input is refused with its cause", () => {
  const spent = partition.values();
  const cases = [
    [() => ps.ari([[0, 1], [2]], [[0], [1, 2]]), "fromClusters"],
    [() => ps.ari([new Date(0), new Date(0)], [0, 1]), "not Date"],
    [() => ps.ari("aab", "abb"), "not String"],
    [() => ps.ari(new Set([1, 2]), [1, 2]), "not Set"],
    [() => ps.ari(new ArrayBuffer(2), [1, 2]), "fromFile"],
    [() => ps.ari(Buffer.from("1\n2"), Buffer.from("1\n1")), "not Buffer"],
    [() => ps.ari(new TextEncoder().encode("1\n2\n"), [1, 2, 3, 4]), "fromFile"],
    [() => ps.ari(new TextEncoder().encode("[1,2]"), [1, 2, 3, 4, 5]), "fromFile"],
    [() => ps.ari(new Uint8Array(gzipSync("1\n2\n")), [1, 2]), "fromFile"],
    [() => ps.ari(spent, spent), "only once"],
    [() => ps.ari(Float32Array.of(0.1, 0.7, 0.4, 0.9), [0, 1, 0, 1]), "measurements"],
    [() => ps.ari(byId([[0, 1], [1]], Number), [0, 1]), "overlap"],
    [() => ps.ari(ps.fromClusters([[0, 1], [2]]), byId([0, 0, 1, 1], Number)), 'unmatched: "drop"'],
    [() => ps.ari(ps.fromFile("id,label\na,1\nb,1\n"), { a: 1, b: 1, c: 2 }), 'unmatched: "drop"'],
    [() => ps.ari({ a: 1, b: 1 }, { a: 1, b: 1, c: 2 }, { unmatched: null }), 'unmatched: "drop"'],
    [() => ps.ari(Promise.resolve([1]), [1]), "not Promise"],
    [() => ps.ari([1, 2]), "not Undefined"],
    [() => ps.ari([1, 2], [1]), "2 items"],
    [() => ps.ari([new Set([1, 2]), new Set([2])], [new Set([1, 2])]), "overlap"],
    [() => ps.ari(partition, gt, { missng: "drop" }), '"missng"'],
    [() => ps.ari(partition, gt, { noise: "ignore" }), "noise must be"],
    [() => ps.compare(partition, gt), "object of options"],
    [() => ps.compare(partition, {}), "gt is required"],
    [() => ps.compare([], { gt: [] }), "no items"],
    [() => ps.compare(partition, { gt }).score("iri"), "no measure"],
    [() => ps.compareTable([[1, 2], [3]]), "equally long"],
    ...[0.5, -1, "2", null].map((count) => [() => ps.compareTable([[1, count]]), "whole"]),
    [() => ps.compareTable([[1, 1e20]]), "limit"],
    [() => ps.compareTable([[1, 2]], { classes: ["a", "a"] }), "name of its own"],
    [() => ps.ari(ps.fromFile("id,label\na,1\na,2\n", { name: "x.csv" }), [1, 2]), "x.csv, line 3"],
  ];
  for (const [work, cause] of cases) expect(refusal(work).message, String(work)).toContain(cause);
  expect(ps.ari([], [])).toBe(1);
});

test("results give labels back as they came", () => {
  const result = ps.compare([1.5, 1.5, true, "x", 2n], { gt: BigInt64Array.of(4n, 4n, 4n, 5n, 6n) });
  expect(result.table()).toMatchObject({ clusters: [1.5, true, "x", 2n], classes: [4n, 5n, 6n] });
  expect(result.table().cells[0]).toEqual({ cluster: 0, gt_class: 0, count: 2 });
  expect(result.pairs()).toEqual({ tp: 1n, fp: 0n, fn: 2n, tn: 7n });
  expect(result.clusters()[0]).toMatchObject({
    group: { label: 1.5 },
    best_match: { label: 4n },
    precision: 1,
  });
  expect(result.classes()[0].part_count).toBe(2);
  expect(result.matching().unmatched_clusters.map(({ label }) => label)).toEqual([true]);
  expect(result.explain().findings).toMatchObject([
    { kind: "split", subject: { label: 4n }, missed_pairs: 2n },
  ]);
  expect(result.cellItems(0, 0, 1)).toEqual({ ids: [0], total: 2 });
  expect(ps.compare([0, 0, 1, 1], { gt: [0, 1, 0, 1] }).entropies(2).joint).toBe(2);
});

test("batches, intervals and differences agree with Python", () => {
  const named = (name) => ({ name, content: readFileSync(karate(name)) });
  const study = ps.readFiles([named("front")], { gt: named("factions"), column: "*" });
  const expected = python(
    `runs, gt = ps.read_columns("${karate("front")}"), ps.read("${karate("factions")}")
one = ps.compare(runs["member_2"], gt=gt)`,
    `[[ps.ami(run, gt) for run in runs.values()], ps.pairwise(runs, "ami").mean, one.interval("ari").low,
      one.chance().z_score, ps.difference(runs["member_2"], runs["member_0"], gt=gt).low]`,
  );
  const column = (name) => ps.fromFile(named("front").content, { column: name });
  const one = study.compare("member_2");
  expect([
    study.compareMany("ami").reports.map(({ scores }) => scores[0].value),
    study.pairwise("ami").mean,
    one.interval("ari").low,
    one.chance().z_score,
    ps.difference([column("member_2")], [column("member_0")], { gt: ps.fromFile(named("factions").content) })
      .low,
  ]).toEqual(expected);
  expect(ps.compareMany({ first: partition, second: gt }, { gt }).best).toEqual({
    run: 1,
    measure: "ari",
    value: 1,
  });
  expect(ps.pairwise([partition, gt], "ari").export("csv")).toContain(String(ps.ari(partition, gt)));
  expect(ps.readFiles([named("detected"), named("detected")]).stability()).toEqual(Array(34).fill(1));
});

test("throwing from the progress callback stops a batch", () => {
  const stop = new Error("enough");
  const onProgress = () => {
    throw stop;
  };
  expect(() => ps.pairwise([partition, gt], "ari", { onProgress })).toThrow(stop);
  expect(ps.ari(gt, gt)).toBe(1);
});

test("results outlive each other and their inputs, with no memory to free", () => {
  const labels = Int32Array.from(partition);
  const first = ps.compare(labels, { gt });
  labels.fill(0);
  // Together these would pass the 4 GB that wasm has.
  const wide = new BigInt64Array(2 ** 22).map((_, at) => BigInt(at % 3) << 40n);
  for (let round = 0; round < 70; round++) expect(ps.compare(wide, { gt: wide }).ari).toBe(1);
  expect(first.ami).toBe(ps.ami(partition, gt));
});

test("discarded results hold no memory while a script runs on", () => {
  const script = `import * as ps from "${ROOT}web/dist/lib/index.js";
    const labels = Int32Array.from({ length: 100_000 }, (_, at) => at % 50);
    for (let round = 0; round < 1000; round++) ps.compare(labels, { gt: labels });
    gc(), gc();
    console.log(String(process.memoryUsage().arrayBuffers));`;
  const held = execFileSync("node", ["--expose-gc", "--input-type=module", "--eval", script]);
  expect(Number(held)).toBeLessThan(50e6);
});

test("a result as JSON is the command line's report", () => {
  const result = ps.compare(partition, { gt });
  expect(JSON.parse(JSON.stringify(result))).toEqual(JSON.parse(result.export("json")));
});

test("input too large for wasm is refused, and the package carries on", () => {
  const earlier = ps.compare(partition, { gt });
  const huge = new Uint32Array(2 ** 29 - 1).fill(2 ** 31, 0, 1);
  expect(refusal(() => ps.ari(huge, huge))).toMatchObject({
    kind: "limit",
    message: expect.stringContaining("too large"),
  });
  expect(earlier.ari).toBe(ps.ari(partition, gt));
});

test("the tarball installs elsewhere, type-checks, and runs the manual's examples", () => {
  const folder = mkdtempSync(`${tmpdir()}/partscore-`);
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: folder, encoding: "utf8", env: { ...process.env, FORCE_COLOR: "0" } });
  try {
    writeFileSync(`${folder}/package.json`, '{ "type": "module" }');
    run("npm", "install", "--offline", "--silent", run("npm", "pack", "--silent", `${ROOT}web`).trim());
    const files = readdirSync(`${folder}/node_modules/partscore`, { recursive: true });
    expect(files.filter((name) => /\.html$|tests/.test(name))).toEqual([]);

    // Each line that ends in a comment must print as the comment says.
    const blocks = readFileSync(`${ROOT}docs/javascript.md`, "utf8").matchAll(/```js\n(.*?)```/gs);
    const code = [...blocks].map(([, block]) => block).join("");
    const promised = [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, output]) => output);
    writeFileSync(`${folder}/manual.ts`, code.replaceAll('"examples/', `"${ROOT}examples/`));
    expect(run("node", "manual.ts").trim().split("\n")).toEqual(promised);
    expect(promised).toContain(String(KARATE_ARI));
    const types = ["--types", "node", "--typeRoots", `${ROOT}web/node_modules/@types`];
    run(
      `${ROOT}web/node_modules/.bin/tsc`,
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      ...types,
      "manual.ts",
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
});
