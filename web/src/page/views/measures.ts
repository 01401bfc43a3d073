import type { Measure } from "../../lib/index.ts";
import type { Catalogue, ShownScore } from "../../protocol.ts";
import { fill, find, h, scoreAttributes } from "../dom.ts";

function entry(measure: Measure, traits: string | undefined, score: ShownScore): HTMLElement {
  return h(
    "details",
    {},
    h("summary", { "data-key": measure.id }, measure.name, h("span", scoreAttributes(score), score.text)),
    score.reason && h("p", {}, `No value here: ${score.reason}.`),
    h("p", {}, measure.meaning),
    h("p", { class: "hint" }, `${traits} ${measure.citation}. Id: `, h("code", {}, measure.id)),
  );
}

export function showMeasures(scores: ShownScore[], catalogue: Catalogue): void {
  const byId = new Map(scores.map((score) => [score.id, score]));
  const scored = catalogue.measures.filter(({ id }) => byId.has(id));
  const families = [...Map.groupBy(scored, ({ family }) => family)].map(([family, measures]) =>
    h(
      "div",
      {},
      h("h3", {}, family),
      measures.map((measure) =>
        entry(measure, catalogue.traits[measure.id], byId.get(measure.id) as ShownScore),
      ),
    ),
  );
  const hint = h("p", { class: "hint" }, "Open a measure for its meaning, range and source.");
  fill(
    find("#measures"),
    h("section", {}, h("h2", {}, "All measures"), hint, h("div", { class: "families" }, families)),
  );
}
