// Where ./dev leaves the wheels for a Pyodide ABI.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");

function wheelsIn(folder, ending) {
  const names = readdirSync(folder).filter((name) => name.endsWith(ending));
  if (names.length === 0) throw new Error(`${folder} holds no *${ending}; run ./dev build`);
  return names.map((name) => join(folder, name));
}

export const productWheel = (abi) => wheelsIn(join(root, "dist"), `_${abi}_wasm32.whl`)[0];

/** micropip, pytest, mpmath and, where the ABI has a wheel for it, NumPy. */
export const supportWheels = (abi) => wheelsIn(join(root, ".env/pyodide", abi), ".whl");
