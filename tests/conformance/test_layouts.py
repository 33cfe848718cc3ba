"""The emulator's headers must give every number and layout that the real toolkit's do.

Objects that were compiled against one can be linked with the other, and Fortran repeats the
numbers by hand. The names come from the emulator's headers, so a new one is checked by itself.
"""

import json
import re

import pytest

from harness import EMULATOR, NVCC, run

OURS = EMULATOR / "include"
REAL = NVCC.resolve().parent.parent / "include"

# Each header that C can include, and a pattern for what it has on purpose and the real one lacks.
HEADERS = {
    "cuda_runtime.h": r"""
        cudaDeviceProp,\ reserved\)  # CUDA 12's members take part of it.
        |cudaStreamTailLaunch|cudaStreamFireAndForget  # The real ones are for device code only.
    """,
    "cuComplex.h": None,
    "cufftXt.h": None,
    "curand.h": None,
}


def declarations_in(source):
    """The nodes of clang's syntax tree that come from the emulator's headers."""
    file = ""

    def follow_file(node):
        # clang names a file only where it changes.
        nonlocal file
        if "offset" in node:
            file = node.get("file", file)
            node["is_ours"] = file.startswith(str(OURS))
        return node

    dump = run("clang", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-I", OURS, source).stdout
    for node in json.loads(dump, object_hook=follow_file)["inner"]:
        if node["loc"].get("expansionLoc", node["loc"]).get("is_ours"):
            yield node


def current_in(node):
    """What is in it, without the names that are kept with a warning that CUDA 13 removed them."""
    for inner in node.get("inner", []):
        if all(one.get("kind") != "DeprecatedAttr" for one in inner.get("inner", [])):
            yield inner


def members_of(record):
    """With those of the unnamed structs and unions in it, as in res.linear.devPtr."""
    inner_record = None
    for node in current_in(record):
        if node["kind"] == "RecordDecl":
            inner_record = node
        elif node["kind"] == "FieldDecl":
            name = node.get("name")
            if name:
                yield name
            if re.search(r"\((unnamed|anonymous)", node["type"]["qualType"]):
                prefix = f"{name}." if name else ""
                yield from (prefix + member for member in members_of(inner_record))


def layout_of(name, record):
    yield f"sizeof({name})"
    yield f"__alignof__({name})"
    for member in members_of(record):
        yield f"offsetof({name}, {member})"
        yield f"MEMBER_SIZE({name}, {member})"


def facts_about_types(source):
    unnamed = None
    for node in declarations_in(source):
        if node["kind"] == "EnumDecl":
            yield from (inner["name"] for inner in current_in(node) if "name" in inner)
        elif node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            if "name" in node:
                yield from layout_of(f"{node['tagUsed']} {node['name']}", node)
            else:
                unnamed = node
        elif node["kind"] == "TypedefDecl" and unnamed:
            yield from layout_of(node["name"], unnamed)
            unnamed = None


def numeric_macros(source):
    is_ours = False
    for line in run("gcc", "-E", "-dD", "-I", OURS, source).stdout.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            is_ours = marker[1].startswith(str(OURS))
        macro = re.match(r"#define (?!_|CUWELD)(\w+) +(\(\(\w+\))?[(-]*\d", line)
        if is_ours and macro:
            is_pointer = macro[2] is not None
            yield f"(size_t){macro[1]}" if is_pointer else macro[1]


def values(folder, include, header, facts):
    prints = "".join(f'printf("%.21Lg\\n", (long double)({fact}));\n' for fact in facts)
    (folder / "print.c").write_text(
        f"#include <stddef.h>\n#include <stdio.h>\n#include <{header}>\n"
        "#define MEMBER_SIZE(type, member) sizeof(((type*)0)->member)\n"
        f"int main(void) {{\n{prints}}}\n"
    )
    run("gcc", "-w", "-I", include, folder / "print.c", "-o", folder / "print")
    return dict(zip(facts, run(folder / "print").stdout.split(), strict=True))


@pytest.mark.parametrize("header", HEADERS)
def test_numbers_and_layouts_are_the_real_ones(tmp_path, header):
    version = ["CUDART_VERSION"]
    ours, real = (values(tmp_path, one, "cuda_runtime_api.h", version) for one in (OURS, REAL))
    if ours != real:
        pytest.skip("the toolkit is of another release than the one that is emulated")
    if not (REAL / header).exists():
        pytest.skip("a toolkit from wheels has the headers of only some libraries")
    source = tmp_path / "header.c"
    source.write_text(f"#include <{header}>\n")
    extra = [re.compile(pattern, re.VERBOSE) for pattern in HEADERS.values() if pattern]
    facts = [
        fact
        for fact in [*facts_about_types(source), *numeric_macros(source)]
        if not any(pattern.search(fact) for pattern in extra)
    ]
    assert facts
    assert values(tmp_path, OURS, header, facts) == values(tmp_path, REAL, header, facts)
