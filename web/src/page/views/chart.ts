// The leading scores of many runs, as lines. Marks differ in shape as well as colour.

import type { Measure } from "../../lib/index.ts";
import type { RunRow } from "../../protocol.ts";
import { svg } from "../dom.ts";

/** Okabe and Ito's colours, for the saved picture. The page's styles suit them to the theme. */
const SERIES = [
  { colour: "#0072b2", mark: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  { colour: "#008a64", mark: "m-3.5-3.5h7v7h-7z" },
  { colour: "#d55e00", mark: "m0-4.5l4.5 8h-9z" },
  { colour: "#b3588c", mark: "m0-5l5 5l-5 5l-5-5z" },
];
const [LEFT, RIGHT, TOP, BOTTOM, HEIGHT] = [38, 6, 34, 26, 300];
const TICKS = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1];
const CHARACTER_WIDTH = 6.5;
const LABEL_CHARACTERS = 14;

/** Where each measure's mark goes. Long names wrap to a second line. */
function legendPlaces(measures: Measure[], width: number): [x: number, y: number][] {
  let [x, y] = [LEFT + 6, 8];
  return measures.map(({ name }) => {
    const room = 10 + name.length * CHARACTER_WIDTH;
    if (x + room > width) [x, y] = [LEFT + 6, y + 13];
    const place: [number, number] = [x, y];
    x += room + 16;
    return place;
  });
}

export function chart(
  rows: RunRow[],
  leading: Measure[],
  selected: number,
  width: number,
  pick: (run: number) => void,
) {
  const lowest = rows.flatMap((row) => row.scores).reduce((low, { value }) => Math.min(low, value ?? 0), 0);
  // Scores at chance dip just below zero, and the margin under the axis has room for that.
  const floor = TICKS.findLast((tick) => tick <= lowest + 0.03) ?? lowest;
  const step = (width - LEFT - RIGHT) / rows.length;
  const x = (at: number) => LEFT + (at + 0.5) * step;
  const y = (value: number) => TOP + ((1 - value) / (1 - floor)) * (HEIGHT - TOP - BOTTOM);

  const grid = TICKS.filter((tick) => tick >= floor).map((tick) => [
    svg("path", {
      d: `M${LEFT} ${y(tick)}H${width - RIGHT}`,
      stroke: "currentColor",
      opacity: tick === 0 ? 0.5 : 0.13,
    }),
    svg("text", { x: LEFT - 8, y: y(tick) + 4, "text-anchor": "end", opacity: 0.75 }, String(tick)),
  ]);
  const label = (name: string) =>
    name.length > LABEL_CHARACTERS ? `…${name.slice(1 - LABEL_CHARACTERS)}` : name;
  const widest = rows.reduce((most, { name }) => Math.max(most, label(name).length), 0) * CHARACTER_WIDTH;
  const every = Math.ceil((widest + 4) / step);
  const names = rows.map(
    ({ name }, at) =>
      at % every === every >> 1 &&
      x(at) + widest / 2 < width + RIGHT &&
      svg("text", { x: x(at), y: HEIGHT - 4, "text-anchor": "middle", opacity: 0.75 }, label(name)),
  );
  const keys = legendPlaces(leading, width);
  const series = SERIES.map(({ colour, mark }, index) => {
    const points = rows.map((row, at) => `${x(at)} ${y(row.scores[index]?.value ?? 0)}`);
    const [keyX = 0, keyY = 0] = keys[index] ?? [];
    const marked = [`${keyX} ${keyY}`, ...(step > 7 ? points : [])];
    return [
      svg(
        "g",
        { class: `series-${index}`, color: colour },
        svg("path", { d: `M${points.join("L")}`, fill: "none", stroke: "currentColor", "stroke-width": 1.6 }),
        svg("path", { d: marked.map((point) => `M${point}${mark}`).join(""), fill: "currentColor" }),
      ),
      svg("text", { x: keyX + 10, y: keyY + 4 }, leading[index]?.name),
    ];
  });
  const columns = rows.map(({ run, name, scores }, at) =>
    svg("rect", {
      x: x(at) - step / 2,
      y: TOP - 8,
      width: step,
      height: HEIGHT - TOP - BOTTOM + 8,
      "fill-opacity": run === selected ? 0.07 : 0,
      "data-run": run,
      "data-tip": [name, ...scores.map(({ text }, index) => `${leading[index]?.name} ${text}`)].join("\n"),
      onclick: () => pick(run),
    }),
  );
  const look = { fill: "currentColor", "font-family": "Helvetica, Arial, sans-serif", "font-size": 12 };
  const frame = { class: "chart", width, height: HEIGHT, viewBox: `0 0 ${width} ${HEIGHT}` };
  const meaning = { role: "img", "aria-label": "The scores of each run, in the order of the table" };
  return svg("svg", { ...frame, ...look, ...meaning }, grid, names, series, columns);
}
