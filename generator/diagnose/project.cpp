#include "diagnose/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "build/readers.hpp"
#include "diagnose/reading/units.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Whether some command compiles `file` without what `has` looks for. `elsewhere` gives a place
/// where the build has it, and is asked only if the file's own commands leave that open.
Verdict is_compiled_without(const SourceFile& file, const std::vector<Use>& uses,
                            const std::function<bool(const BuildSource&)>& has,
                            const std::function<std::optional<Place>()>& elsewhere) {
  Doubt doubt;
  for (const Use& use : uses) {
    if (has(*use.source)) {
      continue;
    }
    doubt = doubt_or_condition(*use.source->compile);
    if (doubt.empty()) {
      return {true};
    }
  }
  if (!uses.empty() && doubt.empty()) {
    return {false};
  }
  const std::optional<Place> place = elsewhere();
  if (!place) {
    return {true};
  }
  if (!uses.empty()) {
    return {true, doubt};
  }
  if (file.kind == FileKind::header || file.is_included) {
    return {false};
  }
  return {true, fmt::format("it is not known which files {} is for", place->text())};
}

/// Whether it makes a compiler take a file of this kind for another language.
bool changes_language(const Flag& flag, FileKind kind) {
  if (flag.role == Role::language) {
    return flag.value != (kind == FileKind::c ? "c" : "c++") && flag.value != "c" &&
           flag.value != "none";
  }
  return flag.role == Role::offload ||
         (flag.role == Role::input && tool_named(flag.value) == Tool::other_gpu_compiler);
}

bool compiles_c_as_cxx(const Step& step) {
  const auto is_c_source = [](const Flag& flag) {
    return flag.role == Role::input && flag.value.ends_with(".c");
  };
  return step.tool() == Tool::cxx && step.find(is_c_source) != nullptr;
}

std::optional<Place> find_other_language(const Project& project, FileKind kind) {
  if (const Flag* const flag =
          project.find_flag([&](const Flag& one) { return changes_language(one, kind); })) {
    return flag->place;
  }
  for (const SharedStep& step : project.build().steps) {
    if (step->tool() == Tool::other_gpu_compiler ||
        (kind == FileKind::c && compiles_c_as_cxx(*step))) {
      return step->place;
    }
  }
  for (const BuildVariable& variable : project.build().variables) {
    if (kind == FileKind::c && variable.name == "CC" && contains(variable.value, "++")) {
      return variable.place;
    }
  }
  return std::nullopt;
}

void visit_included(const SourceFile& source, std::unordered_set<const SourceFile*>& seen,
                    const std::function<void(const SourceFile&, const SourceFile&)>& visit) {
  std::vector<const SourceFile*> pending = {&source};
  while (!pending.empty()) {
    const SourceFile& file = *pending.back();
    pending.pop_back();
    visit(source, file);
    for (std::size_t i = 0; i < file.included.size(); ++i) {
      const Condition when = file.outline.includes[i].condition;
      const bool holds = source.kind == FileKind::c ? when.holds_in_c() : when.holds_in_cxx();
      if (file.included[i] != nullptr && holds && seen.insert(file.included[i]).second) {
        pending.push_back(file.included[i]);
      }
    }
  }
}

/// Whether CMake compiles other files in the source's folder, and nothing compiles this one.
bool is_left_out_by_cmake(const Project& project, const SourceFile& source) {
  if (!project.uses_of(source).empty()) {
    return false;
  }
  const std::string folder = source.path.substr(0, source.path.rfind('/') + 1);
  return std::ranges::any_of(project.files_in(folder), [&](const SourceFile* other) {
    const std::vector<Use>& uses = project.uses_of(*other);
    return !uses.empty() && uses[0].target->project != nullptr && other->kind == source.kind &&
           other->folder() == source.folder();
  });
}

}  // namespace

const Build& Project::build() const {
  if (!build_) {
    if (build_files_ == BuildFiles::all) {
      build_ = read_build(*this);
    } else {
      read_cmake_projects(*this, build_.emplace());
    }
    for (const BuildTarget& target : build_->targets) {
      for (const BuildSource& source : target.sources) {
        uses_[source.file].push_back({&target, &source});
      }
    }
  }
  return *build_;
}

const std::vector<Use>& Project::uses_of(const SourceFile& file) const {
  static const std::vector<Use> none;
  const auto found = build().targets.empty() ? uses_.end() : uses_.find(&file);
  return found != uses_.end() ? found->second : none;
}

const Flag* Project::find_flag(const FlagTest& test) const {
  for (const SharedStep& step : build().steps) {
    if (const Flag* const flag = step->find(test)) {
      return flag;
    }
  }
  const auto stray = std::ranges::find_if(build().stray_flags, std::cref(test));
  return stray != build().stray_flags.end() ? &*stray : nullptr;
}

std::vector<const Flag*> Project::flags_with(Role role) const {
  std::vector<const Flag*> found;
  const auto add_from = [&](const std::vector<Flag>& flags) {
    for (const Flag& flag : flags) {
      if (flag.role == role) {
        found.push_back(&flag);
      }
    }
  };
  for (const SharedStep& step : build().steps) {
    add_from(step->flags);
  }
  add_from(build().stray_flags);
  return found;
}

const std::optional<Place>& Project::sign_of_other_language(FileKind kind) const {
  if (!signs_of_other_language_.contains(kind)) {
    signs_of_other_language_[kind] = find_other_language(*this, kind);
  }
  return signs_of_other_language_.at(kind);
}

Verdict Project::is_host_source(const SourceFile& file) const {
  if ((file.kind != FileKind::c && file.kind != FileKind::cxx) || file.is_included) {
    return {false};
  }
  const auto has_other_language = [&](const BuildSource& source) {
    const auto changes = [&](const Flag& flag) { return changes_language(flag, file.kind); };
    return source.language != (file.kind == FileKind::c ? Language::c : Language::cxx) ||
           source.compile->tool() == Tool::other_gpu_compiler ||
           source.compile->find(changes) != nullptr;
  };
  return is_compiled_without(file, uses_of(file), has_other_language,
                             [&] { return sign_of_other_language(file.kind); });
}

const std::vector<LibraryCall>& Project::library_calls(const SourceFile& file) const {
  const auto [entry, is_new] = library_calls_.try_emplace(&file);
  std::vector<LibraryCall>& calls = entry->second;
  if (!is_new) {
    return calls;
  }
  for (const Function& function : file.outline.functions) {
    if (function.is_device || function.is_template) {
      continue;
    }
    for (const Mention& call : function.calls) {
      const Library* const library = library_with_function(call.text);
      if (library != nullptr && call.condition.holds_in_cuda() && !declares(call.text) &&
          std::ranges::find(calls, library, &LibraryCall::library) == calls.end()) {
        calls.push_back({call.text, library});
      }
    }
  }
  return calls;
}

const Units& Project::units() const {
  if (units_ == nullptr) {
    units_ = std::make_shared<const Units>(*this);
  }
  return *units_;
}

bool Project::has_code() const {
  return std::ranges::any_of(files(), [](const SourceFile& file) { return !file.is_build_file(); });
}

bool Project::uses_cuda() const {
  return std::ranges::any_of(files(), [](const SourceFile& file) {
    return file.kind == FileKind::cuda ||
           (file.is_code() && matches(file.text(), R"(\bcuda[A-Z_]|<<<|__global__)"));
  });
}

Verdict step_lacks(const Step& step, const FlagTest& test) {
  return step.find(test) == nullptr ? Verdict{true, step.doubt} : Verdict{false};
}

Doubt doubt_or_condition(const Step& step) {
  if (step.doubt.empty() && !step.is_certain) {
    return step.place.text() + " runs only under a condition";
  }
  return step.doubt;
}

Verdict RareFlag::is_absent_for(const SourceFile& file) const {
  const auto has_it = [&](const BuildSource& source) {
    return source.compile->find(test_) != nullptr;
  };
  return is_compiled_without(file, project_.uses_of(file), has_it, [&]() -> std::optional<Place> {
    if (!anywhere_) {
      anywhere_ = project_.find_flag(test_);
    }
    return *anywhere_ != nullptr ? std::optional((*anywhere_)->place) : std::nullopt;
  });
}

void for_each_host_file(const Project& project, FileKind kind, Findings& findings,
                        const std::function<void(const SourceFile&, const SourceFile&)>& visit) {
  std::vector<std::pair<const SourceFile*, Doubt>> sources;
  for (const SourceFile& source : project.files()) {
    if (const Verdict is_host = source.kind == kind ? project.is_host_source(source) : Verdict()) {
      sources.emplace_back(&source, is_host.doubt);
    }
  }
  // A header is visited once, so the sources that are sure to be compiled come first.
  std::ranges::stable_sort(sources, {}, [&](const auto& source) {
    return std::pair(!source.second.empty(), project.uses_of(*source.first).empty());
  });
  std::unordered_set<const SourceFile*> seen;
  for (const auto& [source, doubt] : sources) {
    const std::size_t before = findings.size();
    visit_included(*source, seen, visit);
    for (std::size_t i = before; i < findings.size(); ++i) {
      findings[i].is_error = findings[i].is_error && !is_left_out_by_cmake(project, *source);
      if (!doubt.empty()) {
        findings[i].doubt = doubt;
      }
    }
  }
}

}  // namespace cuweld
