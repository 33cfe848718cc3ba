#include "emulate/real_toolkit.hpp"

#include <algorithm>

#include "cuda/command_line.hpp"
#include "cuda/libraries.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool has_real_headers(const fs::path& folder) { return is_there(folder / "crt/host_config.h"); }

/// The emulator's file that takes the place of a library named by its path, if it has one.
std::string library_in_place_of(const std::string& input, const fs::path& root) {
  if (library_in_file(input) == nullptr) {
    return input;
  }
  const std::string ending = input.ends_with(".a") ? ".a" : ".so";
  const fs::path ours = root / "lib" / ("lib" + std::string(link_name_of_file(input)) + ending);
  return is_there(ours) ? ours.string() : input;
}

/// Whether a file or folder of this name, beside the toolkit's headers, is one of them.
bool is_nvidias(const std::string& name) {
  const auto is_its_header = [&](const Library& library) {
    // cublas_api.h and curand_normal.h begin with their library's name.
    const bool is_named_after_it =
        !library.link_name.empty() && name.starts_with(library.link_name);
    return is_named_after_it || has_item(library.refused_headers(), name);
  };
  return name.starts_with("sm_") || is_any_of(name, {"crt", "cooperative_groups", "mma.h"}) ||
         std::ranges::any_of(cuda_libraries(), is_its_header);
}

}  // namespace

std::vector<std::string> redirect_to_emulator(const std::vector<std::string>& words,
                                              const fs::path& root) {
  std::vector<std::string> result;
  bool links_cuda = false;
  for (const Argument& argument : read_arguments(words, Tool::cxx)) {
    const bool is_search_folder =
        argument.role == Role::include_folder || argument.role == Role::system_include_folder;
    if (is_search_folder && has_real_headers(argument.value)) {
      result.insert(result.end(), {"-idirafter", argument.value});
    } else if (argument.role == Role::input) {
      result.push_back(library_in_place_of(argument.value, root));
    } else {
      const auto own = argument.words_in(words);
      result.insert(result.end(), own.begin(), own.end());
    }
    if (argument.role == Role::library && library_linked_as(argument.value) != nullptr) {
      links_cuda = true;
    }
  }
  if (links_cuda) {
    result.insert(result.begin(), "-L" + (root / "lib").string());
  }
  return result;
}

bool is_real_toolkit_header(const fs::path& header) {
  // Distributions put the toolkit's headers among the system's, so the name counts too.
  for (fs::path part = header; part.has_relative_path(); part = part.parent_path()) {
    if (is_nvidias(part.filename().string()) && has_real_headers(part.parent_path())) {
      return true;
    }
  }
  return false;
}

}  // namespace cuweld
