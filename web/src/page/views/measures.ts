import type { Measure } from "../../lib/index.ts";
import type { Catalogue, ShownScore } from "../../protocol.ts";
import { find, h, redraw, scoreAttributes } from "../dom.ts";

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

function section(scores: ShownScore[], { measures, traits }: Catalogue): HTMLElement {
  const scored = scores.flatMap((score) => {
    const measure = measures.find(({ id }) => id === score.id);
    return measure ? { measure, score } : [];
  });
  const families = (those: typeof scored) =>
    h(
      "div",
      { class: "families" },
      [...Map.groupBy(those, ({ measure }) => measure.family)].map(([family, members]) =>
        h(
          "div",
          {},
          h("h3", {}, family),
          members.map(({ measure, score }) => entry(measure, traits[measure.id], score)),
        ),
      ),
    );
  const { valued = [], lacking = [] } = Object.groupBy(scored, ({ score }) =>
    score.value === null ? "lacking" : "valued",
  );
  const summary = `${lacking.length} more ${lacking.length > 1 ? "have" : "has"} no value here`;
  return h(
    "section",
    {},
    h("h2", {}, "All measures"),
    h("p", { class: "hint" }, "Open a measure for its meaning, range and source."),
    families(valued),
    lacking.length > 0 && h("details", { class: "lacking" }, h("summary", {}, summary), families(lacking)),
  );
}

export function showMeasures(scores: ShownScore[] | undefined, catalogue: Catalogue): void {
  redraw(find("#measures"), [scores], () => scores && section(scores, catalogue));
}
