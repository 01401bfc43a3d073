// Shows the `data-tip` of whatever is under the pointer or has the focus.

import { find } from "../dom.ts";

const GAP = 14;

export function listenForTips(): void {
  const tooltip = find("#tooltip");
  const show = (target: EventTarget | null, x: number, y: number) => {
    const tip = target instanceof Element && target.closest("[data-tip]")?.getAttribute("data-tip");
    tooltip.hidden = !tip;
    if (!tip) return;
    tooltip.textContent = tip;
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    tooltip.style.left = `${Math.max(4, Math.min(x + GAP, document.documentElement.clientWidth - width - 4))}px`;
    tooltip.style.top = `${y + GAP + height < innerHeight ? y + GAP : y - GAP - height}px`;
  };
  const hide = () => show(null, 0, 0);
  addEventListener("pointermove", (event) => show(event.target, event.clientX, event.clientY));
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element) || !target.matches(":focus-visible")) return;
    const { x, y, width, height } = target.getBoundingClientRect();
    show(target, x + width / 2, y + height / 2);
  });
  addEventListener("focusout", hide);
  addEventListener("scroll", hide, true);
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
}
