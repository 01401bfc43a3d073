import type { Measure } from "../../lib/index.ts";
import type { Score } from "../../protocol.ts";
import { fill, find, h, scoreAttributes } from "../dom.ts";

function traits({ lower, upper, higher_is_better, symmetric, chance_corrected }: Measure): string {
  const range = [
    lower !== null && `From ${lower}`,
    upper !== null && `${lower === null ? "Up " : ""}to ${upper}`,
  ];
  const parts = [
    range.filter(Boolean).join(" "),
    higher_is_better ? "higher is better" : "lower is better",
    symmetric ? "symmetric" : "not symmetric",
    chance_corrected ? "corrected for chance" : "not corrected for chance",
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}

function entry(measure: Measure, score: Score): HTMLElement {
  return h(
    "details",
    {},
    h("summary", { "data-key": measure.id }, measure.name, h("span", scoreAttributes(score), score.text)),
    score.reason && h("p", {}, `No value here: ${score.reason}.`),
    h("p", {}, measure.meaning),
    h("p", { class: "hint" }, `${traits(measure)} ${measure.citation}. Id: `, h("code", {}, measure.id)),
  );
}

export function showMeasures(scores: Score[], catalogue: Measure[]): void {
  const byId = new Map(scores.map((score) => [score.id, score]));
  const scored = catalogue.filter(({ id }) => byId.has(id));
  const families = [...Map.groupBy(scored, ({ family }) => family)].map(([family, measures]) =>
    h(
      "div",
      {},
      h("h3", {}, family),
      measures.map((measure) => entry(measure, byId.get(measure.id) as Score)),
    ),
  );
  const hint = h("p", { class: "hint" }, "Open a measure for its meaning, range and source.");
  fill(
    find("#measures"),
    h("section", {}, h("h2", {}, "All measures"), hint, h("div", { class: "families" }, families)),
  );
}
