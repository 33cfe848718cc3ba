#pragma once

#include <map>
#include <string>

#include "build/model.hpp"
#include "build/scripts/make_functions.hpp"
#include "build/traced_text.hpp"

namespace cuweld {

/// The variables of a Makefile or a shell script.
class ScriptVariables {
 public:
  /// `folder` is where $(wildcard) looks.
  ScriptVariables(BuildSystem system, fs::path folder)
      : is_make_(system == BuildSystem::make), folder_(std::move(folder)) {}

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

  void set(const std::string& name, TracedText value) { values_[name] = std::move(value); }
  /// A value that is set under a condition is appended too, as either may hold.
  void append(const std::string& name, const TracedText& value) {
    values_[name].add_item(value, " ");
  }

  /// After a file that could not be read, any variable may have a value.
  void note_unread_include() { has_unread_include_ = true; }
  [[nodiscard]] bool has_unread_include() const { return has_unread_include_; }

  TracedText expand(const TracedText& source, int depth = 0);

 private:
  TracedText look_up(const std::string& reference, Origin origin, int depth);
  std::optional<TracedText> call_function(const std::string& reference, Origin origin, int depth);
  std::optional<TracedText> call_text_function(const TextFunction& function,
                                               const std::vector<std::string>& arguments,
                                               Origin origin, int depth);
  std::optional<TracedText> call_foreach(const std::vector<std::string>& arguments, Origin origin,
                                         int depth);
  [[nodiscard]] std::string matching_files(const std::string& globs) const;

  bool is_make_;
  fs::path folder_;
  std::map<std::string, TracedText> values_;
  bool has_unread_include_ = false;
  /// Variables can refer to themselves, so the work is bounded.
  int references_left_ = 200000;
};

}  // namespace cuweld
