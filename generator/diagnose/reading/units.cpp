#include "diagnose/reading/units.hpp"

#include <algorithm>
#include <unordered_set>

#include "cuda/removed_names.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "diagnose/reading/tree_map.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// CMake's and Visual Studio's files name each source, so one that they leave out is not built.
bool lists_its_sources(const Build& build) {
  return std::ranges::any_of(build.targets, [](const BuildTarget& target) {
    return !target.sources.empty() && !target.sources[0].compile->is_written_by_hand();
  });
}

bool may_be_built_on_linux(const Project& project, const SourceFile& source, bool is_listed_if_so) {
  const std::vector<Use>& uses = project.uses_of(source);
  // Other builds may leave out a file such as win32_window.c in ways that no reader follows.
  const bool is_named_for_windows =
      source.kind != FileKind::cuda &&
      matches(source.path, "(?i)(?<![a-z])(ms)?win(32|64|dows)?(?![a-z])|msvc|wgl|d3d|dllmain");
  if (!uses.empty()) {
    return !is_named_for_windows || uses[0].source->compile->system == BuildSystem::msbuild;
  }
  // A .cu file may be compiled by a command of the project's own.
  return !is_named_for_windows && !source.is_included &&
         (!is_listed_if_so || source.kind == FileKind::cuda);
}

}  // namespace

bool is_known_header(std::string_view header) {
  return headers_brought_by(header) != nullptr || is_windows_header(header) ||
         is_removed_runtime_header(header) || to_lower(header) == "stdafx.h";
}

bool Unit::declares(std::string_view name) const {
  return std::ranges::any_of(
      files, [&](const UnitFile& one) { return one.names->declared.contains(name); });
}

bool Unit::uses_namespace_std() const {
  return std::ranges::any_of(
      files, [](const UnitFile& one) { return one.file->outline.uses_namespace_std; });
}

bool Unit::includes(std::string_view wanted) const {
  const auto brings_it = [&](std::string_view header) {
    const std::vector<std::string>* const brought = headers_brought_by(header);
    return brought != nullptr && has_item(*brought, wanted);
  };
  return (is_cuda && brings_it(nvccs_own_headers)) ||
         std::ranges::any_of(outside, [&](const OutsideInclude& one) {
           return one.is_certain && brings_it(one.header);
         });
}

bool Unit::has_only_known_headers() const {
  return std::ranges::all_of(outside, is_known_header, &OutsideInclude::header);
}

Units::Units(const Project& project)
    : project_(project), finder_(project), forced_include_(project, [](const Flag& flag) {
        return flag.role == Role::forced_include && !flag.is_for_windows;
      }) {
  const bool is_listed_if_built = lists_its_sources(project.build());
  for (const SourceFile& file : project.files()) {
    if (file.is_code() && file.kind != FileKind::header &&
        may_be_built_on_linux(project, file, is_listed_if_built)) {
      built_.push_back(&file);
    }
    for (const CMakeCommand& command : file.cmake.commands) {
      has_precompiled_headers_ =
          has_precompiled_headers_ || command.name == "target_precompile_headers";
    }
  }
  for (const Flag* const flag : project.flags_with(Role::define)) {
    if (!flag->is_for_windows) {
      defined_by_flags_.insert(flag->value.substr(0, flag->value.find_first_of("=(")));
    }
  }
}

const CodeMap& Units::map_of(const SourceFile& file) const {
  return maps_.try_emplace(&file, file).first->second;
}

const FileNames& Units::names_in(const SourceFile& file) const {
  const auto [entry, is_new] = names_.try_emplace(&file);
  if (is_new) {
    entry->second = read_file_names(file, map_of(file).code);
  }
  return entry->second;
}

const std::vector<IncludeTarget>& Units::targets_in(const SourceFile& file) const {
  std::vector<IncludeTarget>& targets = targets_[&file];
  while (targets.size() < file.outline.includes.size()) {
    targets.push_back(finder_.target_of(file, targets.size()));
  }
  return targets;
}

const TreeMap& Units::code() const {
  if (code_ == nullptr) {
    code_ = std::make_shared<const TreeMap>(project_);
  }
  return *code_;
}

bool Units::is_own_name(const Unit& unit, std::string_view name) const {
  return defined_by_flags_.contains(name) || unit.declares(name);
}

bool Units::may_have_forced_include(const SourceFile& source) const {
  const Verdict is_absent = forced_include_.is_absent_for(source);
  return has_precompiled_headers_ || !is_absent || !is_absent.doubt.empty();
}

Unit Units::unit_of(const SourceFile& source, const FileTest& is_left_out) const {
  Unit unit{&source, {{&source, &names_in(source), true}}};
  const auto is_as_cuda = [](const Use& use) { return use.source->language == Language::cuda; };
  unit.is_cuda =
      source.kind == FileKind::cuda || std::ranges::any_of(project_.uses_of(source), is_as_cuda);
  // What is sure to be included comes first, since it may also be reached by a way that is not.
  follow_includes(unit, true, is_left_out);
  follow_includes(unit, false, is_left_out);
  return unit;
}

void Units::follow_includes(Unit& unit, bool is_certain, const FileTest& is_left_out) const {
  std::unordered_set<const SourceFile*> seen;
  for (const UnitFile& one : unit.files) {
    seen.insert(one.file);
  }
  for (std::size_t next = 0; next < unit.files.size(); ++next) {
    const UnitFile from = unit.files[next];
    const std::vector<IncludeTarget>& targets = targets_in(*from.file);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Presence presence = from.names->includes[i];
      if (presence == Presence::never ||
          is_certain != (from.is_certain && presence == Presence::always)) {
        continue;
      }
      const SourceFile* const target = targets[i].file;
      if (target == nullptr || (is_left_out && is_left_out(*target))) {
        unit.outside.push_back(
            {from.file, &from.file->outline.includes[i], targets[i].spelling, is_certain});
      } else if (seen.insert(target).second) {
        unit.files.push_back({target, &names_in(*target), is_certain});
      }
    }
  }
}

std::vector<UnitUse> UseFilter::uses_in(const Unit& unit) {
  std::vector<UnitUse> found;
  for (const UnitFile& one : unit.files) {
    const auto [picked, is_new] = picked_.try_emplace(one.file);
    for (std::size_t i = 0; is_new && i < one.names->uses.size(); ++i) {
      if (test_(one.names->uses[i])) {
        picked->second.push_back(&one.names->uses[i]);
      }
    }
    for (const NameUse* const use : picked->second) {
      found.push_back({one.file, use, one.is_certain && use->is_certain});
    }
  }
  return found;
}

std::vector<UnitFile> compiled_files(const Units& units) {
  std::vector<UnitFile> files;
  std::unordered_map<const SourceFile*, std::size_t> places;
  for (const SourceFile* const source : units.built_sources()) {
    for (const UnitFile& one : units.unit_of(*source).files) {
      const auto [place, is_new] = places.try_emplace(one.file, files.size());
      if (is_new) {
        files.push_back(one);
      }
      files[place->second].is_certain = files[place->second].is_certain || one.is_certain;
    }
  }
  return files;
}

}  // namespace cuweld
