import json
import textwrap

import pytest

from harness import (
    NEW_CMAKE,
    NVCC,
    PLAIN_NVCC,
    REPOSITORY,
    WHEEL_TOOLKIT,
    cuweld,
    run,
    write_files,
)

FAILURES = REPOSITORY / "tests/failures"
CASES = sorted(path.parent for path in FAILURES.glob("*/case.json"))


def places(result):
    return [
        (one["cause"], one["file"], one["line"]) for one in json.loads(result.stdout)["findings"]
    ]


def expected(case):
    facts = json.loads((case / "case.json").read_text())
    return (
        [] if facts["cause"] == "none" else [(facts["cause"], facts["file"], facts["line"])]
    ), facts


def cut_at(width):
    return lambda log: "\n".join(
        line[at : at + width] for line in log.splitlines() for at in range(0, len(line) or 1, width)
    ).encode()


def each_line(before, after=""):
    return lambda log: "".join(before + line + after + "\n" for line in log.splitlines()).encode()


DISGUISES = {
    "plain": str.encode,
    "crlf": lambda log: log.replace("\n", "\r\n").encode(),
    "cr": lambda log: log.replace("\n", "\r").encode(),
    "utf-16": lambda log: log.replace("\n", "\r\n").encode("utf-16"),
    "colour": each_line("\033[01;31m\033[K", "\033[m"),
    "timestamps": each_line("2026-03-04T05:06:07.1234567Z "),
    "docker": each_line("#12 3.456 "),
    "cut at 80": cut_at(80),
    "cut at 120": cut_at(120),
    "folded": lambda log: "\n".join(
        textwrap.fill(line, 90, break_on_hyphens=False) for line in log.splitlines()
    ).encode(),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_recorded_failures_in_every_disguise(tmp_path, case):
    wanted, facts = expected(case)
    for name, disguise in DISGUISES.items():
        (tmp_path / "log").write_bytes(disguise((case / "build.log").read_text()))
        result = cuweld(
            "explain",
            tmp_path / "log",
            "-C",
            case,
            "--json",
            status=0 if case.name == "none-warnings" else 1,
        )
        assert places(result) == wanted, name
    static = wanted if facts["static"] else []
    assert places(cuweld("check", case, "--json", status=len(static))) == static


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (
            "view.cpp(21): error C2059: syntax error: '<' [C:\\a\\app.vcxproj]",
            "launch-in-host-file",
        ),
        ("1>sum.cu(8): error C2065: “threadIdx”: 未声明的标识符", "device-code-in-host-file"),
        ("m.c(3): error C2065: 'cudaSuccess': undeclared identifier", "runtime-header-missing"),
        (
            "m.cpp(1): fatal error C1083: Cannot open include file: 'cuda_runtime.h': No such file or directory",
            "cuda-include-path-missing",
        ),
        (
            "Error\tC1083\tCannot open include file: 'helper_cuda.h': No such file\tapp\tC:\\a\\k.cu\t4",
            "samples-header-missing",
        ),
        (
            "host_config.h(153): fatal error C1189: #error:  -- unsupported Microsoft Visual Studio version!",
            "host-compiler-too-new",
        ),
        (
            "a.obj : error LNK2019: unresolved external symbol _cudaMalloc referenced in function _main",
            "cudart-not-linked",
        ),
        (
            "a.obj : error LNK2019: unresolved external symbol __cudaRegisterFatBinary referenced in function f",
            "cudart-not-linked",
        ),
        (
            'a.obj : error LNK2019: unresolved external symbol "void __cdecl clip<double>(double *,int)" (??$clip@N@@YAXPEANH@Z)',
            "template-not-instantiated",
        ),
        (
            "a.obj : error LNK2019: unresolved external symbol ADVECT referenced in function MAIN__",
            "fortran-name-mismatch",
        ),
        (
            "a.obj : error LNK2001: unresolved external symbol __cudaRegisterLinkedBinary_1_swirl_cu_2",
            "device-link-missing",
        ),
        (
            'a.obj : error LNK2001: Nicht aufgelöstes externes Symbol "cublasCreate_v2".',
            "cuda-library-not-linked",
        ),
        (
            'a.cu.obj : error LNK2005: "double __cdecl easeIn(double)" (?easeIn@@YANN@Z) already defined in b.obj',
            "device-definition-in-header",
        ),
        ("LINK : fatal error LNK1104: cannot open file 'cuda.lib'", "cuda-library-path-missing"),
        (
            "f.cu.obj : error LNK2038: mismatch detected for 'RuntimeLibrary': value 'MT_StaticRelease'",
            "msvc-runtime-mismatch",
        ),
        (
            'a.vcxproj(3,5): error MSB4019: The imported project "C:\\CUDA 11.8.props" was not found.',
            "msvc-integration-missing",
        ),
        ("nvcc fatal   : Cannot find compiler 'cl.exe' in PATH", "msvc-compiler-not-found"),
        (
            "The code execution cannot proceed because cudart64_12.dll was not found.",
            "cudart-not-found-at-run",
        ),
        (
            "ld.lld: error: undefined symbol: cudaMalloc\n>>> referenced by main.c",
            "cudart-not-linked",
        ),
        (
            "main.o:main.c:function main: error: undefined reference to 'cufftPlan1d'",
            "cuda-library-not-linked",
        ),
        ("main.c:(.text+0x1f): Warnung: undefinierter Verweis auf »cudaFree«", "cudart-not-linked"),
        (
            "/usr/bin/ld : main.c:(.text+0x1f) : référence indéfinie vers « cuInit »",
            "driver-api-not-linked",
        ),
        (
            "/usr/bin/ld: /home/a/m.c:12: undefined reference to `curandCreateGenerator'",
            "cuda-library-not-linked",
        ),
        ("ld.lld: error: unable to find library -lcudart", "cuda-library-path-missing"),
        ("m.c:1:10: fatal error: 'cuda_runtime.h' file not found", "cuda-include-path-missing"),
        ("CUDA error: no kernel image is available for execution on the device", "no-kernel-image"),
        (
            "./a: error while loading shared libraries: libcuda.so.1: cannot open shared object file",
            "driver-library-missing",
        ),
        (
            "cudaGetDeviceCount returned 34\n-> CUDA driver is a stub library",
            "driver-library-missing",
        ),
        (
            "ptxas k.ptx, line 9; fatal   : Unsupported .version 8.8; current version is '8.0'",
            "mixed-toolkits",
        ),
        (
            "make: nvcc: No such file or directory\nmake: *** [Makefile:3: k.o] Error 127",
            "nvcc-not-found",
        ),
        (
            'a.obj : error LNK2019: unresolved external symbol cudaFree referenced in function "void __cdecl f(void)" (?f@@YAXXZ)',
            "cudart-not-linked",
        ),
        (
            "/usr/include/c++/11/bits/std_function.h:435:145: error: parameter packs not expanded with '...':",
            "host-compiler-too-new",
        ),
        (
            "nvcc fatal   : Value 'native' is not defined for option 'gpu-architecture'",
            "unsupported-gpu-arch",
        ),
        (
            'k.cu(4): error: no suitable constructor exists to convert from "int" to "cudaMemLocation"',
            "removed-runtime-api",
        ),
        ("a.c:(.text+0x1): undefined reference to `sqrt'", None),
        ("a.exe : fatal error LNK1120: 3 unresolved externals", None),
    ],
)
def test_messages_with_no_sources(tmp_path, log, cause):
    found = places(cuweld("explain", "--json", stdin=log, cwd=tmp_path, status=1))
    assert [one[0] for one in found] == ([cause] if cause else [])


FILL = "__global__ void k(float* x) { *x = 1; }\n"
LISTS = "cmake_minimum_required(VERSION 3.18)\nproject(p C CXX CUDA)\n"
CMAKE = f"{NEW_CMAKE} -B b && {NEW_CMAKE} --build b"
LIBRARIES = next(NVCC.parent.parent.glob("lib*/libcudart_static.a")).parent
OTHER_ROUTES = {
    "template-not-instantiated": (
        {
            "grid.hpp": "namespace gpu { template <class T> struct Grid { void fill(T v); }; }",
            "grid.cu": '#include "grid.hpp"\ntemplate <class T> void gpu::Grid<T>::fill(T) {}\ntemplate struct gpu::Grid<float>;',
            "main.cpp": '#include "grid.hpp"\nint main() { gpu::Grid<double> g; g.fill(1); }',
            "CMakeLists.txt": LISTS + "add_executable(app main.cpp grid.cu)",
        },
        CMAKE,
        "grid.cu",
    ),
    "launch-in-host-file": (
        {
            "run.h": "void k(float*);\ninline void go() {\n  k<<<1, 1>>>(0);\n}",
            "m.cpp": '#include "run.h"',
        },
        "clang++ -c m.cpp",
        "run.h",
    ),
    "missing-extern-c": (
        {
            "k.cu": FILL + "void fill(float* x) { k<<<1, 1>>>(x); }",
            "m.f90": "interface\nsubroutine fill(x) bind(c)\nreal x(*)\nend\nend interface\nreal x(1)\ncall fill(x)\nend",
            "Makefile": "app: m.f90 k.o\n\tgfortran -fuse-ld=gold $^ -L$(LIB) -lcudart_static -lstdc++\n%.o: %.cu\n\tnvcc -c $<",
        },
        f"make LIB={LIBRARIES}",
        "k.cu",
    ),
    "cudart-not-linked": (
        {
            "k.cu": FILL,
            "m.cpp": "int main() {}",
            "Makefile": "OBJ = m.o k.o\napp: $(OBJ)\n\t$(CXX) $^ -o $@\n%.o: %.cu\n\tnvcc -c $<",
        },
        "make",
        "Makefile",
    ),
    "rdc-missing": (
        {
            "f.cuh": "__device__ float f();",
            "f.cu": "__device__ float f() { return 1; }",
            "m.cu": '#include "f.cuh"\n__global__ void k(float* x) { *x = f(); }\nint main() {}',
            "CMakeLists.txt": LISTS + "add_executable(app m.cu f.cu)",
        },
        CMAKE,
        "CMakeLists.txt",
    ),
    "link-order": (
        {
            "m.c": "int cudaFree(void*);\nint main(void) { return cudaFree(0); }",
            "Makefile": f"LDFLAGS = -L{LIBRARIES} -lcudart_static\nm: m.o",
        },
        "make",
        "Makefile",
    ),
    "atomicadd-redefined": (
        {
            "a.cu": "#if __CUDA_ARCH__ < 600\n__device__ double atomicAdd(double* a, double) { return *a; }\n#endif"
        },
        "nvcc -c a.cu",
        "a.cu",
    ),
    "device-code-in-host-file": (
        {
            "v.h": "struct V {\n  __host__ __device__ int f() { return 1; }\n};",
            "m.cpp": '#include "v.h"',
        },
        "g++ -c m.cpp",
        "v.h",
    ),
    "removed-runtime-api": (
        {"m.cu": "int main() {\n  cudaDeviceProp p;\n  return p.clockRate;\n}"},
        "nvcc m.cu",
        "m.cu",
    ),
}


@pytest.mark.parametrize("cause", OTHER_ROUTES)
def test_failures_that_are_built_here(tmp_path, cause):
    files, command, file = OTHER_ROUTES[cause]
    write_files(tmp_path, files)
    log = run("sh", "-c", f"({command}) 2>&1", cwd=tmp_path, status=None, **PLAIN_NVCC).stdout
    for result in (
        cuweld("explain", "--json", stdin=log, cwd=tmp_path, status=1),
        cuweld("check", "--json", cwd=tmp_path, status=1),
    ):
        assert [one[:2] for one in places(result)] == [(cause, file)], log


BOUND_KERNEL = {
    "k.cu": FILL + 'extern "C" void fill(float* x) { k<<<1, 1>>>(x); }',
    "kinds.f90": "module kinds\nend module",
    "gpu.f90": """
        module gpu
          use kinds
          interface
            subroutine fill(x) bind(c)
              real x(*)
            end subroutine
          end interface
        contains
          subroutine checked
          end subroutine
        end module
        subroutine plain
        end subroutine
        """,
    "host.f90": "subroutine on_host\nend subroutine",
}


def explain_fortran_program(folder, program, command):
    write_files(folder, BOUND_KERNEL | {"main.f90": program + "\nend"})
    log = run("sh", "-c", f"({command}) 2>&1", cwd=folder, status=1).stdout
    result = cuweld("explain", "--json", stdin=log, cwd=folder, status=1)
    return json.loads(result.stdout)["findings"]


@pytest.mark.parametrize(
    ("program", "command"),
    [
        ("call plain", "gfortran main.f90"),
        ("use gpu\ncall checked", "gfortran main.f90"),
        ("use gpu\ncall checked", "gfortran -c kinds.f90 gpu.f90 && gfortran main.f90"),
    ],
    ids=["no interface", "no module file", "no object"],
)
def test_a_fortran_binding_that_the_build_lacks_is_named_with_all_it_needs(
    tmp_path, program, command
):
    [finding] = explain_fortran_program(tmp_path, program, command)
    assert finding["cause"] == "fortran-binding-not-built"
    assert "kinds.f90, then gpu.f90 before" in finding["fix"]
    assert "k.cu with nvcc" in finding["fix"]


@pytest.mark.parametrize(
    ("sources", "command", "advice"),
    [
        ("main.f90", f"{CMAKE} || exit 1", "add gpu.f90 to the target's sources"),
        ("main.f90 kinds.f90 gpu.f90", "gfortran main.f90", "build with CMake"),
    ],
)
def test_advice_on_a_binding_suits_a_cmake_project(tmp_path, sources, command, advice):
    lists = "cmake_minimum_required(VERSION 3.18)\nproject(p Fortran)\n"
    write_files(tmp_path, {"CMakeLists.txt": f"{lists}add_executable(app {sources})"})
    [finding] = explain_fortran_program(tmp_path, "call plain", command)
    assert finding["fix"].startswith(advice)


def test_an_interface_with_no_c_name_is_a_binding_too(tmp_path):
    interface = "module old\ninterface\nsubroutine step\nend subroutine\nend interface\nend module"
    write_files(tmp_path, {"old.f90": interface, "step.cu": 'extern "C" void step_() {}'})
    [finding] = explain_fortran_program(tmp_path, "use old", "gfortran main.f90")
    assert "step.cu with nvcc" in finding["fix"]


def test_another_programs_copy_of_a_file_is_not_advised(tmp_path):
    write_files(tmp_path / "a", {name: BOUND_KERNEL[name] for name in ("kinds.f90", "k.cu")})
    [finding] = explain_fortran_program(tmp_path, "use gpu", "gfortran main.f90")
    assert "compile kinds.f90, then gpu.f90 before" in finding["fix"]
    assert "compile k.cu with" in finding["fix"]
    write_files(tmp_path / "a", BOUND_KERNEL)
    assert explain_fortran_program(tmp_path, "use gpu", "gfortran main.f90") == []


@pytest.mark.parametrize("program", ["call on_host", "call checked", "use kinds"])
def test_other_missing_fortran_is_not_blamed_on_a_binding(tmp_path, program):
    assert explain_fortran_program(tmp_path, program, "gfortran main.f90") == []


@pytest.mark.platforms
def test_the_wheel_whose_nvcc_cannot_link_is_named(tmp_path):
    write_files(tmp_path, {"CMakeLists.txt": LISTS})
    nvcc = WHEEL_TOOLKIT / "bin/nvcc"
    # Another toolkit in the linker's own folders must not stand in.
    flags = "-Xlinker=-nostdlib"
    log = run(NEW_CMAKE, "-B", "b", cwd=tmp_path, CUDACXX=nvcc, NVCC_APPEND_FLAGS=flags, status=1)
    answer = cuweld("explain", stdin=log.text, cwd=tmp_path, status=1).text
    assert f"ln -s lib {WHEEL_TOOLKIT}/lib64" in answer


def test_the_link_that_failed_is_the_one_to_change(tmp_path):
    files = {
        "CMakeLists.txt": "project(p C)\nadd_subdirectory(a)\nadd_subdirectory(b)",
        "a/CMakeLists.txt": "add_executable(a a.c)\ntarget_link_libraries(a m)",
        "a/a.c": "int main(void) { return 0; }",
        "b/CMakeLists.txt": "add_executable(b b.c)",
        "b/b.c": "int cudaFree(void*);\nint main(void) { return cudaFree(0); }",
    }
    write_files(tmp_path, files)
    log = run("sh", "-c", "(cmake -B o && cmake --build o) 2>&1", cwd=tmp_path, status=None).stdout
    found = places(cuweld("explain", "--json", stdin=log, cwd=tmp_path, status=1))
    assert found == [("cudart-not-linked", "b/CMakeLists.txt", 1)]


def test_a_project_that_was_built_in_usr_src_is_not_the_system(tmp_path):
    write_files(tmp_path, {"k.cu": "int main() { cudaThreadExit(); }"})
    log = '/usr/src/app/k.cu(1): error: identifier "cudaThreadExit" is undefined'
    found = places(cuweld("explain", "--json", stdin=log, cwd=tmp_path, status=1))
    assert found == [("removed-runtime-api", "k.cu", 1)]


def test_the_message_has_the_line_to_add():
    case = FAILURES / "template-not-instantiated"
    text = cuweld("explain", "build.log", cwd=case, status=1).stdout
    assert "--> clip.cu:13" in text
    assert "after line 13\n      template void clip<double>(double*, int);" in text


def test_an_unknown_failure_shows_its_first_error():
    assert "lenght" in cuweld("explain", "build.log", cwd=FAILURES / "none-typo", status=1).stdout


def test_run_explains_its_own_failure(tmp_path):
    write_files(tmp_path, {"k.cu": "#include <cutil.h>\nint main() {}"})
    assert "error[samples-header-missing]" in cuweld("run", "k.cu", cwd=tmp_path, status=1).stderr


def test_the_docs_are_the_catalogue():
    assert cuweld("explain", "--cause", "all").stdout == (REPOSITORY / "docs/causes.md").read_text()
    assert (
        "did you mean --cause link-order"
        in cuweld("explain", "--cause", "link-oder", status=2).stderr
    )
