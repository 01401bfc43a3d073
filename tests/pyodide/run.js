// `python` for a real Pyodide runtime, with partscore's wheel installed by micropip.
// Usage: node run.js ABI (SCRIPT | -m MODULE) [ARGUMENT...]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, supportWheels, productWheel } from "./wheels.js";

const [abi, ...argv] = process.argv.slice(2);
const { loadPyodide } = await import(`pyodide-${abi}`);
const pyodide = await loadPyodide();

// The checkout and the working directory appear under their own paths.
const cwd = process.cwd();
for (const folder of `${cwd}/`.startsWith(`${root}/`) ? [root] : [root, cwd]) {
  pyodide.mountNodeFS(folder, folder);
}
pyodide.FS.chdir(cwd);

const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
const [micropip] = supportWheels(abi).filter((path) => path.includes("micropip-"));
pyodide.unpackArchive(new Uint8Array(readFileSync(micropip)), "wheel", { extractDir: sitePackages });

const wheels = [productWheel(abi), ...supportWheels(abi).filter((path) => path !== micropip)];
const main = await pyodide.runPythonAsync(`${readFileSync(join(import.meta.dirname, "launch.py"))}\nmain`);
process.exitCode = await main(pyodide.toPy(wheels), pyodide.toPy(argv));
