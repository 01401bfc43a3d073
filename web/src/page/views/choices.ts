// The choices that decide which items are scored. They stay in sight, and can be changed.

import type { Answer, Question } from "../../lib/index.ts";
import type { NoiseOffer, Settings } from "../../protocol.ts";
import { button, fill, find, h } from "../dom.ts";

/** The pickers hold the other answers. */
const TITLES: Record<string, string> = {
  unmatched: "Unmatched items",
  missing: "Missing labels",
  sample: "Items without a class",
  noiseSide: "Side of the noise",
  case: "Letter case",
  encoding: "Encoding",
  gtEncoding: "Encoding of the truth",
  rowNames: "First column",
};

export function showChoices(
  answered: Map<string, Question>,
  noise: NoiseOffer | null | undefined,
  settings: Settings,
  set: (settings: Settings) => void,
): void {
  const row = (title: string, { ask, answers }: Question, chosen: Settings) => {
    const undone = Object.fromEntries(
      answers.flatMap(({ options }) => Object.keys(options).map((name) => [name, undefined])),
    );
    const isChosen = ({ options }: Answer) =>
      Object.entries(options).every(([name, value]) => String(chosen[name]) === String(value));
    const buttons = answers.map((answer) =>
      button(answer.meaning, () => set({ ...undone, ...answer.options }), {
        "aria-pressed": isChosen(answer),
        "data-key": Object.entries(answer.options).flat().join(""),
      }),
    );
    return h("div", { class: "row", role: "group", "aria-label": ask }, h("span", {}, title), buttons);
  };
  const rows = [...answered].flatMap(([option, question]) =>
    TITLES[option] ? row(TITLES[option], question, settings) : [],
  );
  if (noise) {
    const choices = row("Noise", noise.question, { noise: settings.noise ?? noise.chosen });
    choices.append(h("p", { class: "hint" }, noise.statement));
    rows.push(choices);
  }
  fill(find("#choices"), rows.length > 0 && h("div", { class: "choices" }, rows));
}
