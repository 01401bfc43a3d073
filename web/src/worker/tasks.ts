import * as wasm from "../../generated/partscore_wasm.js";
import { Comparison } from "../lib/comparison.ts";
import { guarded, withStudy } from "../lib/runtime.ts";
import type { Job, Tasks, Update } from "../protocol.ts";
import { load } from "./load.ts";

const MOST_ITEMS = 500;

/** Each task tells the page its parts as they are ready, the cheapest first. */
export function tasksTelling(tell: (update: Update) => void): Tasks {
  const step = (text: string) => tell({ progress: { text } });
  const counting = (text: string) => (done: number, total: number) =>
    tell({ progress: { text, fraction: done / total } });
  const ask = <T>(job: Job, question: (study: wasm.Study) => T) =>
    withStudy(load(job, tell).recipe, question);

  return {
    analyse(job, narrow) {
      const { study, snippet } = load(job, tell);
      const many = study && study.names.length > 1;
      if (study?.gt === null) return many ? this.pairwise(job) : tell({ alone: true });
      tell({ snippet: snippet() });
      if (ask(job, (held) => held.isHierarchy())) {
        step("Scoring every threshold");
        const sweep = ask(job, (held) => held.sweepView(narrow));
        tell({ sweep });
        return this.inspect(job, sweep.best, narrow);
      }
      const runs = many && ask(job, (held) => held.runsView(counting("Scoring the runs")));
      if (runs) tell({ runs });
      this.inspect(job, runs ? runs.best : 0, narrow);
    },

    inspect(job, run, narrow) {
      step("Scoring");
      tell({ headline: ask(job, (study) => study.headline(run)) });
      step("Working out intervals");
      tell({ contexts: ask(job, (study) => study.contexts(run)) });
      tell({ measures: ask(job, (study) => study.shownScores(run, [])) });
      step("Matching clusters to classes");
      tell({ differences: ask(job, (study) => study.differences(run, narrow)) });
      step("Scoring the other measures");
      tell({ measures: ask(job, (study) => study.shownScores(run, ["all"])) });
    },

    pairwise(job, measure) {
      const { study, snippet } = load(job, tell);
      const matrix = ask(job, (held) => held.matrixView(measure, counting("Comparing the runs")));
      tell(study?.gt === null ? { matrix, snippet: snippet(matrix.measure) } : { matrix });
    },

    items(job, run, cluster, gtClass) {
      const { ids, total } = new Comparison(load(job, tell).recipe, run).cellItems(
        cluster,
        gtClass,
        MOST_ITEMS,
      );
      return { ids: ids.map(String), total };
    },

    write(job, subject, format) {
      const progress = counting("Exporting");
      const measures = guarded(() => wasm.measuresToExport(format));
      return ask(job, (study) => {
        if (subject.kind === "run") return study.report(subject.run, measures, format);
        if (subject.kind === "sweep") return study.writeSweep([], format);
        if (subject.kind === "runs") return study.ranking([], format, progress);
        return study.pairwise(subject.measure, format, progress);
      });
    },
  };
}
