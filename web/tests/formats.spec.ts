// Binary and XML files, which their real writers make during the run.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync } from "node:fs";
import { expect } from "@playwright/test";
import { file, folderWith, KARATE_ARI, karate, python, ROOT, refusal, test } from "./support.ts";

const COLUMNS = { column: "leiden", gtColumn: "cell_type" };
const LIBRARY = new URL("../dist/lib/", import.meta.url);
let folder: string;
let cases: { files: string[]; scores: Record<string, number> };

/** Runs Python in the folder, with the writers at hand. */
const writing = (code, expression = "None") =>
  python(
    `import sys; sys.path.append("${ROOT}tests/native")\nfrom containers import *\n${code}`,
    expression,
    folder,
  );

test.beforeAll(() => {
  folder = folderWith();
  execFileSync("python", [`${ROOT}tests/native/containers.py`, folder]);
  cases = JSON.parse(readFileSync(`${folder}/cases.json`, "utf8"));
});

test("the package asks for the readers until they are imported", () => {
  const script = `import { readFileSync } from "node:fs";
    import { readFiles } from "${LIBRARY}index.js";
    try { readFiles([{ name: "x", content: readFileSync("${folder}/pandas.parquet") }]); }
    catch (error) { console.log(error.statement); }`;
  const printed = execFileSync("node", ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect(printed).toContain('first import "partscore/formats"');
});

test("the package gives the native bits, and outlives any damage to a file", async () => {
  const { PartscoreError, readFiles } = await import(`${LIBRARY}index.js`);
  await import(`${LIBRARY}formats.js`);
  for (const name of cases.files) {
    const content = readFileSync(`${folder}/${name}`);
    const read = (bytes) => readFiles([{ name, content: bytes }], COLUMNS);
    expect(refusal(() => read(content.subarray(0, (content.length >> 2) * 2))).message).toMatch(
      /damaged|XML/,
    );
    for (let step = 1; step <= 6; step++) {
      const damaged = Uint8Array.from(content);
      // Most of what describes a file lies near an end.
      for (const at of [step * 97, content.length - step * 61]) damaged[at] = 255;
      try {
        read(damaged);
      } catch (error) {
        expect(error, name).toBeInstanceOf(PartscoreError);
      }
    }
    expect(read(content).compare().scores("all"), name).toEqual(cases.scores);
  }
});

test("the package reads only what it needs of a seekable file", async () => {
  const { readFiles } = await import(`${LIBRARY}index.js`);
  await import(`${LIBRARY}formats.js`);
  writing(`frame = items(MANY * 20)
wide = frame.assign(**{f"x{n}": np.random.default_rng(n).integers(0, 2**40, len(frame)) + 0.5 for n in range(20)})
wide.to_parquet("wide.parquet", row_group_size=MANY)`);
  const bytes = readFileSync(`${folder}/wide.parquet`);
  let asked = 0;
  const read = (at, length) => {
    asked += length;
    return bytes.subarray(at, at + length);
  };
  const study = readFiles([{ name: "x", content: { size: bytes.length, read } }], COLUMNS);
  expect(study.readings[0].items).toBe(100_000);
  expect(asked).toBeLessThan(bytes.length / 2);
  const short = { size: bytes.length, read: () => bytes.subarray(0, 3) };
  expect(refusal(() => readFiles([{ name: "x", content: short }])).message).toContain("cannot be opened");
});

test("the page gives the native bits for every writer's file", async ({ app }) => {
  writing(`items(MANY)["cell_type"].to_csv("truth.csv")`);
  await app.gt(`${folder}/truth.csv`);
  for (const name of cases.files) {
    await app.partition(`${folder}/${name}`);
    await expect(app.notice).toContainText(name);
    await app.click(/^leiden/, ".notice");
    expect(await app.scores(), name).toEqual(cases.scores);
    await app.click(/^Remove/, "#partition");
  }
});

test("the page asks for a sheet, and recovers from a damaged workbook", async ({ app }) => {
  writing(`frame = items(MANY)
workbook("book.xlsx", Run=rows_of(frame[["leiden"]]), Truth=rows_of(frame[["cell_type"]]))`);
  await app.give(`${folder}/book.xlsx`, `${folder}/book.xlsx`);
  await app.click('The sheet "Run"', ".notice");
  await app.click('The sheet "Truth"', ".notice");
  expect(await app.scores()).toEqual(cases.scores);
  await app.give(file("cut.xlsx", readFileSync(`${folder}/book.xlsx`).subarray(0, 5000)), karate("factions"));
  await expect(app.notice).toContainText("cut short or damaged");
  await app.partition(karate("detected"));
  expect((await app.scores()).ari).toBe(KARATE_ARI);
});

test("the page ranks the runs in a 10 GB h5ad file", async ({ app, page }) => {
  const ari = writing(
    `frame = items(200_000)
write_obs(frame.assign(leiden_2=frame["leiden"] % 4).astype("category"), "huge.h5ad")
with h5py.File("huge.h5ad", "a") as file:
    del file["X"]
    file.create_dataset("X", (200_000, 13_000), "f4")[-1, -1] = 1`,
    `ps.ari(frame["leiden"], frame["cell_type"])`,
  );
  try {
    expect(statSync(`${folder}/huge.h5ad`).size).toBeGreaterThan(1e10);
    await app.partition(`${folder}/huge.h5ad`);
    await app.click(/^cell_type/, ".notice");
    await app.click(/^Each of these/, ".notice");
    await expect(page.locator("#runs")).toContainText("leiden_2");
    expect((await app.scores()).ari).toBe(ari);
  } finally {
    rmSync(`${folder}/huge.h5ad`);
  }
});
