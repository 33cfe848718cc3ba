#pragma once

#include <optional>
#include <string>

#include "build/model.hpp"
#include "build/msbuild/evaluator.hpp"

namespace cuweld {

/// Turns one project's settings into the flags that Visual Studio would pass for them.
class SettingsReader {
 public:
  /// What cannot become a flag goes into `notes`.
  SettingsReader(const SourceTree& tree, const SourceFile& project, std::vector<std::string>& notes)
      : tree_(tree), project_(project), notes_(notes) {}

  /// `include_path` is the project's property of that name.
  void read_compiler(const Metadata& metadata, const std::string& include_path, Language language,
                     Step& step);
  void read_linker(const Metadata& metadata, const std::string& library_path, Step& step);

  void note(const std::string& text);
  [[nodiscard]] std::string locate(const std::string& path) const;

 private:
  void add_define(const std::string& define, Step& step);
  void add_folder(Role role, const std::string& written, Step& step);
  void read_options(const std::string& text, Step& step);
  void note_unread(const Metadata& metadata);

  const SourceTree& tree_;
  const SourceFile& project_;
  std::vector<std::string>& notes_;
};

}  // namespace cuweld
