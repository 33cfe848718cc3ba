#pragma once

#include <map>
#include <string>
#include <vector>

#include "source/cmake_syntax.hpp"

// What becomes of the CUDA settings in a project's own CMake files.
namespace cuweld {

/// An option that chooses GPUs, with its value, as it stands in a command that is to be edited.
inline constexpr std::string_view architecture_flag = R"re((?x)
    (?<![\w-]) --? (?: arch | code | gencode | generate-code ) [=\s;]+
    (?: arch=[\w${}]+ , code= (?: \[[^\]]*\] | \\"[^"]*" | [\w${}]+ )
      | (?: sm | compute ) _ [\w${}]+
      | native ))re";

/// What to link in place of -lNAME: its CUDA:: target, or the bare name if CMake has none.
std::string link_item_for(std::string_view link_name);

/// What stands in for FindCUDA's variables and for paths into a toolkit, within one argument.
std::string modernised(std::string text, bool had_find_cuda);

struct KeptFlags {
  std::vector<std::string> words = {};
  /// Among those that were dropped was -rdc=true, for which CMake has a property.
  bool is_separable = false;
  bool has_dropped_any = false;
};

/// The words of nvcc's flags, without those that the modules choose.
KeptFlags kept_flags(const std::vector<std::string>& words);

/// In FindCUDA's OPTIONS, a configuration's name starts the flags that are for it alone.
std::map<std::string, std::vector<std::string>> by_configuration(
    const std::vector<std::string>& words);

/// What cuweld_enable_cuda does in its place.
bool chooses_toolchain(const CMakeCommand& command);

bool loads_find_cuda(const CMakeCommand& command);

}  // namespace cuweld
