// The cases that every interface must treat alike, as objects and as the files that the page reads.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import * as ps from "../dist/lib/index.js";
import { lines, ROOT, refusal } from "./support.ts";

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const spelled = (options) =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [camelCase(name), value]));
const asObject = (side) => (side.ids ? new Map(side.ids.map((id, at) => [id, side.labels[at]])) : side);
const asFile = (name, side) => ({
  name,
  content: side.ids
    ? lines("id,label", side.ids.length, (at) => `${side.ids[at]},${side.labels[at] ?? ""}`)
    : lines("label", side.length, (at) => side[at]),
});

for (const one of JSON.parse(readFileSync(`${ROOT}tests/cases/hosts.json`, "utf8"))) {
  const options = spelled(one.options);
  const ways = {
    objects: () => ps.compare(asObject(one.partition), { gt: asObject(one.gt), ...options }),
    files: () =>
      ps.readFiles([asFile("a.csv", one.partition)], { gt: asFile("b.csv", one.gt), ...options }).compare(),
  };
  for (const [way, score] of Object.entries(ways)) {
    test(`${one.name}, as ${way}`, () => {
      if (one.same_as) {
        const [partition, gt] = one.same_as;
        expect([score().n, score().scores()]).toEqual([gt.length, ps.compare(partition, { gt }).scores()]);
        return;
      }
      const { message, question } = refusal(score);
      if (one.refused) expect(message).toContain(one.refused);
      else expect(question.option).toBe(camelCase(one.asks));
      if (one.first_answer) expect(question.answers[0].options).toEqual(spelled(one.first_answer));
    });
  }
}
