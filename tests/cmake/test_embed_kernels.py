import random
import re

import pytest

from harness import (
    BOTH_CMAKES,
    HAS_GPU,
    MODULES,
    NEW_CMAKE,
    OLD_CMAKE,
    WHEEL_TOOLKIT,
    cuweld,
    run,
    workflow,
    write_files,
)

DUMP = """
    #include <stdio.h>
    #include <string.h>
    #include "code.h"
    #include "ptx.h"
    #include "text.h"
    static int save(const char* path, const unsigned char* bytes, size_t size) {
      FILE* file = fopen(path, "wb");
      return fwrite(bytes, 1, size, file) != size || fclose(file);
    }
    int main(void) {
      return (size_t)code % 16 || save("code", code, code_size) || save("ptx", ptx, ptx_size) ||
             save("text", text, text_size);
    }
"""
FILES = {
    "main.c": DUMP,
    "gpu/k.cu": '#include "value.h"\nextern "C" __global__ void k(int* x) { *x = VALUE + MORE; }\n',
    "my headers/value.h": "#pragma once\n#define VALUE 1000\n",
    "gpu/CMakeLists.txt": "cuweld_embed_kernels(app NAME ptx SOURCE k.cu FORMAT ptx)",
}
EMBEDDING = """
    add_library(settings INTERFACE)
    target_include_directories(settings INTERFACE "my headers")
    add_executable(app main.c)
    cuweld_embed_kernels(app NAME code SOURCE gpu/k.cu)
    cuweld_embed_kernels(app NAME text SOURCE gpu/k.cu FORMAT source)
    add_subdirectory(gpu)
    target_link_libraries(app PRIVATE settings)
    target_compile_definitions(app PRIVATE MORE=234)
    target_compile_options(app PRIVATE -std=c89 -pedantic -Wall -Werror)
    set_target_properties(app PROPERTIES CUDA_ARCHITECTURES "90-real;80")
"""


def embedded(project, program):
    run(project.build_folder / program, cwd=project.folder)
    return [(project.folder / name).read_bytes() for name in ("code", "ptx", "text")]


@pytest.mark.parametrize(
    ("cmake", "generator", "program"),
    [
        (OLD_CMAKE, "Unix Makefiles", "app"),
        pytest.param(NEW_CMAKE, "Ninja Multi-Config", "Debug/app", marks=pytest.mark.platforms),
    ],
)
def test_each_format_follows_the_target_and_its_headers(project, cmake, generator, program):
    project.cmake = cmake
    project.write(EMBEDDING, files=FILES).configure("-G", generator)
    assert "warning" not in project.build()
    code, ptx, text = embedded(project, program)
    assert code.startswith(b"\x50\xed\x55\xba")
    assert b".target sm_80" in ptx
    assert b"1234" in ptx
    assert b"#define VALUE 1000" in text
    assert [one.index(0) for one in (ptx, text)] == [len(ptx) - 1, len(text) - 1]
    assert "Embedding" not in project.build()

    header = project.folder / "my headers/value.h"
    header.write_text("#define VALUE 2000\n")
    project.build()
    new_code, ptx, text = embedded(project, program)
    assert new_code != code
    assert b"2234" in ptx
    assert b"#define VALUE 2000" in text


GENERATED = """
    function(generate output input)
      add_custom_command(
        OUTPUT ${output} DEPENDS ${input}
        COMMAND ${CMAKE_COMMAND} -E touch ${output}
        COMMAND ${CMAKE_COMMAND} -E sleep 0.3
        COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/${input} ${output})
    endfunction()
    generate(value.h value.in)
    generate(more.h more.in)
    generate(k.cu gpu/k.cu)
    add_custom_target(make_value DEPENDS value.h)
    add_library(settings INTERFACE)
    add_dependencies(settings make_value)
    target_include_directories(settings INTERFACE ${PROJECT_BINARY_DIR})
    add_executable(app main.c)
    cuweld_embed_kernels(app NAME code SOURCE ${PROJECT_BINARY_DIR}/k.cu)
    cuweld_embed_kernels(app NAME ptx SOURCE ${PROJECT_BINARY_DIR}/k.cu FORMAT ptx)
    cuweld_embed_kernels(app NAME text SOURCE ${PROJECT_BINARY_DIR}/k.cu FORMAT source)
    target_link_libraries(app PRIVATE settings)
    target_sources(app PRIVATE more.h)
"""


@pytest.mark.platforms
@pytest.mark.parametrize(
    ("cmake", "generator"), [(OLD_CMAKE, "Ninja"), (NEW_CMAKE, "Unix Makefiles")]
)
def test_generated_files_come_first(project, cmake, generator):
    files = {"main.c": DUMP, "gpu/k.cu": '#include "more.h"\n' + FILES["gpu/k.cu"]}
    files |= {"value.in": "#define VALUE 1000\n", "more.in": "#define MORE 234\n"}
    project.cmake = cmake
    project.write(GENERATED, files=files).configure("-G", generator)
    project.build("-j4")
    _, ptx, text = embedded(project, "app")
    assert b"1234" in ptx
    assert b"#define MORE 234" in text

    write_files(
        project.folder, {"value.in": "#define VALUE 4000\n", "more.in": "#define MORE 321\n"}
    )
    project.build("-j4")
    _, ptx, text = embedded(project, "app")
    assert b"4321" in ptx
    assert b"#define VALUE 4000" in text
    assert b"#define MORE 321" in text


def test_a_shared_library_keeps_its_own_bytes(project):
    body = """
        add_library(inner SHARED inner.c)
        target_include_directories(inner PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:${PROJECT_SOURCE_DIR}/gpu>)
        cuweld_embed_kernels(inner NAME text SOURCE inner.cu FORMAT source)
        add_library(middle SHARED middle.c)
        target_link_libraries(middle PRIVATE inner)
        add_executable(app main.c)
        target_link_libraries(app PRIVATE middle)
        cuweld_embed_kernels(app NAME text SOURCE kernel.cu FORMAT source)
    """
    files = {
        "inner.cu": "#include <only_for_cuda.h>",
        "gpu/only_for_cuda.h": "the library's",
        "inner.c": '#include <stdio.h>\n#include "text.h"\nvoid inner(void) { puts((const char*)text); }',
        "middle.c": "void inner(void); void middle(void) { inner(); }",
        "main.c": "void middle(void); int main(void) { middle(); }",
    }
    project.write(body, files=files).configure("-DCUWELD_EMULATE=ON")
    project.build()
    assert "the library's" in project.output()


@BOTH_CMAKES
def test_misuse_is_explained(project, cmake):
    project.cmake = cmake
    embed = "cuweld_embed_kernels({} NAME {} SOURCE {})\n".format
    text = "kernel.cu FORMAT source"
    cases = {
        "cuweld_embed_kernels(app SOURCE kernel.cu)": "needs both NAME and SOURCE",
        embed("app", "my-code", text): "write NAME my_code",
        embed("app", "code", "lost.cu"): "lost.cu, and there is no such file",
        embed("app", "code", "kernel.cu FORMAT cubin"): "write fatbin, ptx or source",
        embed("app", "code", text) * 2: "already has kernels under the NAME code",
        embed("app", "code", text) + embed("kernels", "code", text): "and app links both",
        embed("CUDA::toolkit", "code", text): "which this project does not compile",
        embed("app", "code", "kernel.cu"): "if(NOT CUWELD_EMULATED)",
    }
    project.refuses(cases, "-DCUWELD_EMULATE=ON")


@pytest.mark.parametrize("is_msvc", [False, True])
@pytest.mark.parametrize("size", [0, 2048, 70_001])
def test_any_bytes_come_back_whole(tmp_path, size, is_msvc):
    content = random.Random(size).randbytes(size)
    (tmp_path / "input").write_bytes(content)
    flags = ("-Dname=n", "-Dinput=input", "-Doutput=n.c", f"-Dis_msvc={is_msvc}")
    run(OLD_CMAKE, *flags, "-P", MODULES / "detail/scripts/write_bytes.cmake", cwd=tmp_path)
    files = {
        "n.h": "#include <stdio.h>\nextern const unsigned char n[];\nextern const size_t n_size;\n",
        "main.c": '#include "n.h"\nint main(void) { return fwrite(n, 1, n_size, fopen("out", "wb")) != n_size; }\n',
    }
    write_files(tmp_path, files)
    for compiler in ("gcc", "clang"):
        run(compiler, "-pedantic", "-Werror", "-D__declspec(x)=", "n.c", "main.c", cwd=tmp_path)
        run(tmp_path / "a.out", cwd=tmp_path)
        assert (tmp_path / "out").read_bytes() == content


def inline(folder, source="main.cu"):
    settings = {
        "source": folder / source,
        "folders_file": "folders",
        "text": "out",
        "rule": "r",
    }
    (folder / "folders").write_text(str(folder / "include"))
    flags = [f"-D{name}={value}" for name, value in settings.items()]
    run(OLD_CMAKE, *flags, "-P", MODULES / "detail/scripts/inline_headers.cmake", cwd=folder)
    return (folder / "out").read_text()


def preprocess(folder, *arguments):
    return run("cpp", "-P", "-undef", "-x", "c++", *arguments, cwd=folder).stdout.split()


def test_text_with_no_header_of_the_project_is_embedded_as_it_is(tmp_path):
    text = '#include <cuda_fp16.h>\nconst char* s = "a;b[ ${c} @d@ \\\\";\n// é\n'
    (tmp_path / "main.cu").write_text(text)
    assert inline(tmp_path) == text
    (tmp_path / "main.cu").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert inline(tmp_path) == text


def random_header(chance, number, count):
    """It includes only later headers, unless a guard makes a cycle harmless."""
    guard = chance.choice(["pragma", "macro", "default", "none"])
    lines = []
    for _ in range(chance.randrange(5)):
        other = chance.randrange(number + 1, count + 1)
        include = chance.choice([f'#include "h{other}.h"', f"  #  include <h{other}.h> // [;"])
        lines += chance.choice(
            [
                [include],
                ["#ifdef A", include, "#endif"],
                ["#ifndef B", "other __LINE__", "#else", include, "#endif"],
                ["/* not now:", include, "*/"],
                ["// see /* and", include],
            ]
        )
        lines.append(f"word{number}; __LINE__")
    before, after = {
        "pragma": (["// A comment.", "#pragma once"], []),
        "macro": ([f"#ifndef H{number}", f"#define H{number}"], ["#endif"]),
        "default": ([f"#ifndef D{number}", f"#define D{number}", "#endif"], []),
        "none": ([], []),
    }[guard]
    # GCC takes two files with the same text and #pragma once for one.
    return "\n".join([*before, f"// h{number}", *lines, *after]) + chance.choice(["", "\n"])


@pytest.mark.parametrize("seed", range(12))
def test_inlined_text_preprocesses_as_the_files_do(tmp_path, seed):
    chance, count = random.Random(seed), 5
    files = {f"include/h{n}.h": random_header(chance, n, count) for n in range(count)}
    files |= {
        f"include/h{count}.h": "last",
        "main.cu": '#include "h0.h"\n#include "h1.h"\n__LINE__',
    }
    (tmp_path / "include").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    inline(tmp_path)
    for defines in ([], ["-DA"], ["-DA", "-DB"]):
        expected = preprocess(tmp_path, *defines, "-Iinclude", "main.cu")
        assert preprocess(tmp_path, *defines, "out") == expected


def test_a_header_that_many_include_is_written_once(tmp_path):
    include = '#include "h{}.h"\n'.format
    files = {f"include/h{n}.h": "#pragma once\n" + include(n + 1) * 2 for n in range(30)}
    write_files(
        tmp_path,
        files
        | {"include/h30.h": "#pragma once\nlast", "main.cu": "#if A\n" + include(0) + "#endif"},
    )
    assert inline(tmp_path).count("last") == 1


@pytest.mark.platforms
@pytest.mark.skipif(HAS_GPU, reason="it is about a machine with no driver")
def test_the_sample_builds_with_a_toolkit_that_has_no_stub_for_the_driver(tmp_path):
    assert not list(WHEEL_TOOLKIT.glob("**/libcuda.so*"))
    cuweld("new", tmp_path / "p", "--sample", "embedded-kernels")
    log = workflow(tmp_path / "p", "release", OLD_CMAKE, CUDACXX=WHEEL_TOOLKIT / "bin/nvcc")
    assert "program (Skipped)" in log
    program = tmp_path / "p/build/release/embedded-kernels"
    assert re.search(r"NEEDED +libcuda\.so\.1\n", run("objdump", "-p", program).stdout)
    assert "U cuMemAlloc_v2" in run("nm", "-D", program).stdout
