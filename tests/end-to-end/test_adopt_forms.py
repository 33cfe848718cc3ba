"""Small builds, each with one habit that an adopted build must keep. Every program prints 42."""

import pytest

from harness import KERNEL, MAIN, NEW_CMAKE, WITHOUT_TOOLKIT, cuweld, run, workflow, write_files


def printing(value, before=""):
    return f'#include <stdio.h>\n{before}\nint main(void) {{ printf("%d\\n", {value}); }}'


def vcxproj(settings, items):
    return f"""<Project><ItemDefinitionGroup><ClCompile>{settings}</ClCompile></ItemDefinitionGroup>
        <ItemGroup>{items}</ItemGroup></Project>"""


FIND_CUDA = "cmake_minimum_required(VERSION 2.8)\nproject(p)\nfind_package(CUDA REQUIRED)\n"
FORMS = {
    "a rule that needs a module file": {
        "Makefile": "app: m.o p.o\n\tgfortran -o $@ $^\nm.o: m.f90\n\tgfortran -c $<\np.o: p.f90 m.mod\n\tgfortran -c $<",
        "m.f90": "module m\ninteger :: n = 42\nend module",
        "p.f90": "use m\nprint *, n\nend",
    },
    "a header that a built program writes": {
        "Makefile": "app: m.c t.h\n\tcc m.c -o made\n\tmv made $@\nt.h: gen\n\t./gen > $@\ngen: gen.c",
        "gen.c": printing(42),
        "m.c": printing("n", 'int n =\n#include "t.h"\n;'),
    },
    "moved outputs": {
        "Makefile": "all:\n\tcc -c m.c\n\tmkdir -p o\n\tmv m.o o/\n\tcc o/m.o\n\tmv a.out app",
        "m.c": printing(42),
    },
    "the order of folders and macros": {
        "Makefile": "all:\n\tcc -Ia -Ib -DM=1 -UM -DM=2 m.c -o app\n\tcc -Ib -DM=0 m.c -o other",
        "a/n.h": "#define N 40",
        "b/n.h": "#define N 0",
        "m.c": printing("N + M", "#include <n.h>"),
    },
    "one source compiled twice": {
        "Makefile": "app:\n\tcc -c -DF=f --param max-unroll-times=2 v.c -o f.o\n\tcc -c -DF=g v.c -o g.o\n\tcc m.c f.o g.o -o $@",
        "v.c": "int F(void) { return 21; }",
        "m.c": printing("f() + g()", "int f(void), g(void);"),
    },
    "a whole archive": {
        "Makefile": "app:\n\tcc -c p.c\n\tar rc libp.a p.o\n\tcc m.c -Wl,--whole-archive libp.a -Wl,--no-whole-archive -o $@",
        "p.c": "extern int n;\n__attribute__((constructor)) static void set(void) { n = 42; }",
        "m.c": printing("n", "int n;"),
    },
    "archives that need each other": {
        "Makefile": "app:\n\tcc -c a.c b.c c.c\n\tar rc liba.a a.o c.o\n\tar rc libb.a b.o\n\tcc m.c -Wl,--start-group liba.a libb.a -Wl,--end-group -o $@",
        "a.c": "int b(void);\nint a(void) { return b(); }",
        "b.c": "int c(void);\nint b(void) { return c(); }",
        "c.c": "int c(void) { return 42; }",
        "m.c": printing("a()", "int a(void);"),
    },
    "loose C++": {
        "all.h": "struct V { int x; static int n; };\nint operator+(V, V);\nint f(int);\nint f(double);\nnamespace a { int get(); }\nnamespace b { int get(); }",
        "plus.cpp": '#include "all.h"\nint operator+(V l, V r) { return l.x + r.x; }',
        "n.cpp": '#include "all.h"\nint V::n = 30;',
        "f1.cpp": "int f(int) { return 1; }",
        "f2.cpp": "int f(double) { return 2; }",
        "a.cpp": "namespace a { int get() { return 3; } }",
        "b.cpp": "namespace b { int get() { return 4; } }",
        "app.cpp": printing(
            "V{1} + V{1} + V::n + f(0) + f(.0) + a::get() + b::get()", '#include "all.h"'
        ),
    },
    "loose Fortran": {
        "m.f90": "module m\ninterface\nmodule integer function two()\nend function\nend interface\nend module",
        "s.f90": "submodule (m) s\ncontains\nmodule procedure two\ntwo = 2\nend procedure\nend submodule",
        "d.f90": "block data\ncommon /c/ n\ndata n /40/\nend",
        "app.f90": "use m\ncommon /c/ n\nprint *, n + two()\nend",
    },
    "Visual Studio's standard, options and exclusions": {
        "app.vcxproj": vcxproj(
            '<LanguageStandard>stdcpp20</LanguageStandard><AdditionalOptions>/I "inc" /D B=2</AdditionalOptions>',
            '<ClCompile Include="*.cpp" Exclude="x.cpp"/><ClCompile Remove="y.cpp"/>',
        ),
        "Directory.Build.props": vcxproj(
            "<PreprocessorDefinitions>C=10</PreprocessorDefinitions>", ""
        ),
        "inc/a.h": "consteval int a() { return 30; }",
        "m.cpp": printing("a() + B + C", "#include <a.h>"),
        "x.cpp": "#error",
        "y.cpp": "#error",
    },
    "FindCUDA's looser arguments": {
        "CMakeLists.txt": FIND_CUDA
        + "set(OLD -gencode=arch=compute_30,code=sm_30)\nlist(APPEND CUDA_NVCC_FLAGS ${OLD})\n"
        + "cuda_add_library(k k.cu STATIC OPTIONS -DA=40 DEBUG -DB=0 RELWITHDEBINFO -DB=2)\n"
        + "add_executable(app m.c)\ntarget_link_libraries(app k)",
        "k.cu": KERNEL.replace("42", "A + B"),
        "m.c": MAIN,
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_the_program_is_the_same(tmp_path, form):
    write_files(tmp_path / "tree", FORMS[form])
    cuweld("adopt", tmp_path / "tree")
    lists = (tmp_path / "tree/CMakeLists.txt").read_text()
    assert "compute_30" not in lists
    printed = cuweld("run", tmp_path / "tree", "--target", "app", **WITHOUT_TOOLKIT).stdout
    assert printed.split()[-1] == "42", lists


def test_comments_and_projects_of_their_own_are_kept(tmp_path):
    alone = "project(solo CUDA)\n"
    flags = "set(CUDA_NVCC_FLAGS\n  -DA=1 # see the paper\n)\n"
    write_files(tmp_path, {"CMakeLists.txt": FIND_CUDA + flags, "solo/CMakeLists.txt": alone})
    assert "a project of its own" in cuweld("adopt", tmp_path).stderr
    assert "# see the paper\n" in (tmp_path / "CMakeLists.txt").read_text()
    assert (tmp_path / "solo/CMakeLists.txt").read_text() == alone


def test_a_c_project_gets_its_first_kernel_and_test(tmp_path):
    flags = "-std=gnu99 -Wstrict-prototypes -Werror"
    lists = f"cmake_minimum_required(VERSION 3.16)\nproject(app C)\nadd_executable(app m.c)\ntarget_compile_options(app PRIVATE {flags})\n"
    write_files(tmp_path, {"CMakeLists.txt": lists, "m.c": printing(42)})
    cuweld("adopt", tmp_path)
    cuweld(
        "add", "kernel", 'extern "C" __global__ void twice(float* x, int n)', "--test", cwd=tmp_path
    )
    assert "twice_kernel ." in workflow(tmp_path, "emu")
    run(NEW_CMAKE, "--workflow", "--preset", "release", cwd=tmp_path)
