#pragma once

#include <span>
#include <string_view>

// The programs that builds run.
namespace cuweld {

enum class Tool {
  none,
  nvcc,
  c,
  cxx,
  fortran,
  /// It compiles GPU code in any C++ file, as hipcc and Kokkos's nvcc_wrapper do.
  other_gpu_compiler,
  archiver,
  linker,
  msvc,
};

struct Program {
  enum class Family { plain, mpi, classic_intel };

  std::string_view name;
  Tool tool = Tool::none;
  Family family = Family::plain;
};

std::span<const Program> build_programs();

/// By a name or path such as g++-12, /opt/cuda/bin/nvcc.exe or x86_64-linux-gnu-gcc. Its tool is
/// `none` if it is not known.
Program program_named(std::string_view path);

inline Tool tool_named(std::string_view path) { return program_named(path).tool; }

}  // namespace cuweld
