#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "build/traced_text.hpp"

namespace cuweld {

/// CMake's variables, where a condition may be undecided. After
///
///     set(FLAGS -O2)
///     if(MAYBE)
///       list(APPEND FLAGS -G)
///     endif()
///
/// FLAGS holds -O2 for sure, and -G conditionally.
class CMakeVariables {
 public:
  using Values = std::unordered_map<std::string, TracedText>;

  /// Null if nothing that was read sets it.
  [[nodiscard]] const TracedText* find(const std::string& name) const;
  /// Empty if nothing that was read sets it.
  [[nodiscard]] TracedText value(const std::string& name) const;

  void set(const std::string& name, TracedText value);
  void set_in_parent(const std::string& name, const TracedText& value);
  /// A normal variable of the same name hides it, and an earlier entry stays unless it is forced.
  void set_in_cache(const std::string& name, TracedText value, bool is_forced);

  /// For a function or a directory.
  void enter_scope() { layers_.push_back({.is_scope = true}); }
  void leave_scope() { layers_.pop_back(); }

  /// For commands that may not run. Leaving gives what they set, and undoes it.
  void enter_branch() { layers_.push_back({.is_scope = false}); }
  Values leave_branch();
  /// Gives each variable all that it may hold after one of these branches has run.
  void merge(const std::vector<Values>& branches);

 private:
  struct Layer {
    bool is_scope;
    Values values = {};
  };

  std::vector<Layer> layers_ = {{.is_scope = true}};
  Values cache_;
};

/// What all the values begin with, and then the rest of each as conditional items.
TracedText any_one_of(const std::vector<TracedText>& values);

}  // namespace cuweld
