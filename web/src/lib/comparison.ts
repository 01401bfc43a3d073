import type * as wasm from "../../generated/partscore_wasm.js";
import { refusal } from "./errors.ts";
import { type PictureOptions, widthOf } from "./pictures.ts";
import { type Recipe, withStudy } from "./runtime.ts";
import type * as data from "./types.ts";

const MOST = 2 ** 32 - 1;

/** @internal */
export function measureList(measures: data.Measures = []): string[] {
  return [measures].flat().map(String);
}

/** A cluster or class by its place in the table, such as a finding's `subject`. */
export type GroupAt = Pick<data.Group, "side" | "index">;

function located({ side, index }: GroupAt): [isGt: boolean, index: number] {
  if (["partition", "gt"].includes(side) && index >>> 0 === index) return [side === "gt", index];
  throw refusal("type", 'A group needs a side, "partition" or "gt", and its index in the table.');
}

/** A partition against its ground truth. Each answer is worked out when it is asked for. */
export class Comparison {
  /** The number of items scored. */
  readonly n: number;
  readonly #recipe: Recipe;
  readonly #run: number;

  /** @internal */
  constructor(recipe: Recipe, run: number) {
    this.#recipe = recipe;
    this.#run = run;
    this.n = this.#ask((study) => study.compare(run));
  }

  #ask<T>(question: (study: wasm.Study, run: number) => T): T {
    return withStudy(this.#recipe, (study) => question(study, this.#run));
  }

  /** Gives each group in the answer the very label that the caller passed. */
  #askWithLabels<T>(question: (study: wasm.Study, run: number) => T): T {
    return this.#ask((study, run) => {
      const restore = (part: unknown): void => {
        if (typeof part !== "object" || part === null) return;
        const group = part as data.Group;
        if ("label" in group) group.label = study.label(run, group.side === "gt", group.index);
        else Object.values(part).forEach(restore);
      };
      const answer = question(study, run);
      restore(answer);
      return answer;
    });
  }

  /** Like `ami` and `nmi`, it is `null` for covers, and if the ground truth is a `sample`. */
  get ari(): number | null {
    return this.score("ari");
  }

  get ami(): number | null {
    return this.score("ami");
  }

  get nmi(): number | null {
    return this.score("nmi");
  }

  get f1(): number | null {
    return this.score("f1");
  }

  get coverage(): data.Coverage {
    return this.report("ari").coverage;
  }

  /** What a reader of the scores should know. */
  get notes(): string[] {
    return this.report("ari").notes;
  }

  /** `null` if the measure has no value for this input; `report` says why. */
  score(measure: string): number | null {
    return this.#ask((study, run) => study.score(run, String(measure))) ?? null;
  }

  scores(measures?: data.Measures): Record<string, number | null> {
    return Object.fromEntries(this.report(measures).scores.map(({ id, value }) => [id, value]));
  }

  report(measures?: data.Measures): data.Report {
    return this.#ask((study, run) => study.report(run, measureList(measures)));
  }

  /** The JSON report, as the command line writes it. */
  toJSON(): unknown {
    return JSON.parse(this.export("json"));
  }

  /** The report as the command line writes it. */
  export(format: data.Format, measures?: data.Measures): string {
    return this.#ask((study, run) => study.writeReport(run, measureList(measures), String(format)));
  }

  pairs(): data.Pairs {
    const [tp, fp, fn, tn] = this.#ask((study, run) => study.pairs(run));
    return { tp, fp, fn, tn };
  }

  /** In nats, unless a base is given. */
  entropies(base?: number): data.Entropies {
    return this.#ask((study, run) => study.entropies(run, base));
  }

  table(): data.Table {
    const flat = this.#ask((study, run) => study.cells(run));
    const [clusters = [], classes = []] = this.#ask((study, run) => study.labels(run));
    const cells = Array.from({ length: flat.length / 3 }, (_, at) => {
      const [cluster = 0, gt_class = 0, count = 0] = flat.subarray(3 * at, 3 * at + 3);
      return { cluster, gt_class, count };
    });
    return { clusters, classes, cells };
  }

  /** What shuffled labels, all singletons and one cluster would score. */
  chance(measures?: data.Measures): data.Chance {
    return this.#ask((study, run) => study.chance(run, measureList(measures)));
  }

  /**
   * An interval for the sampling of items, not for the algorithm's seed: of ARI at 95% by default. If the
   * ground truth is a `sample`, it is for the sampling of classes, and of pair F1 by default.
   */
  interval(measure?: string, level?: number): data.Interval {
    return this.#ask((study, run) =>
      study.interval(run, measure === undefined ? measure : String(measure), level),
    );
  }

  /** ARI in words, and whether the partition is too fine or too coarse. */
  reading(): string {
    return this.#ask((study, run) => study.reading(run));
  }

  /** The merges, splits, absorbed and recovered classes, at most `top` in each list. */
  explain(top?: number): data.Explanation {
    return this.#askWithLabels((study, run) => study.explain(run, top && Math.min(top, MOST)));
  }

  /** Every cluster with its best class, largest first. */
  clusters(): data.BestMatch[] {
    return this.#askWithLabels((study, run) => study.bestMatches(run, false));
  }

  /** Every class with its best cluster, largest first. */
  classes(): data.BestMatch[] {
    return this.#askWithLabels((study, run) => study.bestMatches(run, true));
  }

  /** The one-to-one matching of clusters to classes that covers the most items. */
  matching(): data.Matching {
    return this.#askWithLabels((study, run) => study.matching(run));
  }

  /** Each item of the partition, named for its cluster's largest class: a Map by id, or an array by position. */
  annotate(): Map<unknown, data.Label | null> | (data.Label | null)[] {
    return this.#ask((study, run) => {
      const places: (number | null)[] = study.annotation(run);
      const [[, classes = []], ids] = [study.labels(run), study.partitionIds(run)];
      const names = places.map((at) => (at === null ? null : classes[at]));
      return ids ? new Map(ids.map((id, item) => [id, names[item]])) : names;
    });
  }

  itemScores(): data.ItemScores {
    return this.#ask((study, run) => {
      const { items, cells, by_cell }: data.ScoredItems = study.itemScores(run);
      const byItem = (column: number[]) => cells.map((cell) => column[cell] as number);
      return {
        id: study.ids(run, Uint32Array.from(items ?? cells.keys())),
        cluster: byItem(by_cell.cluster),
        gt_class: byItem(by_cell.gt_class),
        precision: byItem(by_cell.precision),
        recall: byItem(by_cell.recall),
        element_centric: byItem(by_cell.element_centric),
      };
    });
  }

  /** For covers, how many clusters and classes hold each item, or only those for which the two differ. */
  memberships({ onlyWrong = false } = {}): data.Memberships {
    return this.#ask((study, run) => {
      const { item, ...counts } = study.memberships(run, onlyWrong);
      return { id: study.ids(run, item), ...counts };
    });
  }

  /** The items of a cell, by its row and column in the table or by a picture's data attributes. */
  cellItems(
    cluster: number | string,
    gtClass: number | string,
    limit = MOST,
  ): { ids: unknown[]; total: number } {
    return this.#items((study, run) =>
      study.itemsOfCell(run, String(cluster), String(gtClass), Math.min(limit, MOST)),
    );
  }

  /** The items of a cluster or class, first those outside its largest part. */
  groupItems(group: GroupAt, limit = MOST): { ids: unknown[]; total: number } {
    const [isGt, index] = located(group);
    return this.#items((study, run) => study.itemsOfGroup(run, isGt, index, Math.min(limit, MOST)));
  }

  #items(find: (study: wasm.Study, run: number) => [indexes: number[], total: number]) {
    return this.#ask((study, run) => {
      const [indexes, total] = find(study, run);
      return { ids: study.ids(run, Uint32Array.from(indexes)), total };
    });
  }

  /** The table as SVG, ordered by the matching: the `focus`, the worst findings, then the largest groups. */
  heatmap(options: PictureOptions & { focus?: GroupAt } = {}): string {
    return this.#draw("heatmap", options);
  }

  /** A flow diagram between classes and clusters, as SVG. */
  flow(options: PictureOptions & { focus?: GroupAt } = {}): string {
    return this.#draw("flow", options);
  }

  #draw(picture: "heatmap" | "flow", { focus, ...size }: PictureOptions & { focus?: GroupAt }): string {
    const [width, [isGt, index]] = [widthOf(size), focus ? located(focus) : [false]];
    return this.#ask((study, run) => study.draw(run, picture === "flow", width, isGt, index));
  }
}
