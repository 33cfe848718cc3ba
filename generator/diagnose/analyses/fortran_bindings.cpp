#include "diagnose/analyses/fortran_bindings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace cuweld {
namespace {

using Homes = std::vector<const SourceFile*>;
using ModuleHomes = std::map<std::string, Homes>;

/// A tree of several programs often has a copy of one file for each. The copy that counts is the
/// one beside its user. Null if that leaves several, or none.
const SourceFile* only_home(Homes homes, const SourceFile& user) {
  if (homes.size() > 1) {
    std::erase_if(homes, [&](const SourceFile* home) { return home->folder() != user.folder(); });
  }
  return homes.size() == 1 ? homes[0] : nullptr;
}

ModuleHomes module_homes_in(const Project& project) {
  ModuleHomes homes;
  for (const SourceFile& file : project.files()) {
    for (const std::string& module : file.fortran.modules) {
      add_once(homes[module], &file);
    }
  }
  return homes;
}

Homes homes_of_module(const ModuleHomes& all, const std::string& module) {
  const auto found = all.find(module);
  return found != all.end() ? found->second : Homes();
}

/// The module that a message misses, be it while compiling or while linking. Empty if there is
/// none.
std::string missed_module(const Message& message) {
  if (message.kind == Message::Kind::undefined_symbol) {
    return search(message.symbol, R"(^__(\w+)_MOD_)")[1];
  }
  return search(message.text, R"(Can(?:not|'t) open module file '(\w+)\.mod')")[1];
}

/// The files that define the procedure that a call with no interface asks for.
Homes homes_of_plain_symbol(const Project& project, const std::string& symbol) {
  const auto defines_it = [&](const FortranProcedure& procedure) {
    return !procedure.is_declaration && !procedure.is_contained && procedure.name + "_" == symbol;
  };
  Homes homes;
  for (const SourceFile& file : project.files()) {
    if (std::ranges::any_of(file.fortran.procedures, defines_it)) {
      homes.push_back(&file);
    }
  }
  return homes;
}

/// A Fortran file with all that it needs.
class BindingFiles {
 public:
  BindingFiles(const Project& project, const ModuleHomes& homes, const SourceFile& file)
      : project_(project), homes_(homes) {
    add(file);
  }

  [[nodiscard]] bool calls_cuda() const { return calls_library_ || !kernel_files_.empty(); }

  /// What to add to a build that is written by hand.
  [[nodiscard]] std::string steps() const {
    std::string text = fmt::format("compile {} before the other Fortran files",
                                   fmt::join(fortran_files_, ", then "));
    if (!kernel_files_.empty()) {
      text += fmt::format(", compile {} with nvcc", fmt::join(kernel_files_, " and "));
    }
    return fmt::format("{}, and link those objects with -L{}/lib64 -lcudart -lstdc++", text,
                       usual_toolkit);
  }

 private:
  void add(const SourceFile& file) {
    if (!seen_.insert(&file).second) {
      return;
    }
    for (const std::string& module : file.fortran.used_modules) {
      if (const SourceFile* const home = only_home(homes_of_module(homes_, module), file)) {
        add(*home);
      }
    }
    fortran_files_.push_back(file.path);
    for (const FortranProcedure& procedure : file.fortran.procedures) {
      if (procedure.is_declaration) {
        add_callee(procedure.c_name.value_or(procedure.name + "_"), file);
      }
    }
    for (const FortranName& call : file.fortran.calls) {
      add_callee(call.name + "_", file);
    }
  }

  void add_callee(const std::string& name, const SourceFile& caller) {
    calls_library_ = calls_library_ || library_with_function(name) != nullptr;
    Homes homes;
    for (const auto& [home, function] : project_.functions(name)) {
      if (function->has_body && home->kind == FileKind::cuda) {
        add_once(homes, home);
      }
    }
    if (const SourceFile* const home = only_home(homes, caller)) {
      kernel_files_.insert(home->path);
    }
  }

  const Project& project_;
  const ModuleHomes& homes_;
  std::set<const SourceFile*> seen_;
  /// Each comes after the files whose modules it uses.
  std::vector<std::string> fortran_files_;
  std::set<std::string> kernel_files_;
  bool calls_library_ = false;
};

bool is_built_by_cmake(const Project& project, const SourceFile& file) {
  return std::ranges::any_of(project.uses_of(file), [](const Use& use) {
    return use.source->compile->system == BuildSystem::cmake;
  });
}

}  // namespace

std::optional<Finding> explain_unbuilt_binding(const Evidence& evidence) {
  const Project& project = evidence.project;
  const Message& message = evidence.message;
  const bool is_from_linker = message.kind == Message::Kind::undefined_symbol;
  const std::string module = missed_module(message);
  if (module.empty() && !is_from_linker) {
    return std::nullopt;
  }
  const ModuleHomes homes = module_homes_in(project);
  const Homes candidates = module.empty() ? homes_of_plain_symbol(project, message.symbol)
                                          : homes_of_module(homes, module);
  // Where there are several copies, the log does not say which was meant.
  if (candidates.size() != 1) {
    return std::nullopt;
  }
  const SourceFile* const file = candidates[0];
  const BindingFiles needed(project, homes, *file);
  if (!needed.calls_cuda()) {
    return std::nullopt;
  }
  Finding finding = about(file->path, is_from_linker ? evidence.link_place() : evidence.place());
  if (evidence.search_log(R"(CMakeFiles[/\\])")) {
    finding.fix =
        fmt::format("add {} to the target's sources, or link the library that has it", file->path);
  } else if (is_built_by_cmake(project, *file)) {
    finding.fix = "build with CMake, as cuweld run does; or " + needed.steps();
  } else {
    finding.fix = needed.steps();
  }
  return finding;
}

}  // namespace cuweld
