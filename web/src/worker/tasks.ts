import * as wasm from "../../generated/partscore_wasm.js";
import { guarded, withStudy } from "../lib/runtime.ts";
import type { Job, Progress, Read, Tasks } from "../protocol.ts";
import { failureOf } from "./failure.ts";
import { load, previewsOf } from "./load.ts";

type Count = (done: number, total: number) => void;

export function tasksTelling(tell: (progress: Progress) => void): Tasks {
  /** Reads the job's files unless that is done, and says what happens next. */
  function ask<T>(job: Job, text: string, question: (study: wasm.Study, count: Count) => T): T {
    const { recipe } = load(job, tell);
    tell({ text });
    return withStudy(recipe, (study) =>
      question(study, (done, total) => tell({ text, fraction: done / total })),
    );
  }

  function read(job: Job): Omit<Read, "truths"> {
    try {
      const { files, table } = load(job, tell);
      return { files, table, ...ask(job, "Reading the files", (study) => study.outline()) };
    } catch (error) {
      // What the worker still wants from the page is no failure.
      if (!(error instanceof Error)) throw error;
      const failure = failureOf(error);
      return { files: failure.details?.kind === "limit" ? [] : previewsOf(job), failure };
    }
  }

  const indexes = (values: number[]) => Uint32Array.from(values);

  return {
    read(job) {
      const found = read(job);
      return { ...found, truths: (found.files[0]?.preview?.columns ?? []).filter(wasm.namesTheTruth) };
    },
    snippet: (job, measure) => load(job, tell).snippet(measure),
    runs: (job) => ask(job, "Scoring the runs", (study, count) => study.runsView(count)),
    curve: (job, order, run, width) =>
      ask(job, "Drawing", (study, count) => study.curveOfRuns(indexes(order), run, width, count)),
    versus: (job, a, b, measure) =>
      ask(job, "Testing the differences", (study) => study.versus(a, b, measure)),
    lead: (job, measure, leader, gaps) =>
      ask(job, "Testing the differences", (study) => study.lead(measure, leader, gaps)),
    flowOfRuns: (job, width) =>
      ask(job, "Following the clusters", (study, count) => study.successionView(width, count)),
    sweep: (job, width) => ask(job, "Scoring every threshold", (study) => study.sweepView(width)),
    headline: (job, run) => ask(job, "Scoring", (study) => study.headline(run)),
    contexts: (job, run) => ask(job, "Working out intervals", (study) => study.contexts(run)),
    measures: (job, run, all) =>
      ask(job, "Scoring the other measures", (study) => study.shownScores(run, all)),
    differences: (job, run) => ask(job, "Matching clusters to classes", (study) => study.differences(run)),
    picture: (job, run, kind, width, focus) =>
      ask(job, "Drawing", (study) =>
        study.picture(run, kind === "flow", width, focus?.side === "gt", focus?.index),
      ),
    groups: (job, run, query) => ask(job, "Searching", (study) => study.groupsNamed(run, query)),
    items: (job, run, chosen) =>
      ask(job, "Listing the items", (study) =>
        "side" in chosen
          ? study.listGroup(run, chosen.side === "gt", chosen.index)
          : study.listCell(run, chosen.cluster, chosen.gtClass, chosen.title),
      ),
    matrix: (job, measure, width) =>
      ask(job, "Comparing the runs", (study, count) => study.matrixView(measure, width, count)),
    write: (job, subject, format) =>
      ask(job, "Exporting", (study, count) => {
        if (subject.kind === "run") return study.exportRun(subject.run, format);
        if (subject.kind === "sweep") return study.exportSweep(subject.run, format);
        if (subject.kind === "matrix") return study.exportMatrix(subject.measure, format, count);
        return study.exportRuns(indexes(subject.order), subject.measure, subject.run, format, count);
      }),
    writeItems: (job, run, chosen) =>
      ask(job, "Exporting", (study) =>
        "side" in chosen
          ? study.exportGroup(run, chosen.side === "gt", chosen.index)
          : study.exportCell(run, chosen.cluster, chosen.gtClass),
      ),
    writeAnnotation: (job, run) => ask(job, "Exporting", (study) => study.exportAnnotation(run)),
    writePicture: (_, markup) => guarded(() => wasm.plainSvg(markup)),
  };
}
