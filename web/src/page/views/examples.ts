import type { Example } from "../../protocol.ts";
import { button, fill, find, h } from "../dom.ts";

export function showExamples(
  examples: Example[],
  current: Example | undefined,
  pick: (example: Example) => void,
): void {
  const chip = (example: Example) =>
    button(example.title, () => pick(example), {
      "aria-pressed": example === current,
      "data-key": example.title,
    });
  fill(
    find("#examples"),
    h("div", { class: "row" }, h("span", { class: "hint" }, "Try an example"), examples.map(chip)),
  );
  fill(find("#lesson"), current && h("p", {}, current.lesson));
}
