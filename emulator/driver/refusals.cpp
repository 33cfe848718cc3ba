#include "driver/refusals.hpp"

#include <fmt/format.h>

#include <map>

#include "cuda/libraries.hpp"
#include "cuda/not_emulated.hpp"
#include "emulate/cccl.hpp"
#include "emulate/real_toolkit.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld::driver {
namespace {

/// The names that the compiler's errors begin with, each with the place of its first.
std::map<std::string, std::string> names_in_errors(std::string_view errors) {
  static const Pattern error(R"((?x)
      ^ (.+? : \d+) : \d+ : [ ] error: [ ]
      (?| [^']* ' [^']* ' \ has\ no\ member\ named\ ' (\w+) '
        | [^']* ' (?: [\w:]*:: )? (\w+) ' )
  )");
  std::map<std::string, std::string> names;
  for (const std::string& line : split(errors, '\n')) {
    if (const Match found = error.find(line)) {
      names.emplace(found[2], found[1]);
    }
  }
  return names;
}

bool is_in_toolchain_headers(const Preprocessed& file, std::string_view name) {
  for (Index at = 0; at < file.tokens().size(); ++at) {
    if (file.tokens()[at] == name && file.origin_of(at) == Origin::toolchain) {
      return true;
    }
  }
  return false;
}

/// Where the file has none of a library's headers, a missing include is the likelier cause.
bool includes_header_of(const Preprocessed& file, const Library& library) {
  return std::ranges::any_of(file.included_files(), [&](const std::string& path) {
    return has_item(library.headers, fs::path(path).filename().string());
  });
}

}  // namespace

void refuse_real_toolkit_headers(const Preprocessed& file) {
  for (const std::string& name : file.included_files()) {
    if (is_real_toolkit_header(name)) {
      throw Error(not_emulated(name, "a header of NVIDIA's toolkit"),
                  std::string(way_round_emulator));
    }
  }
}

void refuse_missing_headers(std::string_view rule) {
  for (const std::string& word : split(replace_all(rule, "\n", " "), ' ')) {
    const Library* const library = library_with_header(word);
    if (library != nullptr && library->is_in_cccl() && !is_present(word) && !find_cccl()) {
      throw cccl_not_found(word);
    }
  }
}

void name_what_is_not_emulated(const Preprocessed& file, std::string_view errors) {
  for (const auto& [name, place] : names_in_errors(errors)) {
    if (is_in_toolchain_headers(file, name)) {
      continue;
    }
    const Library* const library = library_with_function(name);
    if (const std::string_view feature = missing_feature_with(name); !feature.empty()) {
      print_error({place + ": " + not_emulated(name, feature), std::string(way_round_emulator)},
                  "nvcc");
    } else if (library != nullptr && includes_header_of(file, *library)) {
      print_error({place + ": " + not_emulated(name, library->title),
                   fmt::format("check its spelling. If that is right, {}", way_round_emulator)},
                  "nvcc");
    }
  }
}

}  // namespace cuweld::driver
