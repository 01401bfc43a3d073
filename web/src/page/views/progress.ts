import type { Progress } from "../../protocol.ts";
import { find } from "../dom.ts";

const box = find("#progress");

export function showProgress({ text, fraction }: Progress): void {
  find("span", box).textContent = text;
  const bar = find<HTMLProgressElement>("progress", box);
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

export function showBusy(isBusy: boolean): void {
  if (box.hidden) showProgress({ text: "Working" });
  box.hidden = !isBusy;
  find("#results").ariaBusy = String(isBusy);
  if (!isBusy) find("#results").style.minHeight = "";
}

export function listenForCancel(cancel: () => void): void {
  find("button", box).addEventListener("click", cancel);
}

/** Says something to screen readers. */
export function announce(text: string): void {
  find("#announcer").textContent = text;
}
