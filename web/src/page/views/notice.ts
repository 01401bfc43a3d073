// Whatever stands between the user and the scores, with a way forward.

import type { Answer, OptionValue, Question } from "../../lib/index.ts";
import type { Failure, Read, Settings } from "../../protocol.ts";
import { button, type Child, fill, find, h } from "../dom.ts";
import type { Scene } from "../scene.ts";
import type { State } from "../state.ts";
import type { Status } from "../work.ts";
import { isReadAsPairs } from "./pickers.ts";
import { announce } from "./progress.ts";

function show(tone: string, title: string, text: string, buttons: Child[] = [], takesFocus = true): void {
  const heading = h("h2", { tabindex: -1 }, title);
  const row = buttons.length > 0 && h("div", { class: "row" }, buttons);
  const notice = h("div", { class: `notice ${tone}` }, heading, h("p", {}, text), row);
  fill(find("#notice"), notice);
  announce(`${title} ${text}`);
  // A picker in use keeps the focus, so that its next value is one key away.
  if (document.activeElement?.closest(".pickers, .columns, dialog")) return;
  if (takesFocus) heading.focus({ preventScroll: true });
  // On a phone the cards fill the screen. A question too tall for it is shown from its top.
  if (tone) notice.scrollIntoView({ block: notice.offsetHeight < innerHeight ? "nearest" : "start" });
}

/** A column or an encoding goes by its name. Other values are code words, so only their meaning shows. */
function caption({ options, meaning }: Answer): Child {
  const [first = [], ...others] = Object.entries(options);
  const forOneFile = first[0] === "fileOption" ? /:(\w+)=(.*)$/s.exec(String([first[1]].flat()[0])) : null;
  const [option = "", value = ""] = forOneFile?.slice(1) ?? first;
  const isName = others.length === 0 && /column|encoding/i.test(option) && value !== "*" && value !== "none";
  return isName && !Array.isArray(first[1]) ? [String(value), meaning && h("small", {}, meaning)] : meaning;
}

function showFailure(
  { statement, question, details }: Failure,
  answer: (question: Question, chosen: Answer) => void,
): void {
  if (!question) {
    show("error", "This cannot be scored", statement);
    return;
  }
  const offers = question.answers.map((offered) => button(caption(offered), () => answer(question, offered)));
  if (details?.kind === "choice") show("question", question.ask, statement, offers);
  else show("error", "This cannot be scored yet", statement, [h("strong", {}, question.ask), offers]);
}

/** `truths` are named as a ground truth is, and come first. */
function askForGt(columns: OptionValue[], truths: string[], set: (settings: Settings) => void): void {
  if (columns.length === 0) {
    show(
      "",
      "Now add the ground truth",
      "Or add more partitions, to compare them with each other.",
      [],
      false,
    );
    return;
  }
  const offer = ({ value, meaning }: OptionValue) =>
    value === "*"
      ? button("None: compare the columns with each other", () => set({ column: "*" }))
      : button(caption({ options: { gtColumn: value }, meaning }), () => set({ gtColumn: value }));
  const text =
    "Pick it here, mark the columns under “Preview and columns”, or add a file with the ground truth.";
  const isTruth = ({ value }: OptionValue) => truths.includes(value);
  const others = columns.filter((column) => !isTruth(column));
  const likely = truths.map(
    (value) => columns.find((column) => column.value === value) ?? { value, meaning: "" },
  );
  show(
    "question",
    "Is one of these columns the ground truth?",
    text,
    [...likely, ...others].map(offer),
    false,
  );
}

function askWhichFile(files: File[], pick: (file: File) => void, dismiss: () => void): void {
  const offers = files.map((file) => button(h("bdi", {}, file.name), () => pick(file)));
  const text = "The ground truth is one file. Nothing has changed yet.";
  show("question", "Which of these is the ground truth?", text, [offers, button("None of them", dismiss)]);
}

/** One run with no ground truth: its table may hold one. */
function spareColumns({ files: [file] }: Read): OptionValue[] {
  const { columns = [], id_columns = [], label_columns = [] } = file?.reading ?? {};
  const isFree = (column: string) => ![...id_columns, ...label_columns].includes(column);
  return isReadAsPairs("partition", file?.reading, {})
    ? []
    : columns.filter(isFree).map((value) => ({ value, meaning: "" }));
}

/** What the notice on show is about. It takes the focus, so it is drawn only once. */
let subject: unknown;

export function showNotice(
  state: State,
  read: Read | undefined,
  status: Status,
  change: Scene["change"],
  resume: () => void,
): void {
  const { job, candidates, lacksGt } = state;
  const failure = read?.failure ?? status.failure;
  const isWaiting = job.gt !== undefined && job.partitions.length === 0;
  const about =
    candidates ?? failure ?? (status.isStopped || (read?.shape === "alone" ? read : isWaiting && job));
  if (about === subject) return;
  subject = about;
  const set = (settings: Settings) => change(() => state.set(settings));
  if (candidates) {
    const dismiss = () => change(() => Object.assign(state, { candidates: undefined }));
    askWhichFile(candidates, (file) => change(() => state.bring("gt", [file])), dismiss);
  } else if (lacksGt && failure?.details?.kind === "choice" && failure.question?.option === "column") {
    askForGt(failure.question.choices, read?.truths ?? [], set);
  } else if (failure) {
    showFailure(failure, (question, chosen) =>
      change(() => state.answer(question, chosen, failure.details?.input)),
    );
  } else if (status.isStopped) {
    show("stopped", "Stopped", "The work was cancelled before it finished.", [
      button("Run it again", resume),
    ]);
  } else if (read?.shape === "alone") {
    const spare = spareColumns(read);
    askForGt(spare, spare.length > 0 ? read.truths : [], set);
  } else if (isWaiting) {
    show(
      "",
      "Now add the partition",
      "That is the clustering to score against this ground truth.",
      [],
      false,
    );
  } else fill(find("#notice"));
}
