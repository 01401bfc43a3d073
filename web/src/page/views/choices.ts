// The choices that decide which items are scored. They stay in sight, and can be changed.

import type { Question } from "../../lib/index.ts";
import type { Offer, Settings } from "../../protocol.ts";
import { button, fill, find, h } from "../dom.ts";

/** The pickers hold the other answers. */
const TITLES: Record<string, string> = {
  unmatched: "Unmatched items",
  missing: "Missing labels",
  case: "Letter case",
  encoding: "Encoding",
  gtEncoding: "Encoding of the truth",
  rowNames: "First column",
};

export function showChoices(
  answered: Map<string, Question>,
  noise: Offer | null | undefined,
  settings: Settings,
  set: (settings: Settings) => void,
): void {
  const row = (title: string, { option, ask, choices }: Question, chosen: unknown) => {
    const buttons = choices.map(({ value, meaning }) =>
      button(meaning, () => set({ [option]: value }), {
        "aria-pressed": value === chosen,
        "data-key": option + value,
      }),
    );
    return h("div", { class: "row", role: "group", "aria-label": ask }, h("span", {}, title), buttons);
  };
  const rows = [...answered].flatMap(([option, question]) =>
    TITLES[option] ? row(TITLES[option], question, settings[option]) : [],
  );
  if (noise) {
    const choices = row("Noise", noise.question, settings.noise ?? noise.chosen);
    choices.append(h("p", { class: "hint" }, noise.statement));
    rows.push(choices);
  }
  fill(find("#choices"), rows.length > 0 && h("div", { class: "choices" }, rows));
}
