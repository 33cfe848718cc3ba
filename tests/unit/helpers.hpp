#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "support/files.hpp"
#include "support/text.hpp"

namespace cuweld {

/// A temporary folder that holds these files.
class Folder : public TemporaryFolder {
 public:
  explicit Folder(const FileSet& files = {}) {
    for (const auto& [name, text] : files) {
      write(name, text);
    }
  }

  void write(const std::string& name, std::string_view text) const {
    fs::create_directories((path() / name).parent_path());
    write_file(path() / name, text);
  }

  [[nodiscard]] FileSet files() const {
    FileSet all;
    for (const fs::path& name : files_below(path())) {
      all[name.generic_string()] = read_file(path() / name);
    }
    return all;
  }
};

/// The cause of the Error that `action` throws, or "no error".
template <typename Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// For a property: a random row of the pieces, which are separated by bars.
inline std::vector<std::string> some_of(std::string_view pieces) {
  return *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(split(pieces, '|')));
}

inline std::string made_of(std::string_view pieces) {
  return fmt::format("{}", fmt::join(some_of(pieces), ""));
}

}  // namespace cuweld
