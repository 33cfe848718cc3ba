#pragma once

#include <string_view>

// What the words of a compiler's command line mean.
namespace cuweld {

enum class Tool { none, nvcc, c, cxx, fortran, archiver };

/// By a program's name or path.
Tool tool_named(std::string_view program);

/// Whether this flag's value is the next word.
bool takes_value(std::string_view flag, Tool tool);

/// Whether nvcc refuses this flag, which GCC and clang take.
bool is_host_only_flag(std::string_view flag);

/// The toolkit library, such as "cublas" or "cuda", that defines a function. Empty for the
/// runtime's.
std::string_view library_of(std::string_view function);

}  // namespace cuweld
