"""Starts cuweld.exe with the Python, CMake and Ninja that were installed with it.

The program cannot lie in Scripts itself, since pipx and uv copy what is there away from its data.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

import ninja

import cmake


def main() -> int:
    folders = [cmake.CMAKE_BIN_DIR, ninja.BIN_DIR, os.environ.get("PATH", "")]
    os.environ["PATH"] = os.pathsep.join(folders)
    os.environ.setdefault("CUWELD_PYTHON", sys.executable)
    # Ctrl-C reaches the program too, which tidies up before it ends.
    signal.signal(signal.SIGINT, lambda _signal, _frame: None)
    return subprocess.call([Path(__file__).parent / "bin/cuweld.exe", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
