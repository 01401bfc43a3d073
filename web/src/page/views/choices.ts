// The choices that decide which items are scored. They stay in sight, and can be changed.

import type { Answer, Question } from "../../lib/index.ts";
import type { NoiseOffer, Settings } from "../../protocol.ts";
import { button, buttonRow, type Child, h } from "../dom.ts";
import { fileOptions } from "../settings.ts";
import type { Answered } from "../state.ts";

/** The pickers hold the other answers. */
const TITLES: Record<string, string> = {
  unmatched: "Unmatched items",
  missing: "Missing labels",
  sample: "Items without a class",
  overlap: "Overlap",
  noiseSide: "Side of the noise",
  case: "Spellings",
  repeatedRows: "Repeated rows",
  blankLines: "Blank lines",
  gtBlankLines: "Blank lines of the truth",
  literal: "Odd labels",
  gtLiteral: "Odd labels of the truth",
  encoding: "Encoding",
  gtEncoding: "Encoding of the truth",
  rowNames: "First column",
  totals: "Last row or column",
};

export function choices(
  answered: Map<string, Answered>,
  noise: NoiseOffer | null | undefined,
  settings: Settings,
  choose: (question: Question, chosen: Answer) => void,
): Child {
  const row = (title: string, question: Question, chosen: Settings) => {
    const { ask, answers } = question;
    const isChosen = ({ options: { fileOption, ...shared } }: Answer) =>
      Object.entries(shared).every(([name, value]) => String(chosen[name]) === String(value)) &&
      fileOptions({ fileOption }).every((one) => fileOptions(chosen).includes(one));
    const buttons = answers.map((answer) =>
      button(answer.meaning, () => choose(question, answer), {
        "aria-pressed": isChosen(answer),
        "data-key": Object.entries(answer.options).flat().join(""),
      }),
    );
    return buttonRow(title, buttons, ask);
  };
  const rows = [...answered.values()].flatMap(({ topic, question, file }) => {
    const title = TITLES[topic];
    return title ? row(file ? `${title} of ${file}` : title, question, settings) : [];
  });
  if (noise) {
    const ofNoise = row("Noise", noise.question, { noise: settings.noise ?? noise.chosen });
    ofNoise.append(h("p", { class: "hint" }, noise.statement));
    rows.push(ofNoise);
  }
  return rows.length > 0 && h("div", { class: "choices" }, rows);
}
