"""Runs Windows programs under Wine."""

import os
import shutil
import subprocess
from pathlib import Path

from harness import SYSTEM_PATH, TOOLS, run

WINDOWS_TOOLS = TOOLS / "windows"
PACKAGES = WINDOWS_TOOLS / "packages"
PYTHON = WINDOWS_TOOLS / "python/python.exe"
CMAKE = PACKAGES / "cmake/data/bin/cmake.exe"
NINJA = PACKAGES / "bin/ninja.exe"
TOOLKIT = WINDOWS_TOOLS / "cuda/nvidia/cu13"


def windows_path(path):
    """A path of this machine as Windows programs know it."""
    _, in_prefix, rest = str(path).partition("/drive_c/")
    return ("C:/" + rest if in_prefix else f"Z:{path}").replace("/", "\\")


def for_windows(value):
    """Paths get Windows' form, and a list becomes one such as PATH."""
    if isinstance(value, list):
        return ";".join(for_windows(entry) for entry in value)
    if isinstance(value, Path) and value.is_absolute():
        return windows_path(value)
    return value


class Wine:
    """One Wine prefix, which is a Windows machine of its own."""

    def __init__(self, prefix):
        self.prefix = prefix
        self.drive_c = prefix / "drive_c"
        self.settings = {
            "PATH": SYSTEM_PATH,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # Or Wine would offer to download .NET and a browser, and write menu entries. Its
            # debugger would make a crash look like a success.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        }

    def start(self):
        """Makes the prefix if need be. Its server stays up, so that programs start at once."""
        is_new = not self.drive_c.exists()
        self.prefix.mkdir(parents=True, exist_ok=True)
        self._control("wineserver", "--persistent=600", check=False)
        self._control("wine", "wineboot")
        if is_new:
            self._control("wine", "winecfg", "/v", "win10")
        return self

    def stop(self):
        self._control("wineserver", "--kill", check=False)

    def _control(self, program, *arguments, check=True):
        # Wine's services outlive the command, and would hold a pipe open.
        subprocess.run(
            [shutil.which(program), *arguments],
            env=os.environ | self.settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            check=check,
        )

    def run(self, *command, path=(), cwd=None, status=0, timeout=300, stdin=None, **variables):
        """As harness.run. `path` has the folders that come first on Windows' PATH."""
        variables = {"CMAKE_GENERATOR": None, "WINEPATH": list(path)} | variables
        return run(
            "wine",
            *map(for_windows, command),
            cwd=cwd,
            status=status,
            timeout=timeout,
            stdin=stdin,
            **self.settings | {name: for_windows(value) for name, value in variables.items()},
        )
