"""Flags that a project gives to C++ alone, and that the host code of .cu files needs too."""

import pytest

from harness import BOTH_CMAKES, run

THREADS = """
    extern "C" int answer() {
      int n = 0;
    #pragma omp parallel num_threads(2) reduction(+ : n)
      n++;
      return n;
    }
"""
USER = """
    add_library({0} STATIC ${{PROJECT_SOURCE_DIR}}/{0}.cu)
    cuweld_use_cuda({0})
    add_executable({0}_app ${{PROJECT_SOURCE_DIR}}/main.c)
    target_link_libraries({0}_app PRIVATE {0})
""".format


@BOTH_CMAKES
def test_openmp_reaches_cu_files_from_any_directory(project, cmake):
    project.cmake = cmake
    files = {f"{name}.cu": THREADS for name in ("near", "far", "serial")}
    find = "find_package(OpenMP REQUIRED)\n"
    files["a/CMakeLists.txt"] = (
        USER("near") + find + "target_link_libraries(near OpenMP::OpenMP_CXX)"
    )
    files["c/CMakeLists.txt"] = f"""
        {find}
        add_library(passes_on INTERFACE)
        target_link_libraries(passes_on INTERFACE $<$<BOOL:ON>:OpenMP::OpenMP_C>)
        add_library(keeps STATIC ../main.c)
        target_link_libraries(keeps PRIVATE OpenMP::OpenMP_C CUDA::toolkit)
        target_link_libraries(keeps PUBLIC $<$<BOOL:OFF>:OpenMP::OpenMP_CXX>)
    """
    body = "add_subdirectory(a)\nadd_subdirectory(c)" + USER("far") + USER("serial")
    body += "target_link_libraries(far passes_on)\ntarget_link_libraries(serial keeps)"
    project.write(body, files=files).configure()
    project.build("--target", "near_app", "far_app")
    assert "answer 2" in project.output("a/near_app")
    assert "answer 2" in project.output("far_app")
    assert "-fopenmp" not in project.command("serial.cu")


@BOTH_CMAKES
def test_conditions_and_the_projects_own_word_are_kept(project, cmake):
    project.cmake = cmake
    body = """
        find_package(MPI REQUIRED)
        find_package(Threads REQUIRED)
        add_library(checks INTERFACE IMPORTED)
        target_compile_options(checks INTERFACE
          "$<$<AND:$<CONFIG:Debug>,$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>>:-fsanitize=null,bounds;-Wvla>"
          "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:--coverage -pthread>"
          "$<$<COMPILE_LANGUAGE:Fortran>:-fopenacc>"
          "$<$<NOT:$<COMPILE_LANGUAGE:CUDA>>:-fopenmp>")
        add_library(kernels STATIC kernel.cu)
        target_link_libraries(kernels PRIVATE checks MPI::MPI_CXX Threads::Threads)
    """

    def host_flags(*flags):
        project.configure(*flags)
        words = project.command().split()
        return {word.removeprefix("-Xcompiler=") for word in words if "-Xcompiler=" in word}

    project.write(body)
    assert host_flags("-DCMAKE_BUILD_TYPE=Release") == {"--coverage", "-pthread"}
    debug = {"--coverage", "-pthread", "-fsanitize=null", "-fsanitize=bounds"}
    assert host_flags("-DCMAKE_BUILD_TYPE=Debug") == debug
    assert host_flags("-DCMAKE_CXX_FLAGS_DEBUG=-fopenmp -Wall") == debug | {"-fopenmp"}
    assert host_flags("-DCMAKE_CUDA_FLAGS=-Xcompiler -fno-openmp") == debug


@pytest.mark.platforms
def test_sanitizers_and_coverage_watch_host_code_in_cu_files(project):
    overflow = 'extern "C" int answer() { volatile int most = 2147483647; return most + 1; }'
    project.write(files={"kernel.cu": overflow})
    log = project.configure("-DCMAKE_CXX_FLAGS=-fsanitize=undefined,bounds --coverage")
    assert "the .cu files of kernels also get -fsanitize=undefined,bounds --coverage" in log
    project.build()
    assert "runtime error: signed integer overflow" in project.output()
    counts = list(project.build_folder.glob("CMakeFiles/kernels.dir/*.gcda"))
    assert "kernel.cu'\nLines executed:100" in run("gcov", "-n", *counts).text
