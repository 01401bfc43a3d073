"""Builds target/jupyterlite: a JupyterLite site with examples/ and the wheel, which needs no network.

npm's Pyodide has no packages, so the kernel's come from the wheels that ./dev downloads.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from pyodide_lock import PyodideLockSpec
from pyodide_lock.utils import add_wheels_to_spec

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "target/jupyterlite"
ABI = "2026_0"
SETTINGS = {
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "pyodideUrl": "./pyodide/pyodide.mjs",
            "disablePyPIFallback": True,
        }
    },
}


def build_site(project):
    shutil.copytree(ROOT / "examples", project / "files")
    (wheel,) = ROOT.glob(f"dist/*_{ABI}_wasm32.whl")
    shutil.copy(wheel, project / "files")
    (project / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": SETTINGS}))
    command = ["jupyter", "lite", "build", "--apps", "lab", "--no-sourcemaps", "--output-dir", SITE]
    build = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert build.returncode == 0, build.stdout + build.stderr


def add_pyodide(folder):
    shutil.copytree(ROOT / f"tests/pyodide/node_modules/pyodide-{ABI}", folder)
    wheels = [Path(shutil.copy(wheel, folder)) for wheel in ROOT.glob(".env/pyodide/kernel/*.whl")]
    lock = folder / "pyodide-lock.json"
    empty = PyodideLockSpec(info=PyodideLockSpec.from_json(lock).info, packages={})
    add_wheels_to_spec(empty, wheels).to_json(lock)


if __name__ == "__main__":
    shutil.rmtree(SITE, ignore_errors=True)
    with tempfile.TemporaryDirectory() as project:
        build_site(Path(project))
    add_pyodide(SITE / "pyodide")
