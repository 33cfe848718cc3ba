#pragma once

#include "source/source_tree.hpp"
#include "support/edits.hpp"

namespace cuweld {

/// Edits to a CMake file's commands that keep its comments, indentation and line ends.
class CMakeEdits : public Edits {
 public:
  explicit CMakeEdits(const SourceFile& file) : Edits(file.text()), file_(file) {}

  void add_first_lines(const std::string& lines);
  void add_line_after(const CMakeCommand& command, const std::string& line);
  /// Comments among its arguments move above it.
  void rewrite(const CMakeCommand& command, const std::string& text);
  /// Takes its line with it, if nothing else is there.
  void remove(const CMakeCommand& command);
  void remove_arguments(const CMakeCommand& command, std::size_t first, std::size_t end);

 private:
  [[nodiscard]] std::string comments_in(const CMakeCommand& command) const;
  [[nodiscard]] std::string indent_of(const CMakeCommand& command) const;
  /// The rest of the command's last line, with any comment but without the line's end.
  [[nodiscard]] std::string_view after(const CMakeCommand& command) const;

  const SourceFile& file_;
};

}  // namespace cuweld
