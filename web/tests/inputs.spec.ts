// Each way to give the page its input, and each question that it asks.

import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { file, KARATE_ARI, karate, lines, python, test } from "./support.ts";

const truth = file("truth.csv", "id,type\na,x\nb,x\nc,x\nd,y\ne,y\nf,z");
const run = file("run.csv", "id,cluster\nf,2\ne,2\nd,2\nc,1\nb,0\na,0");
const table = file(
  "cells.csv",
  lines("cell,coarse,fine,expert", 40, (at) => `c${at},${at % 2},${at % 8},${"ABCD"[at % 4]}`),
);
const ALL = 'result.scores("all")';
const expected = () => python("", 'ps.compare([0, 0, 1, 2, 2, 2], gt=list("xxxyyz")).scores("all")');

test("two files give the four scores in context", async ({ app, page }) => {
  await app.partition(karate("detected"));
  await expect(app.notice).toContainText("Now add the ground truth");
  await app.gt(karate("factions"));
  expect(await app.values(".card [data-measure]")).toEqual([
    ["ari", KARATE_ARI],
    ["ami", 0.5510815988259276],
    ["nmi", 0.568380145694556],
    ["f1", 0.7644628099173554],
  ]);
  const [low, high] = python(
    `i = ps.compare(ps.read("${karate("detected")}"), gt=ps.read("${karate("factions")}")).interval("ari")`,
    '[f"{i.low:.4f}", f"{i.high:.4f}"]',
  );
  await expect(page.locator(".card").first()).toContainText(`95% interval${low} to ${high}Chance0.0000`);
  await expect(page.locator("#headline")).toContainText("Moderate agreement");
  await expect(page.locator("#headline")).toContainText("Scored 34 items");
  await expect(page.locator("#partition .summary")).toContainText('ids from "node"');
});

test("every layout is read, and its Python code gives the same bits", async ({ app }) => {
  const tree = ["1:1", "1:2", "2:1", "3:1", "3:2", "3:3"].map(
    (path, at) => `${path} 0.1 "${"abcdef"[at]}" ${at + 1}`,
  );
  const nodes = [0, 0, 1, 2, 2, 2].map(
    (value, at) => `node [ id ${at} label "${"abcdef"[at]}" value ${value} ]`,
  );
  const members = (...names) => names.map((name, at) => `${at}\t90nt, >${name}... *\n`).join("");
  const scores = expected();
  for (const [partition, gt = truth] of [
    [run],
    [file("run.gz", gzipSync(run.buffer))],
    [file('we"ird\\ é.tsv', "0\ta\n0\tb\n1\tc\n2\td\n2\te\n2\tf")],
    [file("run.json", '{"a": 0, "b": 0, "c": 1, "d": 2, "e": 2, "f": 2}')],
    [file("run.txt", "a b\nc\nd e f")],
    [file("run.txt", "1 a b\n2 c\n3 d e f")],
    [file("run.gmt", "p\tthe first\ta\tb\nq\tna\tc\nr\tna\td\te\tf")],
    [file("run.txt", "labels_pred = [0, 0, 1, 2, 2, 2]"), file("truth.txt", '[1] "x" "x" "x" "y" "y" "z"')],
    [
      file("run.csv", "t,blob,cluster\n1,2,2\n1,1,2\n1,0,2\n0,2,1\n0,1,0\n0,0,0"),
      file("truth.csv", "t,blob,type\n0,0,x\n0,1,x\n0,2,x\n1,0,y\n1,1,y\n1,2,z"),
    ],
    [file("run.tree", tree.join("\n"))],
    [file("run.gml", `graph [\n${nodes.join("\n")}\n]`)],
    [
      file(
        "run.clstr",
        `>Cluster 0\n${members("a", "b")}>Cluster 1\n${members("c")}>Cluster 2\n${members("d", "e", "f")}`,
      ),
    ],
    [file("run.clu", "*Vertices 6\n0\n0\n1\n2\n2\n2"), file("truth.json", '["x", "x", "x", "y", "y", "z"]')],
  ]) {
    await app.give(partition, gt);
    expect(await app.scores(), partition.name).toEqual(scores);
    expect(await app.runSnippet(ALL, partition, gt), partition.name).toEqual(scores);
  }
});

test("files can be dropped, pasted, swapped and removed", async ({ app, page }) => {
  await app.drop("#gt", truth);
  await expect(app.notice).toContainText("Now add the partition");
  await app.type("Paste", String(run.buffer), "Use these labels", "#partition");
  const scores = expected();
  expect(await app.scores()).toEqual(scores);
  await app.click("Swap sides");
  expect((await app.scores()).pair_precision).toBe(scores.pair_recall);
  expect((await app.scores()).homogeneity).toBe(scores.completeness);
  await app.click("Remove", "#gt");
  await expect(app.notice).toContainText("Now add the ground truth");
  await expect(page.locator("[data-measure]")).toHaveCount(0);
  await app.click("Start again");
  await expect(page.locator(".file")).toHaveCount(0);
});

test("unmatched ids, missing labels, case and noise are questions whose answers can change", async ({
  app,
  page,
}) => {
  const messy = file("messy.csv", "id,cluster\na,B\nb,b\nc,NA\nd,-1\ne,-1\nf,T\ng,T\nh,T");
  await app.give(messy, truth);
  await expect(app.notice).toContainText("Are they the same cluster?");
  await app.notice.getByRole("button").last().click();
  await expect(app.notice).toContainText("2 items only in the partition");
  await app.click("Leave them out", ".notice");
  await expect(app.notice).toContainText("missing for 1 item");
  await app.click("Make each a cluster of its own", ".notice");
  await expect(page.locator("#headline")).toContainText("Scored 6 items");
  await expect(page.locator("#choices")).toContainText("The noise label -1 marks 2 items");
  await app.click("Leave them out", "#choices [aria-label*='noise']");
  await expect(page.locator("#headline")).toContainText("Scored 4 items");
  await app.click("Make each a cluster of its own", "#choices [aria-label*='one side only']");
  await expect(page.locator("#headline")).toContainText("Scored 6 items");
  expect(await app.runSnippet(ALL, messy, truth)).toEqual(await app.scores());

  await app.partition(file("next.csv", `${run.buffer}\ng,2`));
  await expect(app.notice).toContainText("1 item only in the partition");
});

test("one table with several label columns", async ({ app, page }) => {
  await app.partition(table);
  await expect(app.notice).toContainText("Is one of these columns the ground truth?");
  await app.click("expert", ".notice");
  await app.click("Each of these", ".notice");
  await expect(page.locator("#runs tbody th")).toHaveText([/^coarse/, /^fine/]);
  await page.locator("#partition summary").click();
  await page.getByLabel("Use of coarse").focus();
  await app.mark({ coarse: "ignored" });
  const scores = python(
    "",
    'ps.compare([i % 8 for i in range(40)], gt=[i % 4 for i in range(40)]).scores("all")',
  );
  expect(await app.scores()).toEqual(scores);
  await expect(page.locator("#runs table")).toHaveCount(0);
  await expect(page.getByLabel("Use of coarse")).toBeFocused();
  expect(await app.runSnippet(ALL, table)).toEqual(scores);
});

test("the pickers overrule how a file is read", async ({ app, page }) => {
  const weighted = file(
    "truth.csv",
    "id,truth,other,cells\na,x,p,5\nb,x,q,1\nc,x,p,2\nd,y,q,2\ne,y,p,1\nf,z,q,9",
  );
  await app.give(run, weighted);
  await page.locator("#gt summary").click();
  await expect(page.getByLabel("Use of truth")).toHaveValue("truth");
  await app.mark({ other: "truth", cells: "weight" });
  const scores = python(
    "",
    'ps.compare([0, 0, 1, 2, 2, 2], gt=list("pqpqpq"), weights=[5, 1, 2, 2, 1, 9]).scores("all")',
  );
  expect(await app.scores()).toEqual(scores);
  expect(await app.runSnippet(ALL, run, weighted)).toEqual(scores);
  await page.locator("#partition summary").click();
  await page.getByLabel("Noise label").fill("2");
  await page.keyboard.press("Enter");
  await expect(page.locator("#choices")).toContainText('The noise label "2" marks 3 items');
});

test("other encodings are read as Python reads them, after a question if they have no mark", async ({
  app,
  page,
}) => {
  const scores = expected();
  for (const [encoding, label] of [
    ["utf-16", "naïve 细胞"],
    ["windows-1252", "naïve €"],
    ["shift_jis", "細胞"],
  ]) {
    const text = String(truth.buffer).replaceAll(",x", `,${label}`);
    const saved = file("truth.csv", python("", `list(${JSON.stringify(text)}.encode("${encoding}"))`));
    await app.give(run, saved);
    if (encoding !== "utf-16") await app.click(encoding, ".notice");
    expect(await app.scores(), encoding).toEqual(scores);
    await expect(page.locator(".findings")).toContainText(label);
    expect(await app.runSnippet(ALL, run, saved), encoding).toEqual(scores);
  }
});

test("an answer about one file leaves the others alone", async ({ app, page }) => {
  const accented = (name, text, encoding) => file(name, Buffer.from(text.replace(/^a,/m, "é,"), encoding));
  const rows = (names) => String(run.buffer).replace("cluster", names).replace(/\d$/gm, "$&,$&9");
  const files = [accented("one.csv", rows("gmm,p"), "latin1"), accented("two.csv", rows("sc3,q"), "utf8")];
  const gt = accented("truth.csv", String(truth.buffer), "utf8");
  await app.gt(gt);
  await app.partition(...files);
  for (const answer of ["windows-1251", "gmm", "sc3"]) await app.click(answer, ".notice");
  await expect(app.notice).toContainText("only in the partition");
  await app.click("as Excel on Windows", "#choices");
  await expect(page.locator("#runs tbody th")).toHaveText([/^one.csv/, /^two.csv/]);
  const scores = await app.runSnippet("[ps.ari(run, truth) for run in runs.values()]", ...files, gt);
  expect(scores).toEqual([expected().ari, expected().ari]);
});

test("blank lines, repeated rows and odd labels are questions", async ({ app }) => {
  const repeated = file("run.csv", `${String(run.buffer).replaceAll(",2", ",0;1")}\na,0`);
  await app.give(repeated, truth);
  for (const answer of ["Count each of them once", "The whole text is one label"]) {
    await app.click(answer, ".notice");
  }
  expect(await app.scores()).toEqual(expected());
  expect(await app.runSnippet(ALL, repeated, truth)).toEqual(expected());

  const gaps = [file("run.csv", "label\n0\n0\n\n2\n2\n2"), file("truth.csv", "type\nx\nx\nx\ny\n\nz")];
  await app.give(...gaps);
  await app.click("Each is an item with no label", ".notice");
  await app.click("Leave them out", ".notice");
  expect(await app.runSnippet("[result.n, result.ari]", ...gaps)).toEqual([4, (await app.scores()).ari]);
});

test("a file that cannot be read gets its cause, and the next one is scored", async ({ app, page }) => {
  for (const [content, cause] of [
    ["id,cluster\na,1\nb,1\na,2", "bad.csv, line 4"],
    ["PK\x03\x04", "workbook"],
    ["", "bad.csv"],
    ["id,cluster\nq,1\nr,1", "share 0 ids"],
  ]) {
    await app.give(file("bad.csv", content), truth);
    await expect(app.notice).toContainText(cause);
    await expect(page.locator("[data-measure]")).toHaveCount(0);
  }
  await app.partition(run);
  expect(await app.scores()).toEqual(expected());
});

test("a contingency table can be typed, corrected and asked about", async ({ app }) => {
  await app.type("Type a contingency table", "2 0 0\n1 0 0\n0 2 1.5", "Score");
  await expect(app.notice).toContainText("Line 3");
  await app.type("Edit", "cluster,x,y,z\n0,2,0,0\n1,1,0,0\n2,0,2,1", "Score");
  await app.click("The clusters' names", ".notice");
  expect(await app.scores()).toEqual(expected());
  expect(await app.runSnippet(ALL)).toEqual(expected());
  await app.type("Edit", "[[2 0 0 2]\n [1 0 0 1]\n [0 2 1 3]\n [3 2 1 6]]", "Score");
  await app.click("Totals: leave them out", ".notice");
  expect(await app.scores()).toEqual(expected());
});
