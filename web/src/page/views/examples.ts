import type { Example } from "../../protocol.ts";
import { button, find, h, redraw } from "../dom.ts";

export function showExamples(
  examples: Example[] | undefined,
  current: Example | undefined,
  pick: (example: Example) => void,
): void {
  const chip = (example: Example) =>
    button(example.title, () => pick(example), {
      "aria-pressed": example === current,
      "data-key": example.title,
    });
  redraw(find("#examples"), [examples, current], () =>
    h("div", { class: "row" }, h("span", { class: "hint" }, "Try an example"), examples?.map(chip)),
  );
  redraw(find("#lesson"), [current], () => current && h("p", {}, current.lesson));
}
