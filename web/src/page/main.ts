// The controller: it hands each change to the worker, and each answer to a view.

import type { Answer, Question } from "../lib/index.ts";
import type { Catalogue, Failure, FileView, Settings, Subject, Update } from "../protocol.ts";
import { download, fill, find } from "./dom.ts";
import { Engine } from "./engine.ts";
import { State } from "./state.ts";
import { showChoices } from "./views/choices.ts";
import { askForLabels, askForTable } from "./views/dialog.ts";
import { showDifferences } from "./views/differences.ts";
import { showExamples } from "./views/examples.ts";
import { showExports } from "./views/exports.ts";
import { showContexts, showHeadline } from "./views/headline.ts";
import { type InputActions, listenForFiles, showInputs, showTypedTable } from "./views/inputs.ts";
import { showMatrix } from "./views/matrix.ts";
import { showMeasures } from "./views/measures.ts";
import { askForGt, showCancelled, showFailure, showWaiting } from "./views/notice.ts";
import { holdsPairs } from "./views/pickers.ts";
import { announce, listenForCancel, showBusy, showProgress } from "./views/progress.ts";
import { showRuns } from "./views/runs.ts";
import { showSweep } from "./views/sweep.ts";
import { listenForTips } from "./views/tooltip.ts";

const state = new State();
const engine = new Engine({ update: show, failed, busy: showBusy });
let catalogue: Catalogue | undefined;
/** All that the worker has said about the current job. */
let shown: Update = {};
let selectedRun = 0;
/** Whether the user has yet to see a result for these files. */
let isNew = false;

const isNarrow = () => innerWidth < 640;

function clearViews(...ids: string[]): void {
  // Holding the height keeps the page from jumping while its parts come back.
  find("#results").style.minHeight = `${find("#results").offsetHeight}px`;
  for (const id of ids) fill(find(`#${id}`));
}

/** Applies a change to the state, and scores it in place of whatever was under way. */
function change(apply: () => void): void {
  const { partitions, gt } = state.job;
  apply();
  engine.stop();
  const sameFiles = partitions === state.job.partitions && gt === state.job.gt;
  shown = sameFiles ? { files: shown.files, noise: shown.noise } : {};
  isNew ||= !sameFiles;
  selectedRun = 0;
  clearViews("notice", "typed", "runs", "sweep", "headline", "differences", "measures", "matrix", "exports");
  document.body.classList.toggle("started", !state.isEmpty);
  showSetup();
  if (state.job.partitions.length > 0 || state.job.table !== undefined) {
    engine.run("analyse", [state.job, isNarrow()]);
  } else {
    showBusy(false);
    if (state.job.gt) showWaiting();
  }
}

const set = (settings: Settings) => change(() => state.set(settings));
const typeTable = () => askForTable(state.job.table, (text) => change(() => state.setTable(text)));

const choose = (question: Question, chosen: Answer) => change(() => state.choose(question, chosen));

function answer({ details }: Failure, question: Question, chosen: Answer): void {
  const file = chosen.options.fileOption === undefined ? undefined : (details?.input ?? undefined);
  // A sample can leave the same question open for other items, and both answers stay in sight.
  const topic = ["sample", "overlap"].find((name) => name in chosen.options) ?? question.option;
  state.answered.set(`${topic} ${file ?? ""}`, { topic, question, file });
  // A first answer leaves the others' options alone, since one of those may have been chosen already.
  choose({ ...question, answers: [chosen] }, chosen);
}

const inputActions: InputActions = {
  set,
  bring: (side, files) => change(() => state.bring(side, files)),
  keep: (side, files) => change(() => state.setFiles(side, files)),
  promote: (at) => change(() => state.promote(at)),
  paste: (side) =>
    askForLabels(side, (name, text) => change(() => state.bring(side, [state.fileOf(name, text)]))),
};

function showSetup(faulty?: Failure): void {
  showInputs(state.job, shown.files ?? [], catalogue, inputActions, faulty?.details);
  showChoices(state.answered, shown.noise, state.job.settings, choose);
  if (state.job.table !== undefined) showTypedTable(state.job.table, shown.table, typeTable);
  showExamples(catalogue?.examples ?? [], state.example, (example) =>
    change(() => state.setExample(example)),
  );
}

function inspect(run: number): void {
  selectedRun = run;
  engine.stop();
  clearViews("notice", "headline", "differences", "measures");
  engine.run("inspect", [state.job, run, isNarrow()]);
}

/** What the scores on show are of, if they are one of many. */
function selection(): string | undefined {
  if (shown.runs) return shown.runs.are_groups ? "Selected group" : "Selected run";
  return shown.sweep && "Selected cut";
}

function showExportsAgain(): void {
  const subjects: [string, Subject][] = [];
  if (shown.runs) subjects.push([shown.runs.are_groups ? "All groups" : "All runs", { kind: "runs" }]);
  if (shown.sweep) subjects.push(["All thresholds", { kind: "sweep" }]);
  const selected = selection() ?? "Scores";
  if (shown.headline) subjects.push([selected, { kind: "run", run: selectedRun }]);
  if (shown.matrix) subjects.push(["Matrix", { kind: "matrix", measure: shown.matrix.measure }]);
  const { partitions, gt } = state.job;
  const unsaved = [...partitions, gt ?? []].flat().filter((file) => state.unsaved.has(file));
  showExports(subjects, shown.snippet, unsaved, (subject, format, name) =>
    engine.run("write", [state.job, subject, format], (text) => download(name, text)),
  );
}

function show(update: Update): void {
  if (!catalogue) return;
  shown = { ...shown, ...update };
  const { job } = state;
  const pairwise = (measure: string) => engine.run("pairwise", [job, measure]);
  const { measures } = catalogue;
  const named = (scores: { id: string }[] = []) =>
    scores.flatMap(({ id }) => measures.filter((measure) => measure.id === id));
  if (update.progress) showProgress(update.progress);
  if (update.files || update.table) showSetup();
  if (update.alone) offerColumns(shown.files?.[0]);
  if (update.runs) {
    selectedRun = update.runs.best;
    showRuns(update.runs, named(update.runs.rows[0]?.scores), inspect);
  }
  if (update.sweep) {
    selectedRun = update.sweep.best;
    showSweep(update.sweep, named(update.sweep.points[0]?.scores), inspect);
  }
  if ((update.runs && !update.runs.are_groups) || update.matrix) showMatrix(shown.matrix, catalogue.measures, pairwise);
  if (update.headline) {
    showHeadline(update.headline, named(update.headline.scores), selection());
    announce(update.headline.verdict.join(" "));
  }
  if (update.contexts) showContexts(update.contexts, named(shown.headline?.scores));
  if (update.measures) showMeasures(update.measures, catalogue);
  if (update.differences) {
    // A typed table has counts but no items to list.
    showDifferences(
      update.differences,
      job.table === undefined
        ? (cluster, gtClass, done) => engine.run("items", [job, selectedRun, cluster, gtClass], done)
        : undefined,
    );
  }
  const hasResult = update.runs ?? update.sweep ?? update.headline ?? update.matrix;
  if (hasResult) showExportsAgain();
  if (hasResult && isNew) revealResults();
}

/** On a small screen the inputs fill the view. */
function revealResults(): void {
  isNew = false;
  const isOutOfSight = find("#results").getBoundingClientRect().top > 0.7 * innerHeight;
  if (isOutOfSight && !document.activeElement?.closest(".pickers")) find("#lesson").scrollIntoView();
}

/** One run with no ground truth: its table may hold one. */
function offerColumns(file: FileView | undefined): void {
  const { columns = [], id_columns = [], label_columns = [] } = file?.reading ?? {};
  const isFree = (column: string) => ![...id_columns, ...label_columns].includes(column);
  const others = holdsPairs(file?.reading) ? [] : columns.filter(isFree);
  askForGt(
    others.map((value) => ({ value, meaning: "" })),
    set,
  );
}

function failed(failure: Failure): void {
  const { partitions, gt, settings } = state.job;
  const { question, details } = failure;
  showSetup(failure);
  const lacksGt = partitions.length === 1 && !gt && !settings.gtColumn;
  if (lacksGt && details?.kind === "choice" && question?.option === "column") askForGt(question.choices, set);
  else showFailure(failure, (asked, chosen) => answer(failure, asked, chosen));
}

listenForTips();
listenForFiles(() => state.job, inputActions);
listenForCancel(() => {
  engine.stop();
  showCancelled(() => set({}));
});
find("#type-table").addEventListener("click", typeTable);
find("#clear").addEventListener("click", () => {
  change(() => state.clear());
  find("#partition-input").focus();
});
catalogue = await engine.catalogue;
showSetup();
