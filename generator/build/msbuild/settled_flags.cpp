// From flags as a project wrote them to flags whose values hold in this tree.

#include <fmt/format.h>

#include "build/msbuild/settings.hpp"
#include "cuda/libraries.hpp"
#include "support/text.hpp"

namespace cuweld::msbuild {
namespace {

bool is_folder(const Flag& flag) {
  return flag.role == Role::include_folder || flag.role == Role::system_include_folder ||
         flag.role == Role::library_folder;
}

/// The name of the gap that a path starts with, or else empty.
std::string leading_gap(const std::string& path) {
  const std::vector<std::string> names = gaps_in(path);
  return path.starts_with("$(") && !names.empty() ? names[0] : "";
}

/// cl's /U cancels a define wherever the two stand.
void cancel_undefined(std::vector<Flag>& flags) {
  std::set<std::string> names;
  for (const Flag& flag : flags) {
    if (flag.role == Role::undefine) {
      names.insert(flag.value);
    }
  }
  std::erase_if(flags, [&](const Flag& flag) {
    return flag.role == Role::define && names.contains(flag.value.substr(0, flag.value.find('=')));
  });
}

}  // namespace

void SettingsReader::note(const std::string& text) { note_at({&file_}, text); }

void SettingsReader::note_at(const Place& place, const std::string& text) {
  // A folder is often named on several lines.
  if (noted_.insert(text).second) {
    notes_.push_back(place.text() + ": " + text);
  }
}

std::string SettingsReader::locate(const std::string& path) const {
  return workspace_.paths.locate(file_.folder(), path);
}

/// Takes unset properties as empty, as MSBuild does. False if that leaves no flag.
bool SettingsReader::fill_gaps(Flag& flag) {
  if (flag.role == Role::output || flag.role == Role::keep_folder) {
    // The new build has folders of its own for these.
    return true;
  }
  for (const std::string& name : gaps_in(flag.value.empty() ? flag.text : flag.value)) {
    const auto use = project_.gaps.find(name);
    if (name == name_in_unknown_gap || name == "CoreLibraryDependencies") {
      return false;
    }
    if (use == project_.gaps.end()) {
      continue;
    }
    if (is_set_by_installation(name)) {
      note_at(use->second, fmt::format("{} was left out, as $({}) depends on what is installed",
                                       flag.text, name));
      return false;
    }
    note_at(use->second,
            fmt::format("$({}) is not set in the project, and was taken as empty", name));
    flag.value = replace_all(flag.value, "$(" + name + ")", "");
    flag.text = replace_all(flag.text, "$(" + name + ")", "");
  }
  const bool needs_value = flag.role == Role::library || flag.role == Role::define;
  return !(needs_value ? flag.value : flag.text).empty();
}

void SettingsReader::settle_define(Flag& flag) const {
  // A path into the tree must work on any system.
  if (contains(flag.value, workspace_.paths.full_path(""))) {
    flag.value = pattern(R"(\\+)").replace(flag.value, "/");
  }
  flag.text = "-D" + flag.value;
}

/// False if it is to be left out. A doubtful guess is no use where the step has that folder
/// already.
bool SettingsReader::settle_folder(Flag& flag, const std::set<std::string>& listed) {
  flag.value = locate(flag.value);
  const std::string gap = leading_gap(flag.value);
  if (is_set_by_toolkit(gap) || matches(gap, "(?i)^cuda_?(home|root|dir)")) {
    // It is the toolkit's, wherever that is installed.
    flag.value = "C:/CUDA";
  } else if (gap == name_in_unknown_gap || is_set_by_installation(gap)) {
    return false;
  }
  if (listed.contains(flag.value) || is_in_toolkit(flag.value)) {
    return true;
  }
  const std::optional<MovedPaths::Guess> guess = moved_.folder_for(flag.value);
  const bool is_for_headers = flag.role != Role::library_folder;
  if (guess && (guess->is_certain || (is_for_headers && !listed.contains(guess->folder)))) {
    note_at(flag.place, fmt::format("the folder {} was taken to be {}", flag.value, guess->folder));
    flag.value = guess->folder;
    return true;
  }
  if (is_on_another_machine(flag.value) && !contains(flag.value, "$(")) {
    return true;
  }
  absent_folders_.try_emplace(flag.value, flag.place);
  return false;
}

/// It is looked for as the source's first #include would be, and then in the project's folder.
void SettingsReader::settle_forced_include(Flag& flag, const Step& step,
                                           const std::string& source) {
  std::vector<fs::path> folders = {fs::path(source).parent_path()};
  for (const Flag& other : step.flags) {
    if (other.role == Role::include_folder && workspace_.paths.exists(other.value)) {
      folders.emplace_back(other.value);
    }
  }
  folders.push_back(file_.folder());
  for (const fs::path& folder : folders) {
    if (std::string path = workspace_.paths.locate(folder, flag.value);
        workspace_.paths.is_file(path)) {
      flag.value = std::move(path);
      return;
    }
  }
  if (const SourceFile* const moved = moved_.source_for(locate(flag.value), file_)) {
    flag.value = moved->path;
    return;
  }
  flag.value = with_slashes(flag.value);
  flag.is_for_windows = true;
  note_at(flag.place, fmt::format("the forced include {} is not in the tree, and is kept for "
                                  "Windows only",
                                  flag.value));
}

/// The folders of the tree that the step surely names.
std::set<std::string> SettingsReader::folders_listed_in(const Step& step) const {
  std::set<std::string> listed;
  for (const Flag& flag : step.flags) {
    if (!is_folder(flag)) {
      continue;
    }
    const std::string path = locate(flag.value);
    if (workspace_.paths.exists(path)) {
      listed.insert(path);
    } else if (const auto guess = moved_.folder_for(path); guess && guess->is_certain) {
      listed.insert(guess->folder);
    }
  }
  return listed;
}

Step SettingsReader::settle(Step step, const std::string& source) {
  const std::set<std::string> listed = folders_listed_in(step);
  std::vector<Flag> kept;
  for (Flag& flag : step.flags) {
    if (flag.role == Role::define) {
      settle_define(flag);
    }
    if (is_folder(flag) ? settle_folder(flag, listed) : fill_gaps(flag)) {
      kept.push_back(std::move(flag));
    }
  }
  step.flags = std::move(kept);
  if (step.tool() == Tool::msvc) {
    cancel_undefined(step.flags);
  }
  for (Flag& flag : step.flags) {
    if (flag.role == Role::forced_include) {
      settle_forced_include(flag, step, source);
    }
  }
  return step;
}

}  // namespace cuweld::msbuild
