#include "cuda/tools.hpp"

#include <algorithm>
#include <array>

#include "support/pattern.hpp"

namespace cuweld {
namespace {

using Family = Program::Family;

constexpr std::array programs = std::to_array<Program>({
    {"nvcc", Tool::nvcc},
    {"gcc", Tool::c},
    {"cc", Tool::c},
    {"clang", Tool::c},
    {"icx", Tool::c},
    {"icc", Tool::c, Family::classic_intel},
    {"mpicc", Tool::c, Family::mpi},
    {"g++", Tool::cxx},
    {"c++", Tool::cxx},
    {"clang++", Tool::cxx},
    {"icpx", Tool::cxx},
    {"icpc", Tool::cxx, Family::classic_intel},
    {"mpicxx", Tool::cxx, Family::mpi},
    {"mpic++", Tool::cxx, Family::mpi},
    {"mpiCC", Tool::cxx, Family::mpi},
    {"gfortran", Tool::fortran},
    {"f77", Tool::fortran},
    {"g77", Tool::fortran},
    {"f90", Tool::fortran},
    {"f95", Tool::fortran},
    {"g95", Tool::fortran},
    {"ifort", Tool::fortran, Family::classic_intel},
    {"ifx", Tool::fortran, Family::classic_intel},
    {"mpif90", Tool::fortran, Family::mpi},
    {"mpif77", Tool::fortran, Family::mpi},
    {"mpifort", Tool::fortran, Family::mpi},
    {"hipcc", Tool::other_gpu_compiler},
    {"nvc++", Tool::other_gpu_compiler},
    {"nvcc_wrapper", Tool::other_gpu_compiler},
    {"ar", Tool::archiver},
    {"cl", Tool::msvc},
});

}  // namespace

std::span<const Program> build_programs() { return programs; }

Program program_named(std::string_view path) {
  // Before the name may stand a folder, or a GNU target such as x86_64-linux-gnu-.
  static const Pattern parts(R"((?:^|[/\\]|-(?=g))([a-zA-Z][\w+]*)(?:-[\d.]+)?(?:\.exe)?$)");
  const std::string_view name = parts.find(path).view(1);
  const auto* const found = std::ranges::find(programs, name, &Program::name);
  return found != programs.end() ? *found : Program{};
}

}  // namespace cuweld
