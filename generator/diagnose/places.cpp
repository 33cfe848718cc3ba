#include "diagnose/places.hpp"

#include <algorithm>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_host_compiler(Tool tool) {
  return tool == Tool::c || tool == Tool::cxx || tool == Tool::msvc;
}

Place first_step_of(const Build& build, Tool tool) {
  for (const SharedStep& step : build.steps) {
    const bool fits =
        step->tool() == tool || (is_host_compiler(tool) && is_host_compiler(step->tool()));
    // A step of CMake's that compiles nothing only holds a directory's flags.
    if (fits && (step->system != BuildSystem::cmake || step->goal() == Role::compile)) {
      return step->place;
    }
  }
  return {};
}

Place first_cmake_target(const Build& build) {
  const auto found = std::ranges::find_if(
      build.targets, [](const BuildTarget& target) { return target.project != nullptr; });
  return found != build.targets.end() ? found->place : Place();
}

/// For a build whose commands could not be worked out.
Place mention_of(const Project& project, Tool tool) {
  const Flag* const named = project.find_flag(
      [&](const Flag& flag) { return flag.role == Role::input && tool_named(flag.value) == tool; });
  return named != nullptr ? named->place : Place();
}

}  // namespace

Place compile_place(const Project& project, const SourceFile* source, Tool tool) {
  if (source != nullptr && !project.uses_of(*source).empty()) {
    return project.uses_of(*source)[0].source->compile->place;
  }
  const Build& build = project.build();
  if (Place known = first_known({first_step_of(build, tool), first_cmake_target(build)});
      known.is_in_tree()) {
    return known;
  }
  if (tool != Tool::nvcc) {
    return first_known({setting_place(project, {.variables = {"CFLAGS", "CXXFLAGS", "CPPFLAGS"}}),
                        compile_place(project, nullptr)});
  }
  return mention_of(project, tool);
}

Place link_place(const Project& project) {
  const Build& build = project.build();
  const auto is_linked = [](const BuildTarget& target) {
    return target.link != nullptr && !target.is_static();
  };
  // A script's last link is its program's, and CMake's first target is the main one.
  for (auto target = build.targets.rbegin(); target != build.targets.rend(); ++target) {
    if (is_linked(*target) && target->project == nullptr) {
      return target->link->place;
    }
  }
  if (const auto first = std::ranges::find_if(build.targets, is_linked);
      first != build.targets.end()) {
    return first->link->place;
  }
  return first_known({setting_place(project, {.variables = {"LDLIBS", "LDFLAGS"}}),
                      compile_place(project, nullptr)});
}

Place project_place(const Project& project) {
  for (const std::shared_ptr<const CMakeProject>& one : project.build().cmake_projects) {
    if (one->place.is_in_tree()) {
      return one->place;
    }
  }
  return {};
}

Place setting_place(const Project& project, const SettingForms& forms) {
  const auto has_the_value = [&](const std::string& value) {
    return !forms.value.empty() && matches(value, forms.value);
  };
  for (const BuildVariable& variable : project.build().variables) {
    if (has_item(forms.variables, variable.name) || has_the_value(variable.value)) {
      return variable.place;
    }
  }
  const Flag* const flag = project.find_flag(
      [&](const Flag& one) { return one.role == forms.role || has_the_value(one.text); });
  return flag != nullptr ? flag->place : Place();
}

Place first_known(std::initializer_list<Place> places) {
  const auto* const found = std::ranges::find_if(places, &Place::is_in_tree);
  return found != places.end() ? *found : Place();
}

}  // namespace cuweld
