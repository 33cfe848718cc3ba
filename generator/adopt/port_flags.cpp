#include "adopt/port_flags.hpp"

#include <fmt/format.h>

#include "cuda/libraries.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Kind = Setting::Kind;
using Recipient = Flag::Recipient;

const std::string only_on_windows = "$<PLATFORM_ID:Windows>";
const std::string with_msvc = "$<CXX_COMPILER_ID:MSVC>";

/// Whether it stays as a compile option. The presets and the modules choose most of the others.
bool stays_an_option(const Flag& flag) {
  switch (flag.role) {
    case Role::optimisation:
      return !is_number(flag.value) && flag.text != "-O";
    case Role::standard:
      return !standard_named(flag.value);
    case Role::unknown:
    case Role::undefine:
    case Role::forced_include:
    case Role::extended_lambda:
    case Role::fortran_symbols:
    case Role::fortran_kinds:
    case Role::cuda_fortran:
    case Role::instrumentation:
    case Role::for_both_compilers:
    case Role::instruction_set:
    case Role::default_stream:
    case Role::gpu_tuning:
    case Role::host_tuning:
      return flag.recipient != Recipient::linker;
    default:
      return false;
  }
}

bool is_only_for_intel(const Step& step, const Flag& flag) {
  const bool is_known_to_all =
      flag.role == Role::undefine || flag.role == Role::forced_include || flag.text == "-Wall";
  return step.program.family == Program::Family::classic_intel && stays_an_option(flag) &&
         !is_known_to_all;
}

bool is_windows_macro(std::string_view define) {
  static const Pattern names(R"((?x) ^ (?:
      _?WIN(?:32|64|DOWS|DLL)\w* | WINVER | NOMINMAX
    | _CONSOLE | _LIB | _USRDLL | _DEBUG
    | _MBCS | _?UNICODE
    | _(?:CRT|SCL|AFX|ATL)\w*
  ) \b)");
  return static_cast<bool>(names.find(define));
}

std::optional<Setting> option_from_visual_studio(const Flag& flag, Language language) {
  if (flag.role == Role::forced_include) {
    return Setting{Kind::option, "-include " + flag.value, "$<NOT:" + with_msvc + ">"};
  }
  const bool is_for_cl = flag.text.starts_with('/');
  if (is_for_cl && language != Language::cuda && matches(flag.text, "^/[A-Za-z][^/]*$")) {
    return Setting{Kind::option, flag.text, with_msvc};
  }
  if (!is_for_cl && language == Language::cuda) {
    return Setting{Kind::option, flag.text};
  }
  return std::nullopt;
}

std::optional<Setting> option_for(const Step& step, const Flag& flag, Language language) {
  if (step.system == BuildSystem::msbuild) {
    return option_from_visual_studio(flag, language);
  }
  if (flag.role == Role::forced_include) {
    return Setting{Kind::option, "-include " + flag.value};
  }
  if (is_only_for_intel(step, flag)) {
    // These compilers want an option and its value as two words.
    const std::string text =
        flag.word_count == 2 ? "SHELL:" + replace_all(flag.text, "=", " ") : flag.text;
    return Setting{Kind::option, text,
                   fmt::format("$<{}_COMPILER_ID:Intel,IntelLLVM>",
                               step.tool() == Tool::fortran ? "Fortran" : "CXX")};
  }
  if (step.tool() != Tool::nvcc || flag.role == Role::undefine) {
    return Setting{Kind::option, flag.text};
  }
  const bool is_for_host = flag.recipient == Recipient::host_compiler || flag.is_host_only();
  if (language == Language::cuda) {
    return Setting{Kind::option, is_for_host ? "-Xcompiler=" + flag.text : flag.text};
  }
  // nvcc hands other languages to the host compiler, and keeps its own options to itself.
  if (is_for_host || flag.text == "-w") {
    return Setting{Kind::option, flag.text};
  }
  return std::nullopt;
}

std::optional<Setting> setting_for(const Step& step, const Flag& flag, Language language) {
  if (stays_an_option(flag)) {
    return option_for(step, flag, language);
  }
  if (flag.role == Role::define) {
    const bool is_for_windows = step.system == BuildSystem::msbuild && is_windows_macro(flag.value);
    return Setting{Kind::define, flag.value, is_for_windows ? only_on_windows : ""};
  }
  const bool is_folder =
      flag.role == Role::include_folder || flag.role == Role::system_include_folder;
  if (is_folder && !is_in_toolkit(flag.value)) {
    return Setting{Kind::include, flag.value,
                   matches(flag.value, "^[A-Za-z]:") ? only_on_windows : ""};
  }
  const std::optional<Standard> standard = standard_named(flag.value);
  if (flag.role == Role::standard && standard && standard->is_cxx() == (language != Language::c)) {
    return Setting{Kind::standard, std::string(standard->cmake_name)};
  }
  return std::nullopt;
}

/// The last word on a macro or on the standard holds, and CMake would change their order.
void forget_overridden(const Flag& flag, std::vector<Setting>& settings) {
  const std::string macro = flag.value.substr(0, flag.value.find('='));
  std::erase_if(settings, [&](const Setting& one) {
    if (flag.role == Role::standard) {
      return one.kind == Kind::standard;
    }
    if (flag.role != Role::define && flag.role != Role::undefine) {
      return false;
    }
    return one.kind == Kind::define ? one.value.substr(0, one.value.find('=')) == macro
                                    : one.value == "-U" + macro;
  });
}

std::string condition_for(const Setting& setting, const std::string& configuration) {
  const std::string test = configuration == "Debug" ? "$<CONFIG:Debug>" : "$<NOT:$<CONFIG:Debug>>";
  return setting.condition.empty() ? test : fmt::format("$<AND:{},{}>", setting.condition, test);
}

/// For a file on the link line that the build does not make.
void add_library_file(const std::string& path, PortedTarget& target) {
  const std::string_view name = link_name_of_file(path);
  if (!name.empty() && is_in_toolkit(path)) {
    add_library(target, std::string(name));
  } else if (matches(path, R"(\.(a|o|so[.\d]*)$)")) {
    add_once(target.libraries, path.starts_with('/') ? path : "./" + path);
  }
}

void add_linked_input(const Step& link, const Flag& flag, PortedTarget& target) {
  if (flag.is_made_here) {
    return;
  }
  if (flag.role == Role::input) {
    add_library_file(flag.value, target);
    return;
  }
  const std::size_t before = target.libraries.size();
  add_library(target, flag.value);
  // A library that is neither CUDA's nor a package's may well not exist outside Windows.
  if (link.system == BuildSystem::msbuild && target.libraries.size() > before) {
    add_once(target.windows_libraries, target.libraries.back());
    target.libraries.pop_back();
  }
}

void add_link_option(const Flag& flag, PortedTarget& target) {
  const bool is_for_linker = flag.recipient == Recipient::linker;
  if (flag.role == Role::linker_script) {
    add_once(target.link_options,
             fmt::format("LINKER:{}=./{}", flag.option->long_name, flag.value));
  } else if (is_for_linker && (flag.role == Role::unknown || flag.role == Role::allow_duplicates)) {
    add_once(target.link_options, "LINKER:" + flag.text);
  } else if (flag.role == Role::link_mode || flag.role == Role::instrumentation) {
    add_once(target.link_options, flag.text);
  } else if (flag.role == Role::library_folder && !is_in_toolkit(flag.value)) {
    add_once(target.library_folders, flag.value);
  } else if (flag.role == Role::group_begin) {
    target.rescans_libraries = true;
  }
}

/// Why a flag of this role is dropped, where the user should be told.
std::string_view reason_for_dropping(const Flag& flag) {
  constexpr std::string_view too_narrow =
      ", since it ties the build to one compiler's version or to 32 bits";
  switch (flag.role) {
    case Role::host_compiler:
      return ": the modules choose the host compiler, or CUDAHOSTCXX does";
    case Role::device_emulation:
      return ": the emu preset takes its place";
    case Role::apple_framework:
      return ": it is for macOS, which has no CUDA";
    case Role::link_switch:
      return "; to link a library statically, name its .a file in CMakeLists.txt";
    case Role::warnings_as_errors:
    case Role::link_time_optimisation:
      return too_narrow;
    case Role::word_size:
      return flag.value == "32" ? too_narrow : "";
    default:
      return {};
  }
}

}  // namespace

void add_library(PortedTarget& target, const std::string& name) {
  static const std::map<std::string, std::string> packages = {
      {"pthread", "Threads"}, {"gomp", "OpenMP"}, {"omp", "OpenMP"},  {"iomp5", "OpenMP"},
      {"mpi", "MPI"},         {"mpich", "MPI"},   {"mpi_cxx", "MPI"}, {"mpicxx", "MPI"},
      {"mpi_mpifh", "MPI"},   {"mpifort", "MPI"}, {"msmpi", "MPI"}};
  const Library* const library = library_linked_as(name);
  const bool is_linked_anyway = is_any_of(name, {"stdc++", "gfortran", "g2c"}) ||
                                (library != nullptr && library->source == Library::Source::runtime);
  if (is_linked_anyway) {
    return;
  }
  if (packages.contains(name)) {
    target.packages.insert(packages.at(name));
  } else if (!cmake_target_for(name).empty()) {
    add_once(target.cuda_libraries, cmake_target_for(name));
  } else {
    add_once(target.libraries, name);
  }
}

std::vector<Setting> compile_settings(const Step& step, Language language) {
  std::vector<Setting> settings;
  for (const Flag& flag : step.flags) {
    std::optional<Setting> setting = setting_for(step, flag, language);
    if (!setting) {
      continue;
    }
    if (!flag.configuration.empty()) {
      setting->condition = condition_for(*setting, flag.configuration);
    } else if (step.system != BuildSystem::msbuild) {
      forget_overridden(flag, settings);
    }
    add_once(settings, std::move(*setting));
  }
  return settings;
}

void add_needs(const Step& step, PortedTarget& target) {
  if (step.program.family == Program::Family::mpi) {
    target.packages.insert("MPI");
  }
  if (step.has(Role::openmp)) {
    target.packages.insert("OpenMP");
  }
  if (step.has(Role::threads)) {
    target.packages.insert("Threads");
  }
  if (step.find(makes_separable_code) != nullptr) {
    target.is_separable = true;
  }
  if (step.has(Role::static_msvc_runtime)) {
    target.has_static_msvc_runtime = true;
  }
}

void add_link_settings(const Step& link, PortedTarget& target) {
  bool takes_whole_archives = false;
  for (const Flag& flag : link.flags) {
    if (flag.role == Role::whole_archives_begin || flag.role == Role::whole_archives_end) {
      takes_whole_archives = flag.role == Role::whole_archives_begin;
    } else if (flag.role == Role::library || flag.role == Role::input) {
      add_linked_input(link, flag, target);
    } else {
      add_link_option(flag, target);
    }
    if (takes_whole_archives && !flag.library_name().empty()) {
      target.whole_archives.insert(fmt::format("lib{}", flag.library_name()));
    }
  }
  // The folders were for libraries that are now targets, or that need no folder.
  if (target.windows_libraries.empty() && std::ranges::all_of(target.libraries, is_part_of_libc)) {
    target.library_folders.clear();
  }
}

void note_changed_flags(const Step& step, std::vector<std::string>& notes) {
  for (const Flag& flag : step.flags) {
    if (const std::string_view reason = reason_for_dropping(flag); !reason.empty()) {
      add_once(notes, fmt::format("{} was dropped{}", flag.text, reason));
    } else if (is_only_for_intel(step, flag)) {
      add_once(notes, flag.text + " is passed only to Intel's compilers");
    }
  }
}

}  // namespace cuweld
