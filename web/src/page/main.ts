// The controller. Any change to the state, and any result from the worker, draws the page from both.

import type { Read } from "../protocol.ts";
import { download, find, redraw } from "./dom.ts";
import type { Scene } from "./scene.ts";
import { gather, type Shown, type Widths } from "./shown.ts";
import { State } from "./state.ts";
import { choices } from "./views/choices.ts";
import { showDifferences } from "./views/differences.ts";
import { showExamples } from "./views/examples.ts";
import { showExports } from "./views/exports.ts";
import { showHeadline } from "./views/headline.ts";
import { showInputs } from "./views/inputs.ts";
import { listenForInput } from "./views/intake.ts";
import { showMatrix } from "./views/matrix.ts";
import { showMeasures } from "./views/measures.ts";
import { showNotice } from "./views/notice.ts";
import { listenForCancel, showBusy, showProgress } from "./views/progress.ts";
import { showRuns } from "./views/runs.ts";
import { showSuccession } from "./views/succession.ts";
import { showSweep } from "./views/sweep.ts";
import { listenForTips } from "./views/tooltip.ts";
import { Work } from "./work.ts";

/** A panel's padding and border, and the least width at which two panels share a row, as the styles have them. */
const [FRAME, TWO_PANELS, GAP] = [38, 848, 16];
/** Pictures are drawn again when the width changes by this much. */
const WIDTH_STEP = 20;
const SELECTIONS = { runs: "Selected run", groups: "Selected group", hierarchy: "Selected cut" };

const state = new State();
const work = new Work(draw, showProgress);
const results = find("#results");
let resultsWidth = results.clientWidth;
/** How the files were last read, which stays on show while they are read again with other choices. */
let lastRead: Read | undefined;
/** Whether the user has yet to see a result for these files. */
let isNew = false;

function widths(): Widths {
  const room = (panel: number) =>
    WIDTH_STEP * Math.floor((panel - (panel < 400 ? FRAME / 2 : FRAME)) / WIDTH_STEP);
  return {
    whole: room(resultsWidth),
    half: room(resultsWidth < TWO_PANELS ? resultsWidth : (resultsWidth - GAP) / 2),
  };
}

function change(apply: (state: State) => void): void {
  const { partitions, gt, table } = state.job;
  apply(state);
  if (partitions !== state.job.partitions || gt !== state.job.gt || table !== state.job.table) {
    [lastRead, isNew] = [undefined, true];
  }
  // Holding the height keeps the page from jumping while its parts come back.
  results.style.minHeight = `${results.offsetHeight}px`;
  draw();
}

const save: Scene["save"] = (name, ...call) => work.order((text) => download(name, text), ...call);

function draw(): void {
  const { job, view } = state;
  const [shown, status] = work.supply(job, (need) => gather(need, job, view, widths()));
  const { catalogue } = work;
  lastRead = shown.read ?? lastRead;
  document.body.classList.toggle("started", !state.isEmpty);
  showInputs(state, lastRead, catalogue, change);
  showExamples(catalogue?.examples, state.example, (example) => change(() => state.setExample(example)));
  redraw(find("#choices"), [job, lastRead?.noise], () =>
    choices(state.answered, lastRead?.noise, job.settings, (...answer) =>
      change(() => state.choose(...answer)),
    ),
  );
  if (catalogue) drawResults({ state, shown, catalogue, change, save });
  showBusy(status.isBusy);
  showNotice(state, shown.read, status, change, () => work.resume());
  if (isNew) revealResults(shown);
}

function drawResults(scene: Scene): void {
  const { read, selected } = scene.shown;
  const selection = SELECTIONS[read?.shape as keyof typeof SELECTIONS];
  showRuns(scene);
  showSweep(scene);
  showHeadline(selected?.headline, selected?.contexts, scene.catalogue, selection);
  showDifferences(scene);
  showMeasures(selected?.measures, scene.catalogue);
  showSuccession(scene);
  showMatrix(scene);
  showExports(scene, selection);
}

/** On a small screen the inputs fill the view. */
function revealResults({ runs, sweep, selected, matrix }: Shown): void {
  if (!(runs ?? sweep ?? selected?.headline ?? matrix)) return;
  isNew = false;
  const isOutOfSight = results.getBoundingClientRect().top > 0.7 * innerHeight;
  if (isOutOfSight && !document.activeElement?.closest(".pickers, .columns"))
    find("#lesson").scrollIntoView();
}

listenForTips();
listenForInput(state, change);
listenForCancel(() => work.cancel());
new ResizeObserver(() => {
  if (results.clientWidth === resultsWidth) return;
  resultsWidth = results.clientWidth;
  requestAnimationFrame(draw);
}).observe(results);
