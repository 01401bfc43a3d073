"""Runs inside Pyodide: installs the wheels, then acts as `python ARGV` does."""

import importlib
import os
import runpy
import sys
import traceback


async def main(wheels, argv):
    importlib.invalidate_caches()
    import micropip

    await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
    sys.dont_write_bytecode = True
    try:
        if argv[0] == "-m":
            sys.argv = argv[1:]
            sys.path.insert(0, os.getcwd())
            runpy.run_module(argv[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv = argv
            sys.path.insert(0, os.path.dirname(os.path.abspath(argv[0])))
            runpy.run_path(argv[0], run_name="__main__")
    except SystemExit as stop:
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
            return 1
        return int(stop.code or 0)
    except Exception:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
    return 0
