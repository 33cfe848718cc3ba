#pragma once

#include <deque>
#include <map>

#include "diagnose/project.hpp"
#include "diagnose/reading/cuda13_branches.hpp"
#include "diagnose/reading/passage.hpp"
#include "source/directives.hpp"

// A project's code as the repairs read it: with the bodies of its macros, and with every branch of
// an #if that CUDA 13 may compile.
namespace cuweld {

class OldFile;

/// One token of a file.
struct Spot {
  const OldFile* old_file;
  const Passage* passage;
  Index at;

  [[nodiscard]] const SourceFile& file() const;
  [[nodiscard]] const Tokens& tokens() const { return passage->tokens(); }
  [[nodiscard]] std::string_view text() const { return tokens()[at].text; }
  [[nodiscard]] unsigned line() const { return tokens()[at].line; }
  [[nodiscard]] Spot moved_to(Index other) const { return {old_file, passage, other}; }

  [[nodiscard]] bool is_in_macro() const { return !passage->macro().empty(); }
  [[nodiscard]] bool is_member() const { return tokens().is_any(at - 1, ". ->"); }
  [[nodiscard]] bool is_call() const { return !is_member() && tokens()[at + 1] == "("; }
  [[nodiscard]] std::vector<Span> arguments() const {
    return tokens().items(tokens().inside(at + 1));
  }
  [[nodiscard]] Compiled compiled() const;
  /// A macro may never be used, so nothing in one is.
  [[nodiscard]] bool is_sure_to_compile() const;
  /// The function whose body has it. Null in a macro.
  [[nodiscard]] const Function* function() const;
  [[nodiscard]] bool is_only_in_device_code() const;

  /// An error if the line is sure to be compiled, and otherwise a warning.
  [[nodiscard]] Finding finding(std::string message, std::string fix) const;
  [[nodiscard]] SourceEdit replaced_by(std::string replacement) const;
  [[nodiscard]] SourceEdit preceded_by(std::string addition) const;
  [[nodiscard]] SourceEdit followed_by(std::string addition) const;
  [[nodiscard]] CompatUse use_of(std::string_view compat_name) const;
  /// Puts a name from the compat header in its place.
  [[nodiscard]] Repair renamed_to(std::string_view compat_name) const;
};

using Files = std::vector<const SourceFile*>;

class OldFile {
 public:
  explicit OldFile(const SourceFile& file);

  [[nodiscard]] const SourceFile& file() const { return file_; }
  /// The first is the file's code, and the others are its macros.
  [[nodiscard]] const std::deque<Passage>& passages() const { return passages_; }
  [[nodiscard]] Compiled compiled_at(unsigned line) const { return compiled_.at_line(line); }
  [[nodiscard]] bool is_sure_to_compile(unsigned line) const;

 private:
  const SourceFile& file_;
  ConditionalCode conditions_;
  std::deque<Passage> passages_;
  StateByLine<Compiled> compiled_;
};

/// Reads each file when it is first wanted.
class OldSources {
 public:
  explicit OldSources(const Project& tree);

  [[nodiscard]] const Project& tree() const { return tree_; }
  [[nodiscard]] const Files& code_files() const { return code_files_; }
  /// Those whose text has this pattern.
  [[nodiscard]] Files files_matching(std::string_view expression) const;
  const OldFile& read(const SourceFile& file);

  /// Where the words stand, in code and in the bodies of macros.
  std::vector<Spot> find(const Words& words) { return find(words, code_files_); }
  std::vector<Spot> find(const Words& words, const Files& files);
  /// The name in each #define of this macro.
  std::vector<Spot> definitions_of(std::string_view macro, const Files& files);

  /// The files that may be compiled together with this one, which is among them.
  const Files& companions_of(const SourceFile& file);
  /// Whether a .cu file is among those, or the file itself has CUDA's qualifiers.
  bool may_have_device_code(const SourceFile& file);

 private:
  void index_includers();

  const Project& tree_;
  Files code_files_;
  /// Filled when it is first wanted.
  std::multimap<const SourceFile*, const SourceFile*> includers_;
  std::map<const SourceFile*, OldFile> read_;
  std::map<const SourceFile*, Files> companions_;
};

/// Whether any of the files, other than the compat header, has this text.
bool any_mentions(const Files& files, std::string_view text);

}  // namespace cuweld
