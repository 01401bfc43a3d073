// Options on their way to Rust, which knows their names and values.

import { classOf } from "./encode.ts";
import { refusal } from "./errors.ts";

/** Told how many comparisons are done, out of how many. Throw from it to stop. */
export type OnProgress = (done: number, total: number) => void;

/** @internal */
export type OptionEntries = [name: string, value: unknown][];

/** @internal */
export function checked<Options extends object>(options: Options): Options {
  if (typeof options === "object" && options !== null && !(Symbol.iterator in options)) return options;
  throw refusal("type", "The last argument must be an object of options, such as { gt: … }.");
}

/** @internal A copy, which later changes to the options do not reach. */
export function optionEntries(options: object): OptionEntries {
  const copied = (name: string, value: unknown) => {
    const several = ["Array", "Set"].includes(classOf(value)) ? [...(value as Iterable<unknown>)] : undefined;
    if ((several ?? [value]).some((one) => Object(one) === one)) {
      throw refusal("type", `The option ${name} is unknown here, or cannot be this ${classOf(value)}.`);
    }
    return several ?? value;
  };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => [name, copied(name, value)]);
}
