// Whatever stands between the user and the scores, with a way forward.

import type { Answer, OptionValue, Question } from "../../lib/index.ts";
import type { Failure, Settings } from "../../protocol.ts";
import { button, type Child, fill, find, h } from "../dom.ts";
import { announce } from "./progress.ts";

function show(tone: string, title: string, text: string, buttons: Child[] = [], takesFocus = true): void {
  const heading = h("h2", { tabindex: -1 }, title);
  const row = buttons.length > 0 && h("div", { class: "row" }, buttons);
  const notice = h("div", { class: `notice ${tone}` }, heading, h("p", {}, text), row);
  fill(find("#notice"), notice);
  announce(`${title} ${text}`);
  // A picker in use keeps the focus, so that its next value is one key away.
  if (!takesFocus || document.activeElement?.closest(".pickers, dialog")) return;
  heading.focus({ preventScroll: true });
  notice.scrollIntoView({ block: "nearest" });
}

/** A column or an encoding goes by its name. Other values are code words, so only their meaning shows. */
function caption({ options, meaning }: Answer): Child {
  const [first = [], ...others] = Object.entries(options);
  const forOneFile = first[0] === "fileOption" ? /:(\w+)=(.*)$/s.exec(String([first[1]].flat()[0])) : null;
  const [option = "", value = ""] = forOneFile?.slice(1) ?? first;
  const isName = others.length === 0 && /column|encoding/i.test(option) && value !== "*" && value !== "none";
  return isName && !Array.isArray(first[1]) ? [String(value), meaning && h("small", {}, meaning)] : meaning;
}

export function showFailure(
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

export function askForGt(columns: OptionValue[], set: (settings: Settings) => void): void {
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
  const text = "Pick it here, or add a file with the ground truth above.";
  show("question", "Is one of these columns the ground truth?", text, columns.map(offer), false);
}

export function showWaiting(): void {
  show("", "Now add the partition", "That is the clustering to score against this ground truth.", [], false);
}

export function showCancelled(retry: () => void): void {
  show("", "Stopped", "The work was cancelled before it finished.", [button("Run it again", retry)]);
}
