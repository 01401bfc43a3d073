import type { Catalogue } from "../protocol.ts";
import type { Shown } from "./shown.ts";
import type { State } from "./state.ts";
import type { Call, Writing } from "./work.ts";

/** What every view is drawn from, and how it acts. */
export interface Scene {
  state: State;
  shown: Shown;
  catalogue: Catalogue;
  /** Makes a change to the state, and draws the page again. */
  change(apply: (state: State) => void): void;
  /** Has the worker write a file, which is then downloaded. */
  save<Name extends Writing>(name: string, ...call: Call<Name>): void;
}
