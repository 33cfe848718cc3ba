#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuweld {

/// Views point into the file's text.
struct CMakeArgument {
  /// As written, with any quotes.
  std::string_view text;
  /// Without quotes or brackets. Variables and escapes are left as they are.
  std::string_view value;
  unsigned line = 0;
};

struct CMakeCommand {
  /// In lower case.
  std::string name;
  /// From its name to its closing parenthesis.
  std::string_view text;
  std::vector<CMakeArgument> arguments;
  unsigned line = 0;
  /// How many if, foreach, while, function and macro blocks are around it.
  int depth = 0;

  /// Empty past the last argument.
  [[nodiscard]] std::string_view value(std::size_t index) const {
    return index < arguments.size() ? arguments[index].value : std::string_view();
  }
  [[nodiscard]] bool has(std::string_view word) const;
};

struct CMakeFile {
  std::vector<CMakeCommand> commands;
  /// Where reading stopped, if the file is malformed.
  std::optional<unsigned> broken_line;
};

CMakeFile read_cmake(std::string_view text);

/// `text` as one CMake argument that means exactly that.
std::string cmake_quoted(std::string_view text);

}  // namespace cuweld
