#!/usr/bin/env python3
"""Rewrites generator/source/global-names.txt. Needs nvcc and GoogleTest.

It tries every lower-case word in the usual headers as the name of a namespace, and keeps those
that the compiler refuses or that are namespaces already.
"""

import re
import subprocess
import tempfile
from pathlib import Path

HEADERS = "#include <cuda_runtime.h>\n#include <bits/stdc++.h>\n#include <gtest/gtest.h>\n"
OUTPUT = Path(__file__).parent.parent / "generator/source/global-names.txt"
WORD = re.compile(r"\b[a-z][a-z0-9]*(?:_[a-z0-9]+)*\b")


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "names.cu"
        source.write_text(HEADERS)
        text = run("nvcc", "-E", "-Xcompiler=-dD,-P", source).stdout
        taken = set(re.findall(r"^#define (\w+)", text, re.MULTILINE))
        taken |= set(re.findall(r"^namespace (\w+)", text, re.MULTILINE))
        words = sorted(set(WORD.findall(text)))
        tried = [word for word in words if word not in taken]
        trial = source.with_suffix(".ii")
        namespaces = "".join(f"namespace {word} {{}};\n" for word in tried)
        trial.write_text(run("nvcc", "-E", source).stdout + '# 1 "trial"\n' + namespaces)
        errors = run("g++", "-fsyntax-only", "-w", "-fno-diagnostics-show-caret", trial).stderr
    taken |= {tried[int(line) - 1] for line in re.findall(r"trial:(\d+):\d+: error", errors)}
    heading = "# Names that a C++ namespace cannot have. Made by scripts/list_global_names.py.\n"
    OUTPUT.write_text(heading + "".join(f"{word}\n" for word in words if word in taken))


if __name__ == "__main__":
    main()
