import type { Measure } from "../lib/index.ts";
import type { Catalogue } from "../protocol.ts";

export function measuresOf({ measures }: Catalogue, scores: { id: string }[] = []): Measure[] {
  return scores.flatMap(({ id }) => measures.filter((measure) => measure.id === id));
}
