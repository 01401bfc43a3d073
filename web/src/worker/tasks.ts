import type { Study } from "../lib/index.ts";
import type { Job, Tasks, Update } from "../protocol.ts";
import * as describe from "./describe.ts";
import { load } from "./load.ts";

const MOST_ITEMS = 500;

/** Each task tells the page its parts as they are ready, the cheapest first. */
export function tasksTelling(tell: (update: Update) => void): Tasks {
  const step = (text: string) => tell({ progress: { text } });
  const counting = (text: string) => (done: number, total: number) =>
    tell({ progress: { text, fraction: done / total } });
  const studyOf = (job: Job) => load(job, tell).study as Study;
  const [firstMeasure = ""] = describe.leading;

  return {
    analyse(job, narrow) {
      const { study, snippet } = load(job, tell);
      const many = study && study.names.length > 1;
      if (study?.gt === null) return many ? this.pairwise(job, firstMeasure) : tell({ alone: true });
      tell({ snippet: snippet(firstMeasure) });
      let best = 0;
      if (many) {
        const runs = describe.runs(
          study.compareMany(describe.leading, counting("Scoring the runs")),
          study.gt,
        );
        tell({ runs });
        best = runs.best;
      }
      this.inspect(job, best, narrow);
    },

    inspect(job, run, narrow) {
      const { study, compare } = load(job, tell);
      step("Scoring");
      const comparison = compare(run);
      tell({ headline: describe.headline(comparison, study?.gt ?? null) });
      step("Working out intervals");
      tell({ contexts: describe.contexts(comparison) });
      tell({ measures: describe.scores(comparison.report()) });
      step("Matching clusters to classes");
      tell({ differences: describe.differences(comparison, narrow) });
      step("Scoring the other measures");
      tell({ measures: describe.scores(comparison.report("all")) });
    },

    pairwise(job, measure) {
      const study = studyOf(job);
      const matrix = describe.matrix(study.pairwise(measure, counting("Comparing the runs")));
      tell(study.gt === null ? { matrix, snippet: load(job, tell).snippet(measure) } : { matrix });
    },

    items(job, run, cluster, gtClass) {
      const { ids, total } = load(job, tell).compare(run).cellItems(cluster, gtClass, MOST_ITEMS);
      return { ids: ids.map(String), total };
    },

    write(job, subject, format) {
      const progress = counting("Exporting");
      // The formats for people hold the leading measures, and those for programs the rest too.
      const forPeople = format === "markdown" || format === "latex";
      switch (subject.kind) {
        case "run":
          return load(job, tell)
            .compare(subject.run)
            .export(format, forPeople ? [] : "all");
        case "runs":
          return studyOf(job).compareMany([], progress).export(format);
        case "matrix":
          return studyOf(job).pairwise(subject.measure, progress).export(format);
      }
    },
  };
}
