#pragma once

#include <optional>
#include <string>
#include <vector>

#include "source/source_tree.hpp"

// Edits to a CMake file's commands that keep its comments, indentation and line ends.
namespace cuweld {

/// One command, as the passes so far have left it.
struct CommandEdit {
  explicit CommandEdit(const CMakeCommand& command);

  const CMakeCommand& old;
  /// These two are as they will be written. An argument that is empty has been removed.
  std::string name;
  std::vector<std::string> arguments;
  /// What stands in place of the whole command. If that is empty, the command has been removed.
  std::optional<std::string> replacement = {};
  std::vector<std::string> lines_before = {};
  std::vector<std::string> lines_after = {};

  /// Takes a name in lower case, and keeps to capitals if the old name had them.
  void rename(const std::string& new_name);
  void remove() { replacement = ""; }
  void remove_arguments(std::size_t first, std::size_t end);
  /// `otherwise` is the other branch, unless it is empty.
  void put_under_test(const std::string& test, const std::string& otherwise);

  [[nodiscard]] bool leaves_nothing() const { return replacement == "" && lines_after.empty(); }
  /// On one line.
  [[nodiscard]] std::string text() const { return name + "(" + joined(0) + ")"; }
  /// Without its quotes. Empty past the last argument.
  [[nodiscard]] std::string value(std::size_t index) const;
  /// The number of arguments, if none is `keyword`.
  [[nodiscard]] std::size_t index_of(std::string_view keyword) const;
  /// Those from `first` up to `end` that remain, with spaces between them.
  [[nodiscard]] std::string joined(std::size_t first, std::size_t end = SIZE_MAX) const;
};

class CMakeEdits {
 public:
  CMakeEdits(const SourceFile& file, std::vector<std::string>& notes);

  [[nodiscard]] const SourceFile& file() const { return file_; }
  std::vector<CommandEdit>& commands() { return commands_; }

  void add_first_line(const std::string& line) { first_lines_ += line + "\n"; }
  void note(const CommandEdit& command, const std::string& text);

  /// The file's new bytes.
  [[nodiscard]] std::string result() const;

 private:
  const SourceFile& file_;
  std::vector<std::string>& notes_;
  std::vector<CommandEdit> commands_;
  std::string first_lines_;
};

/// The variable that a set(), or a list() or string() that appends, assigns, and where its values
/// are among the arguments.
struct Assignment {
  std::string variable;
  std::size_t first_value;
  std::size_t end;
};

std::optional<Assignment> assignment_in(const CMakeCommand& command);

}  // namespace cuweld
