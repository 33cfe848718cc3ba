"""Separable code. With no GPU a program cannot run, so its device code is looked for in its file."""

import shutil

import pytest

from harness import BOTH_CMAKES, HAS_GPU, KERNEL, NEW_CMAKE, OLD_CMAKE, PLAIN_NVCC, PROGRAM, run

HAS_FORTRAN = shutil.which("gfortran") is not None
CALLER = "__device__ int left(); __device__ int right();\n" + KERNEL.replace(
    "42", "left() + right()"
)
DIAMOND_FILES = {
    "base.cu": "__device__ int base() { return 20; }",
    "left.cu": "__device__ int base(); __device__ int left() { return base(); }",
    "right.cu": "__device__ int base(); __device__ int right() { return base() + 2; }",
    "kernel.cu": CALLER,
    "main.cpp": 'extern "C" int answer(); int main() { return answer() != 42; }',
    "main.f90": """
        interface
          integer function answer() bind(c)
          end function
        end interface
        if (answer() /= 42) stop 1
        end
    """,
    "outer.c": "int answer(void); int outer(void) { return answer(); }",
    "user.c": "int outer(void); int main(void) { return outer() != 42; }",
}
DIAMOND = """
    foreach(name IN ITEMS base left right)
      add_library(${name} STATIC ${name}.cu)
      cuweld_use_cuda(${name} SEPARABLE)
    endforeach()
    target_link_libraries(left PRIVATE base)
    target_link_libraries(right PUBLIC base)
    add_library(kernels STATIC kernel.cu)
    cuweld_use_cuda(kernels)
    target_link_libraries(kernels PRIVATE left right)
"""
APP = "add_executable(app main.c)\ntarget_link_libraries(app PRIVATE kernels)\n"
SHARED = """
    add_library(outer SHARED outer.c)
    target_link_libraries(outer PUBLIC kernels)
    add_executable(user user.c)
    target_link_libraries(user PRIVATE outer)
"""


def device_links(file):
    """How many of the diamond's files are registered by a device link inside `file`."""
    return run("nm", "--defined-only", file).stdout.count(" T __cudaRegisterLinkedBinary_")


@pytest.mark.parametrize(
    ("cmake", "generator"),
    [pytest.param(OLD_CMAKE, "Unix Makefiles", marks=pytest.mark.platforms), (NEW_CMAKE, "Ninja")],
)
@pytest.mark.parametrize("emulated", [False, True])
def test_a_diamond_is_linked_once_into_every_kind_of_target(project, cmake, generator, emulated):
    programs = ["cpp", "f90"] if HAS_FORTRAN else ["cpp"]
    others = "enable_language(Fortran)\n" if HAS_FORTRAN else ""
    for name in programs:
        others += f"add_executable({name} main.{name})\ntarget_link_libraries({name} kernels)\n"
    project.cmake = cmake
    project.write(DIAMOND + APP + SHARED + others, files=DIAMOND_FILES)
    project.configure("-G", generator, CUWELD_EMULATE=emulated)
    project.build()
    for name in ("app", *programs, "user"):
        if emulated or HAS_GPU:
            assert "answer -1" not in project.output(name)
    if not emulated:
        counts = {
            name: device_links(project.build_folder / name)
            for name in ("app", *programs, "libouter.so", "user")
        }
        assert counts.pop("user") == 0
        assert min(counts.values()) >= 4


@BOTH_CMAKES
def test_cuda_enabled_only_in_a_subdirectory(project, cmake):
    project.cmake = cmake
    files = {f"gpu/{name}": text for name, text in DIAMOND_FILES.items()}
    files["gpu/CMakeLists.txt"] = "cuweld_enable_cuda()\n" + DIAMOND
    project.write(
        "add_subdirectory(gpu)\n" + APP, enable="", languages="C", files=files
    ).configure()
    project.build()
    assert device_links(project.build_folder / "app") >= 4
    project.check_answer()


def test_programs_outside_cuda_directories_keep_their_device_code_apart(project):
    caller = "__device__ int base();\n" + KERNEL.replace("42", "base() + 22")
    lower = """
        cuweld_enable_cuda()
        foreach(name IN ITEMS one two)
          add_library(${name} k.cu base.cu)
          cuweld_use_cuda(${name} SEPARABLE)
        endforeach()
    """
    files = {
        "gpu/k.cu": caller,
        "gpu/base.cu": DIAMOND_FILES["base.cu"],
        "gpu/CMakeLists.txt": lower,
    }
    programs = APP.replace("kernels", "one") + APP.replace("kernels", "two").replace("app", "other")
    project.write(
        "add_subdirectory(gpu)\n" + programs, enable="", languages="C", files=files
    ).configure()
    project.build()
    project.check_answer()


def test_objects_and_link_options_with_commas(project):
    body = """
        add_link_options(-fsanitize=null,bounds $<$<BOOL:ON>:-fsanitize=shift,return>)
        add_link_options($<IF:$<CONFIG:Debug>,-fsanitize=null,-g>)
        add_library(parts OBJECT $<$<BOOL:ON>:base.cu left.cu right.cu kernel.cu>)
        cuweld_use_cuda(parts SEPARABLE LIBRARIES CUDA::cudart)
        add_executable(app main.c $<TARGET_OBJECTS:parts>)
        add_library(outer SHARED outer.c $<TARGET_OBJECTS:parts>)
        cuweld_use_cuda(app)
        cuweld_use_cuda(outer)
    """
    project.write(body, files=DIAMOND_FILES).configure()
    project.build()
    project.check_answer()


@pytest.mark.platforms
def test_an_installed_device_function_is_called_and_private_packages_are_no_trouble(
    project, tmp_path
):
    package = """
        find_package(Threads REQUIRED)
        find_package(OpenMP REQUIRED)
        add_library(base ../base.cu)
        cuweld_use_cuda(base SEPARABLE)
        target_link_libraries(base PRIVATE Threads::Threads OpenMP::OpenMP_CXX)
    """
    top = "add_subdirectory(lower)\ncuweld_install_package(NAME trial TARGETS base)"
    project.write(top, files=DIAMOND_FILES | {"lower/CMakeLists.txt": package}).configure()
    project.build()
    run(project.cmake, "--install", project.build_folder, "--prefix", tmp_path / "prefix")
    assert "-lcudart_static" in next(tmp_path.glob("prefix/lib*/pkgconfig/trial.pc")).read_text()
    prefix = ("--fresh", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix")
    user = "find_package(trial REQUIRED)\nadd_executable(app main.c)\ntarget_link_libraries(app trial::base)\n"
    project.write(user, enable="", languages="C").configure(*prefix)
    user += "target_sources(app PRIVATE left.cu right.cu kernel.cu)\ncuweld_use_cuda(app SEPARABLE)"
    project.write(user, files=DIAMOND_FILES).configure(*prefix)
    project.build()
    project.check_answer()


def test_a_program_takes_the_architectures_of_its_device_code(project):
    newer = "set_target_properties(base left right kernels PROPERTIES CUDA_ARCHITECTURES 90)"
    project.write(DIAMOND + APP + newer, files=DIAMOND_FILES).configure()
    links = [line for line in project.build("-v").splitlines() if "-dlink" in line]
    assert len(links) == 1
    assert "sm_90" in links[0]
    assert "sm_75" not in links[0]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("set_target_properties(base PROPERTIES CUDA_ARCHITECTURES 80)", "would lose its kernels"),
        (
            "set_target_properties(left right PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON)",
            "linked twice",
        ),
        (SHARED + "target_link_libraries(app PRIVATE outer)", "both by itself and inside"),
    ],
)
def test_what_cannot_work_stops_the_configure(project, lines, message):
    assert message in project.write(DIAMOND + APP + lines, files=DIAMOND_FILES).configure(status=1)


def test_a_library_that_resolves_is_not_linked_again(project):
    resolve = "set_target_properties(kernels PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON)"
    project.write(DIAMOND + APP + resolve, files=DIAMOND_FILES).configure()
    assert project.build("-v").count("-dlink") == 1
    project.check_answer()


def test_a_kernel_template_is_launched_from_another_file(project):
    declaration = "template <class T> __global__ void set(T* x)"
    files = {
        "set.cu": declaration + " { *x = 42; }\ntemplate __global__ void set(int*);",
        "kernel.cu": KERNEL.replace("__global__ void set(int* x) { *x = 42; }", declaration + ";"),
    }
    project.write(PROGRAM + "target_sources(kernels PRIVATE set.cu)", files=files).configure()
    assert "warning" not in project.build()
    project.check_answer()


@pytest.mark.parametrize("shared", ["OFF", "ON"])
@BOTH_CMAKES
@pytest.mark.platforms
def test_an_installed_package_serves_projects_without_cuda(project, tmp_path, cmake, shared):
    package = """
        add_library(outer outer.c)
        target_link_libraries(outer PRIVATE kernels)
        target_include_directories(outer PUBLIC include)
        target_compile_definitions(outer PUBLIC [[GREETING="a b"]])
        cuweld_install_package(NAME trial TARGETS outer)
    """
    project.cmake = cmake
    project.write(DIAMOND + package, files=DIAMOND_FILES | {"include/outer.h": "int outer(void);"})
    project.configure(f"-DBUILD_SHARED_LIBS={shared}")
    project.build()
    run(cmake, "--install", project.build_folder, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    project.folder.rename(tmp_path / "gone")

    files = {
        "user.c": "#include <outer.h>\nint main(void) { return outer() != 42 || !GREETING[2]; }",
        "user.f90": DIAMOND_FILES["main.f90"].replace("answer", "outer"),
        "Makefile": "CFLAGS = $(shell pkg-config --cflags trial)\nLDLIBS = $(shell pkg-config --libs trial)",
    }
    files["user.cu"] = (
        'extern "C" int outer(); __global__ void k() {} int main() { k<<<1, 1>>>(); return outer() != 42; }'
    )
    for language, source in [("C", "user.c"), ("Fortran", "user.f90"), ("CUDA CXX", "user.cu")]:
        files["CMakeLists.txt"] = f"""
            cmake_minimum_required(VERSION 3.25)
            set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
            project(user {language})
            find_package(trial 1.2 REQUIRED)
            add_executable(user {source})
            target_link_libraries(user trial::outer)
        """
        if language == "Fortran" and not HAS_FORTRAN:
            continue
        project.write(files=files).configure(
            "--fresh", f"-DCMAKE_PREFIX_PATH={prefix}", **PLAIN_NVCC
        )
        project.build()
        project.output("user", status=0 if HAS_GPU else 1)
    libraries = next(prefix.glob("lib*"))
    run("make", "user", cwd=project.folder, PKG_CONFIG_PATH=libraries / "pkgconfig")
    run(project.folder / "user", LD_LIBRARY_PATH=libraries, status=0 if HAS_GPU else 1)


@pytest.mark.platforms
def test_a_newer_program_takes_an_older_library(project):
    lines = """
        set_target_properties(base left PROPERTIES CUDA_ARCHITECTURES 90-real)
        set_target_properties(right PROPERTIES CUDA_ARCHITECTURES 80)
        set_target_properties(kernels PROPERTIES CUDA_ARCHITECTURES 90a)
    """
    project.write(DIAMOND + APP + lines, files=DIAMOND_FILES).configure()
    assert "warning" not in project.build()
    project.check_answer()


@BOTH_CMAKES
def test_a_call_into_a_shared_library_is_explained(project, cmake):
    body = """
        add_library(base SHARED base.cu)
        cuweld_use_cuda(base SEPARABLE)
        foreach(name IN ITEMS whole separable)
          add_library(${name} SHARED left.cu)
          target_link_libraries(${name} PRIVATE base)
        endforeach()
        cuweld_use_cuda(separable SEPARABLE)
        add_executable(app main.c kernel.cu)
        cuweld_use_cuda(app SEPARABLE)
        target_link_libraries(app PRIVATE base)
    """
    caller = "__device__ int base();\n" + KERNEL.replace("42", "base()")
    project.cmake = cmake
    project.write(body, files={"base.cu": DIAMOND_FILES["base.cu"], "left.cu": caller}).configure()
    project.build("--target", "app")
    project.check_answer()
    for name in ("whole", "separable"):
        log = project.build("--target", name, status=1)
        assert f"device code in {name} uses base()" in log
        assert "fix: make the library STATIC" in log


@pytest.mark.platforms
def test_the_last_pass_sees_through_aliases_of_the_toolkits_targets(project, tmp_path):
    """CMake 4.5.0 made them aliases. This is the newest CMake's find module, changed to do so."""
    modules = next(NEW_CMAKE.resolve().parent.parent.glob("share/cmake-*/Modules"), None)
    if modules is None:
        pytest.skip("this CMake keeps its modules elsewhere")
    find = (modules / "FindCUDAToolkit.cmake").read_text().replace("CUDA::", "CUDAToolkit::")
    find += """
        get_property(made DIRECTORY PROPERTY IMPORTED_TARGETS)
        list(FILTER made INCLUDE REGEX "^CUDAToolkit::")
        list(REMOVE_ITEM made CUDAToolkit::bin2c)
        foreach(real IN LISTS made)
          string(REPLACE CUDAToolkit:: CUDA:: alias ${real})
          add_library(${alias} ALIAS ${real})
        endforeach()
    """
    body = DIAMOND + APP + SHARED + "cuweld_install_package(NAME trial TARGETS kernels)"
    project.cmake = NEW_CMAKE
    project.write(body, files=DIAMOND_FILES | {"find/FindCUDAToolkit.cmake": find})
    project.configure(f"-DCMAKE_MODULE_PATH={project.folder}/find")
    project.build()
    assert device_links(project.build_folder / "app") >= 4
    assert device_links(project.build_folder / "libouter.so") >= 4

    run(NEW_CMAKE, "--install", project.build_folder, "--prefix", tmp_path / "prefix")
    user = "find_package(trial REQUIRED)\n" + APP.replace("kernels", "trial::kernels")
    project.write(user, enable="", languages="C")
    project.configure("--fresh", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix")
    project.build()
    project.check_answer()
