#include "adopt/port_flags.hpp"

#include <fmt/format.h>

#include "cuda/libraries.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Kind = Setting::Kind;
using Recipient = Flag::Recipient;
using Toolchain = When::Toolchain;

bool is_for_apples_compiler(const Flag& flag) {
  return matches(flag.text,
                 R"(^-(stdlib=lib|mmacosx-version-min=|Xarch_|arch$|arch[ =]?(x86_64|i386)$))") ||
         (flag.recipient == Recipient::host_compiler && is_any_of(flag.text, {"x86_64", "i386"}));
}

/// With these, g77 runs every DO loop at least once, as Fortran 66 did.
bool asks_for_one_trip(const Flag& flag) { return is_any_of(flag.text, {"-fonetrip", "-ff66"}); }

/// gfortran, which takes g77's place, stops at these.
bool is_only_for_g77(const Flag& flag) {
  static const Pattern names(R"((?x) ^ (?:
      -Wglobals
    | -f (?:no-)? (?:
          ugly (?:-\w+)? | vxt | f77 | f90 | globals | silent | zeros
        | typeless-boz | emulate-complex | fortran-bounds-check
        | (?:intrin-|match-|source-|symbol-)? case- [\w-]+
        | \w+ -intrinsics- (?:delete|disable|enable|hide) )
  ) $)");
  return asks_for_one_trip(flag) || static_cast<bool>(names.find(flag.text));
}

/// Whether it stays as a compile option. The presets and the modules choose most of the others.
bool stays_an_option(const Flag& flag) {
  if (is_for_apples_compiler(flag) || is_only_for_g77(flag)) {
    return false;
  }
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
  const std::string for_host = language == Language::cuda ? "-Xcompiler=" + flag.text : flag.text;
  if (flag.role == Role::instruction_set) {
    return Setting{Kind::option, for_host, {Toolchain::not_msvc}};
  }
  if (!flag.text.starts_with('/')) {
    const bool is_nvccs = language == Language::cuda && flag.recipient == Recipient::tool;
    return is_nvccs ? std::optional(Setting{Kind::option, flag.text}) : std::nullopt;
  }
  if (matches(flag.text, "^/[A-Za-z][^/]*$")) {
    return Setting{Kind::option, for_host, {Toolchain::msvc}};
  }
  return std::nullopt;
}

std::optional<Setting> option_for(const Step& step, const Flag& flag, Language language) {
  if (flag.role == Role::forced_include) {
    return Setting{Kind::forced_include, flag.value};
  }
  if (flag.role == Role::undefine) {
    return Setting{Kind::option, "-U" + flag.value};
  }
  if (step.system == BuildSystem::msbuild) {
    return option_from_visual_studio(flag, language);
  }
  if (is_only_for_intel(step, flag)) {
    // These compilers want an option and its value as two words.
    const std::string text =
        flag.word_count == 2 ? "SHELL:" + replace_all(flag.text, "=", " ") : flag.text;
    const bool is_fortran = step.tool() == Tool::fortran;
    return Setting{Kind::option, text, {is_fortran ? Toolchain::intel_fortran : Toolchain::intel}};
  }
  if (step.tool() != Tool::nvcc) {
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

bool is_search_folder_flag(const Flag& flag) {
  return flag.role == Role::include_folder || flag.role == Role::system_include_folder;
}

std::optional<Setting> setting_for(const Step& step, const Flag& flag, Language language) {
  if (stays_an_option(flag)) {
    return option_for(step, flag, language);
  }
  if (flag.role == Role::threads) {
    const std::string text = language == Language::cuda ? "-Xcompiler=-pthread" : "-pthread";
    return Setting{Kind::option, text, {Toolchain::not_msvc}};
  }
  if (flag.role == Role::define) {
    const bool is_for_windows = step.system == BuildSystem::msbuild && is_windows_macro(flag.value);
    return Setting{
        Kind::define, flag.value, {is_for_windows ? Toolchain::windows : Toolchain::any}};
  }
  if (is_search_folder_flag(flag) && !is_in_toolkit(flag.value)) {
    return Setting{Kind::include, flag.value};
  }
  return std::nullopt;
}

/// The last word on a macro holds, and CMake would change their order.
void forget_overridden(const Flag& flag, Settings& settings) {
  if (flag.role != Role::define && flag.role != Role::undefine) {
    return;
  }
  const auto name_in_define = [](const std::string& define) {
    return define.substr(0, define.find_first_of("=("));
  };
  const std::string macro = name_in_define(flag.value);
  std::erase_if(settings, [&](const Setting& one) {
    return one.kind == Kind::define ? name_in_define(one.value) == macro
                                    : one.value == "-U" + macro;
  });
}

/// Only MSVC knows c++latest. nvcc knows no draft's name, such as c++0x, and nothing after C++20.
std::string portable_name_of(const Standard& standard, Language language) {
  if (language != Language::cuda && !standard.name.ends_with("latest")) {
    return std::string(standard.name);
  }
  if (standard.year() > 2020) {
    return "c++20";
  }
  return standard.cmake_name == "98" ? "c++03" : fmt::format("c++{}", standard.cmake_name);
}

/// Empty if the flag names none for this language.
std::string standard_from(const Step& step, const Flag& flag, Language language) {
  const std::optional<Standard> standard = standard_named(flag.value);
  if (flag.role != Role::standard || !standard || standard->is_cxx() == (language == Language::c)) {
    return {};
  }
  // MSVC's switch takes no extension away, and the strict modes of other compilers do.
  const bool has_extensions = flag.value.starts_with("gnu") || step.system == BuildSystem::msbuild;
  const std::string name = portable_name_of(*standard, language);
  return has_extensions ? "gnu" + name.substr(1) : name;
}

/// Why a flag of this role is dropped, where the user should be told.
std::string_view reason_for_dropping(const Flag& flag) {
  constexpr std::string_view too_narrow =
      ", since it ties the build to one compiler's version or to 32 bits";
  if (is_for_apples_compiler(flag)) {
    return ": GCC does not have it";
  }
  if (asks_for_one_trip(flag)) {
    return ": gfortran does not have it, so a DO loop with an empty range no longer runs once";
  }
  if (is_only_for_g77(flag)) {
    return ": it is g77's, and gfortran does not have it";
  }
  switch (flag.role) {
    case Role::host_compiler:
      return ": the modules choose the host compiler, or CUDAHOSTCXX does";
    case Role::device_emulation:
      return ": the emu preset takes its place";
    case Role::removed:
      return ": nvcc no longer has it";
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

When when_for(const Flag& flag, When when) {
  const bool is_on_drive = flag.role != Role::define && matches(flag.value, "^[A-Za-z]:[/\\\\]");
  if ((flag.is_for_windows || is_on_drive) && when.toolchain == Toolchain::any) {
    when.toolchain = Toolchain::windows;
  }
  if (!flag.configuration.empty()) {
    when.configuration =
        flag.configuration == "Debug" ? When::Configuration::debug : When::Configuration::optimised;
  }
  return when;
}

PortedSource port_source(const BuildSource& old) {
  const Step& step = *old.compile;
  PortedSource source{.path = old.path, .language = old.language};
  source.has_openmp = step.has(Role::openmp);
  source.went_through_nvcc = step.tool() == Tool::nvcc && old.language != Language::cuda;
  // The folders of -isystem are searched after all those of -I, wherever they stand.
  std::vector<Flag> flags = step.flags;
  std::stable_partition(flags.begin(), flags.end(),
                        [](const Flag& flag) { return flag.role != Role::system_include_folder; });
  for (const Flag& flag : flags) {
    if (std::string standard = standard_from(step, flag, old.language); !standard.empty()) {
      source.standard = std::move(standard);
    }
    std::optional<Setting> setting = setting_for(step, flag, old.language);
    if (!setting) {
      continue;
    }
    setting->when = when_for(flag, setting->when);
    if (step.system != BuildSystem::msbuild) {
      forget_overridden(flag, source.settings);
    }
    add_once(source.settings, std::move(*setting));
  }
  return source;
}

void add_needs(const Step& step, PortedTarget& target) {
  if (step.program.family == Program::Family::mpi) {
    target.packages.insert(&host_library("MPI"));
  }
  if (step.has(Role::openmp)) {
    target.packages.insert(&host_library("OpenMP"));
  }
  if (step.has(Role::threads)) {
    target.packages.insert(&host_library("Threads"));
  }
  if (step.find(makes_separable_code) != nullptr) {
    target.is_separable = true;
  }
  if (step.has(Role::static_msvc_runtime)) {
    target.has_static_msvc_runtime = true;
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
