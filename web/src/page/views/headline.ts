// The four leading scores, each with what puts it in context.

import type { Measure } from "../../lib/index.ts";
import type { Catalogue, Context, Headline, ShownBaseline, ShownScore } from "../../protocol.ts";
import { measuresOf } from "../catalogue.ts";
import { type Child, fill, find, h, redraw, scoreAttributes, scroller, svg, tableHead } from "../dom.ts";
import { announce } from "./progress.ts";

/** A score's place on a gauge from 0 to 1. A negative one rests at the left end. */
const along = ({ value }: ShownScore) => `${100 * Math.min(Math.max(value ?? 0, 0), 1)}%`;

function card(score: ShownScore, measure: Measure | undefined): HTMLElement {
  const gauge = svg(
    "svg",
    { class: "gauge", "aria-hidden": true },
    svg("line", { class: "track", x2: "100%", y1: 8, y2: 8 }),
    svg("text", { y: 32 }, "0"),
    svg("text", { x: "100%", y: 32, "text-anchor": "end" }, "1"),
    svg("circle", { cx: along(score), cy: 8, r: 5 }),
  );
  return h(
    "div",
    { class: "card" },
    h("h3", {}, measure?.name),
    h("p", { class: "figure", ...scoreAttributes(score) }, score.text),
    gauge,
    h("dl"),
    h("p", { class: "hint" }, measure?.meaning),
  );
}

function section(headline: Headline, leading: Measure[], selection?: string): HTMLElement {
  const { run, notes, scores } = headline;
  const [verdict, ...rest] = headline.verdict;
  return h(
    "section",
    {},
    h(
      "h2",
      { class: selection ? "subject" : "unseen" },
      selection ? [`${selection}: `, h("bdi", {}, run)] : "Scores",
    ),
    h("p", { class: "reading" }, verdict),
    h("p", { class: "lean" }, rest.join(" ")),
    h(
      "div",
      { class: "cards" },
      scores.map((score, at) => card(score, leading[at])),
    ),
    h(
      "ul",
      { class: "notes" },
      notes.map((note) => h("li", {}, note)),
    ),
  );
}

function smallPrint(contexts: Context[], leading: Measure[]): HTMLElement {
  const baselines = contexts.flatMap(({ chance }) => chance ?? []);
  const details = (about: string, ...parts: Child[]) =>
    h("details", { class: "small-print" }, h("summary", {}, about), parts, h("p", {}, contexts[0]?.covers));
  if (baselines.length === 0) return details("About the intervals");

  const row = (title: string, kind: keyof ShownBaseline) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      baselines.map((baseline) => h("td", {}, baseline[kind].text)),
    );
  const head = tableHead(["A partition of", ...leading.map(({ name }) => name)]);
  const body = [
    row("Shuffled labels", "shuffled"),
    row("All singletons", "singletons"),
    row("One cluster", "one_cluster"),
  ];
  const table = h("table", { class: "data" }, head, h("tbody", {}, body));
  return details(
    "About chance and the intervals",
    h("p", {}, "Chance is the mean score when the partition's labels are shuffled among the items."),
    scroller("Baselines", table, "panel"),
  );
}

function addContexts(section: HTMLElement, contexts: Context[], leading: Measure[]): void {
  section.classList.toggle("bare", contexts.length === 0);
  if (contexts.length === 0) return;
  const cards = section.querySelectorAll(".card");
  const declined = new Map<string, string[]>();
  const fact = (kind: string, term: string, value: Child) =>
    h("div", { class: kind }, h("dt", {}, term), h("dd", {}, value));
  for (const [at, { level, low, high, reason, chance }] of contexts.entries()) {
    const card = cards[at] as Element;
    const percent = level.toLocaleString("en", { style: "percent" });
    fill(
      find("dl", card),
      fact("interval", `${percent} interval`, reason ? "none" : `${low.text} to ${high.text}`),
      chance && fact("chance", "Chance", chance.shuffled.text),
    );
    const gauge = find(".gauge", card);
    if (chance)
      gauge.prepend(svg("svg", { x: along(chance.shuffled), y: 14 }, svg("path", { d: "M0 0l4.5 7h-9z" })));
    if (reason) declined.set(reason, [...(declined.get(reason) ?? []), leading[at]?.name ?? ""]);
    else gauge.prepend(svg("line", { class: "span", x1: along(low), x2: along(high), y1: 8, y2: 8 }));
  }
  const either = new Intl.ListFormat("en-GB", { type: "disjunction" });
  for (const [reason, names] of declined) {
    find(".notes", section).append(h("li", {}, `No interval for ${either.format(names)}. ${reason}`));
  }
  section.append(smallPrint(contexts, leading));
}

/** `selection` says what the scores are of, if they are one of many. */
export function showHeadline(
  headline: Headline | undefined,
  contexts: Context[] | undefined,
  catalogue: Catalogue,
  selection?: string,
): void {
  redraw(find("#headline"), [headline], () => {
    if (headline) announce(headline.verdict.join(" "));
    return headline && section(headline, measuresOf(catalogue, headline.scores), selection);
  });
  const drawn = document.querySelector<HTMLElement>("#headline section:not(:has(.small-print))");
  if (drawn && headline && contexts) addContexts(drawn, contexts, measuresOf(catalogue, headline.scores));
}
