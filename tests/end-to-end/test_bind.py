import re
import shutil

import pytest

from harness import NVCC, cuweld, emulate, run, write_files

HEADER = """
    #include <cuda_runtime_api.h>
    #include <stdbool.h>
    #include <stdint.h>
    #define LIMIT (1u << 31)
    #define RATIO 0.5f
    #define NAME "it's"
    #define total total_v2
    enum mode { FAST = -1, fast = 7 };
    typedef struct { char tag; double at[2][3]; enum mode mode; bool on; } _item;
    union either { int i; float f; };
    struct wide { _Alignas(32) float x; };
    typedef struct thing* handle;
    typedef int (*callback)(int value, void* data);
    int total_v2(const float values[], size_t n, const _item* item, const char* text, callback each);
    void open_handle(handle* made, float* on_device, cudaStream_t stream, int a, int A, int c_int);
    const char* describe(int64_t a_name_that_is_much_longer_than_the_sixty_three_letters_that_fortran_allows);
    double scale(double x);
    int print(const char* format, ...);
    int pick(union either value);
"""
LIBRARY = """
    #include <string.h>
    #include "api.h"
    int total_v2(const float values[], size_t n, const _item* item, const char* text, callback each) {
      return values[n - 1] + item->at[1][0] + item->mode + item->on + strlen(text) + each(10, 0);
    }
    const char* describe(int64_t x) { return x == 3 ? "three" : 0; }
"""
PROGRAM = """
    module mine
      use api
    contains
      integer(c_int) function twice(value, data) bind(c)
        integer(c_int), value :: value
        type(c_ptr), value :: data
        twice = merge(0, 2*value, c_associated(data))
      end function
    end module
    use mine
    type(x_item) :: item
    item%at(1, 2) = 100
    item%mode = fast_2
    item%on = .true.
    print *, total([1.0, 2.0], 2_c_size_t, item, NAME // c_null_char, c_funloc(twice))
    print *, api_text(describe(3_c_int64_t)), btest(LIMIT, 31), nint(4*RATIO)
    end
"""
STRICT = ["gfortran", "-std=f2008", "-Wall", "-Werror"]
INCLUDE = NVCC.parent.parent / "include"


def test_a_header_of_every_sort(tmp_path):
    write_files(tmp_path, {"api.h": HEADER, "api_c.c": LIBRARY, "main.f90": PROGRAM})
    notes = cuweld("bind", "api.h", cwd=tmp_path).stderr
    assert re.findall(r"not bound: (\w+)", notes) == ["either", "wide", "print", "pick"]
    assert "cudaMalloc" not in (tmp_path / "api.f90").read_text()
    run(*STRICT, "-c", "api.f90", cwd=tmp_path)
    emulate("gfortran", "main.f90", "api_c.c", "api.o", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout.split() == ["134", "three", "T", "2"]


@pytest.mark.parametrize("header", ["cuda_runtime_api", "cublas_v2"])
def test_the_toolkits_headers_and_their_layouts(tmp_path, header):
    if not (INCLUDE / f"{header}.h").exists():
        pytest.skip("this toolkit has no cuBLAS")
    cuweld("bind", INCLUDE / f"{header}.h", "-o", "m.f90", cwd=tmp_path)
    run(*STRICT, "-c", "m.f90", cwd=tmp_path)
    text = (tmp_path / "m.f90").read_text()
    assert re.search(r"function (cudaMalloc|cublasSgemm)\(", text)

    source = run("gcc", "-E", INCLUDE / f"{header}.h").stdout
    c, declarations, fortran = [], [], []
    for number, (name, body) in enumerate(
        re.findall(r"(?s)type, bind\(c\) :: (\w+)\n(.*?)end type", text)
    ):
        spelled = (
            name if re.search(rf"(typedef [^;]*|\}}\s*)\b{name}\s*;", source) else f"struct {name}"
        )
        if not re.search(rf"\b{name}\b", source):
            continue
        declarations.append(f"type({name}), target :: v{number}")
        c.append(f"sizeof({spelled})")
        fortran.append(f"c_sizeof(v{number})")
        for field in re.findall(r":: ([A-Za-z]\w*)", body):
            if re.search(rf"\b{field}\b", source):
                c.append(f"__builtin_offsetof({spelled}, {field})")
                fortran.append(f"loc(v{number}%{field}) - loc(v{number})")
    assert len(c) > 100 or header == "cublas_v2"
    calls = "".join(f'printf("%zu\\n", {value});\n' for value in c)
    prints = [f"print *, {value}" for value in fortran]
    write_files(
        tmp_path,
        {
            "c.c": f"#include <stdio.h>\n#include <{header}.h>\nint main() {{\n{calls}}}",
            "f.f90": "\n".join([f"use {header}", *declarations, *prints, "end"]),
        },
    )
    run("gcc", "-I", INCLUDE, "c.c", "-o", "c", cwd=tmp_path)
    run("gfortran", "-ffree-line-length-none", "f.f90", "-o", "f", cwd=tmp_path)
    assert run(tmp_path / "f").stdout.split() == run(tmp_path / "c").stdout.split()


def test_refusals(tmp_path):
    write_files(tmp_path, {"a.h": "class A {};", "b.h": "int f(void);", "b.f90": "mine"})
    assert "a.h:1" in cuweld("bind", "a.h", cwd=tmp_path, status=2).stderr
    assert "did not write it" in cuweld("bind", "b.h", cwd=tmp_path, status=2).stderr
    assert (
        "apt install libclang"
        in cuweld("bind", "b.h", cwd=tmp_path, CUWELD_LIBCLANG="none", status=2).stderr
    )
    shutil.move(tmp_path / "b.f90", tmp_path / "kept")
    cuweld("bind", "b.h", cwd=tmp_path)
    cuweld("bind", "b.h", "--module", "other", cwd=tmp_path)
    assert "module other" in (tmp_path / "b.f90").read_text()


def test_the_module_is_listed_once_and_kernels_use_its_types(tmp_path):
    cuweld("new", tmp_path / "p", "--kind", "fortran", "--bare")
    project = tmp_path / "p"
    write_files(project, {"include/p/cells.h": "#pragma once\ntypedef struct { int age; } Cell;"})
    for _ in range(2):
        cuweld("bind", "../include/p/cells.h", "--add", cwd=project / "src")
    assert (project / "CMakeLists.txt").read_text().count("src/cells.f90") == 1
    cuweld("add", "kernel", "grow(Cell c[n], int n)", cwd=project)
    assert "use cells, only: Cell" in (project / "src/grow_kernel.f90").read_text()
    outside = cuweld(
        "bind", "include/p/cells.h", "-o", "../cell.f90", "--add", cwd=project, status=2
    )
    assert "outside the project" in outside.stderr
