"""Holds the modules' rules for mixing architectures in a device link to what nvcc does."""

import itertools

import pytest

from harness import MODULES, NVCC, OLD_CMAKE, PLAIN_NVCC, run, write_files


def modules_accept(folder, pairs):
    lines = [
        f'cmake_policy(VERSION 3.25)\ninclude("{MODULES}/detail/linkable_architectures.cmake")'
    ]
    lines += [
        f"_cuweld_is_linkable(fits {built} {wanted})\nmessage(${{fits}})" for built, wanted in pairs
    ]
    write_files(folder, {"ask.cmake": "\n".join(lines)})
    answers = run(OLD_CMAKE, "-P", folder / "ask.cmake").stderr.split()
    return {pair: answer == "TRUE" for pair, answer in zip(pairs, answers, strict=True)}


@pytest.mark.platforms
def test_the_rules_are_nvccs(tmp_path):
    if "compute_103" not in run(NVCC, "--list-gpu-arch").stdout:
        pytest.skip("this toolkit has no families of architectures")
    built = ["80-real", "80", "90-real", "90a", "90a-virtual", "100f", "100a"]
    wanted = ["75", "86", "87", "90", "90a", "100f", "103a", "120"]
    write_files(tmp_path, {"k.cu": "__global__ void kept(int* x) { *x = 1; }"})
    for entry in built:
        number, _, form = entry.partition("-")
        code = {"real": f"sm_{number}", "virtual": f"compute_{number}"}.get(
            form, f"[sm_{number},compute_{number}]"
        )
        run(
            NVCC,
            "-dc",
            f"-gencode=arch=compute_{number},code={code}",
            "k.cu",
            "-o",
            f"{entry}.o",
            cwd=tmp_path,
        )

    def nvcc_accepts(entry, number):
        link = (
            NVCC.with_name("nvlink"),
            f"-arch=sm_{number}",
            "-v",
            "--ignore-host-info",
            f"{entry}.o",
            "-o",
            "linked",
        )
        return (
            "properties for '_Z4keptPi'" in run(*link, cwd=tmp_path, status=None, **PLAIN_NVCC).text
        )

    pairs = list(itertools.product(built, wanted))
    assert modules_accept(tmp_path, pairs) == {pair: nvcc_accepts(*pair) for pair in pairs}
