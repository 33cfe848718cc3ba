"""Runs cuweld.exe, as scripts/test has packaged it."""

from pathlib import Path

from wine import CMAKE, PACKAGES, PYTHON

from harness import REPOSITORY

PACKAGED = REPOSITORY / "build/windows/packaged"

# clang's own standard headers stand in for Visual Studio's.
WITH_LIBCLANG = {
    "path": [PACKAGES / "clang/native"],
    "INCLUDE": sorted(Path("/usr/lib").glob("llvm-*/lib/clang/*/include"))[:1],
}


class Cuweld:
    """On a machine that has Python with Jinja2, and CMake."""

    def __init__(self, wine, program, launcher=()):
        self.wine = wine
        self.program = program
        self.launcher = launcher

    def through(self, *launcher):
        """The same program, started by another."""
        return Cuweld(self.wine, self.program, launcher)

    def __call__(self, *arguments, path=(), **options):
        path = [*path, PYTHON.parent, CMAKE.parent]
        options = {"PYTHONPATH": PACKAGES} | options
        return self.wine.run(*self.launcher, self.program, *arguments, path=path, **options)
