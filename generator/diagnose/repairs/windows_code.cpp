#include "diagnose/repairs/windows_code.hpp"

#include <algorithm>
#include <map>

#include "diagnose/analysis.hpp"
#include "diagnose/compat_header.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "diagnose/reading/tree_map.hpp"
#include "diagnose/repairs/editor_macros.hpp"
#include "diagnose/repairs/opengl_loaders.hpp"
#include "diagnose/repairs/ported_headers.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

/// Signs of code that needs Windows itself: its windows, threads, files and console.
constexpr std::string_view win32_names =
    "^(?:H(?:WND|DC|GLRC|INSTANCE|MODULE|BITMAP|BRUSH|RESULT|KEY|MENU)|[WL]PARAM|LRESULT|"
    "WNDCLASS\\w*|CRITICAL_SECTION|WIN32_FIND_DATA\\w*|MEMORYSTATUS\\w*|OPENFILENAME\\w*|COLORREF|"
    "w?WinMain|wgl[A-Z]\\w+|WSA[A-Z]\\w+|(?:Read|Write|Fill)Console\\w*|CloseHandle|"
    "Create(?:Thread|Window|File|Mutex|Event|Directory|Process|Semaphore)(?:Ex)?[AW]?|"
    "(?:MessageBox|LoadLibrary|GetModuleFileName|ShellExecute|PlaySound)[AW]?|"
    "[GS]etCurrentDirectory[AW]?|WaitFor(?:SingleObject|MultipleObjects)|[GS]etConsole[A-Z]\\w+|"
    "GetSystemMetrics|MB_[A-Z]+|\\w*FileTime\\w*|"
    "Get(?:Async)?KeyState|[GS]etCursorPos|GetCurrent(?:Thread|Process)(?:Id)?|Interlocked\\w+|"
    "_beginthread(?:ex)?|_findfirst\\w*)$";

/// What programs take from windows.h even if they get it only by way of another header.
constexpr std::string_view common_windows_names =
    "BYTE WORD UINT BOOL TRUE FALSE min max _rotl _rotr";

/// Of the names that have stand-ins, these are in no library on Linux.
constexpr std::string_view unmistakable_windows_names =
    "^(?:[A-Z][a-z]+[A-Z]\\w+|Sleep|timeGetTime|U?LARGE_INTEGER|U?LONGLONG|DWORD|SYSTEMTIME|"
    "MAX_PATH|_getche?|_kbhit|_ASSERTE?|_Crt[A-Z]\\w+)$";

/// The part of the header of stand-ins that has this name, if its file begins like this.
const CompatPart* stand_in_for(const NameUse& use, std::string_view prefix) {
  const bool is_only_function =
      is_any_of(use.name, {"min", "max", "mkdir", "gets", "strrev", "__min", "__max"});
  if (!use.scope.empty() || (is_only_function && use.form != NameUse::Form::call)) {
    return nullptr;
  }
  const CompatPart* part = compat_part_named(use.name);
  if (part == nullptr) {
    part = compat_part_named("windows_" + std::string(use.name));
  }
  return part != nullptr && part->file.starts_with(prefix) ? part : nullptr;
}

const CompatPart* from_windows_headers(const NameUse& use) { return stand_in_for(use, "windows_"); }

const CompatPart* from_microsofts_library(const NameUse& use) {
  return stand_in_for(use, "microsoft_");
}

/// With either macro, a project turns on the calls of fopen_s and its kin in stb's headers.
bool is_turned_on_in_stb(const Unit& unit, const UnitUse& where) {
  const auto turns_it_on = [&](std::string_view macro) {
    return unit.declares(macro) && contains(where.file->text(), macro);
  };
  return where.use->name.ends_with("_s") &&
         (turns_it_on("STBI_MSC_SECURE_CRT") || turns_it_on("__STDC_LIB_EXT1__"));
}

class WindowsCodeChecker {
 public:
  explicit WindowsCodeChecker(const Units& units) : units_(units) {}

  void check(const SourceFile& source) {
    const Unit unit = units_.unit_of(source, [&](const SourceFile& file) {
      const bool is_port = is_port_to_windows(units_, file);
      if (is_port) {
        ports_[file.path] = &file;
      }
      return is_port;
    });
    std::vector<OutsideInclude> includes;
    std::ranges::copy_if(
        unit.outside, std::back_inserter(includes),
        [&](const OutsideInclude& one) { return one.is_certain && is_for_windows(one); });
    if (!includes.empty()) {
      check_includes(unit, includes);
      check_names_above_includes(unit);
    }
    if (units_.may_have_forced_include(source)) {
      return;
    }
    for (UnitUse where : library_names_.uses_in(unit)) {
      where.is_certain = where.is_certain || is_turned_on_in_stb(unit, where);
      // The toolkit's headers define __cdecl, and only C++14 took gets away.
      const bool is_defined =
          (unit.is_cuda && where.use->name == "__cdecl") ||
          (where.use->name == "gets" && (unit.is_c() || !units_.code().is_cxx17()));
      if (!is_defined) {
        add_name(unit, where, *from_microsofts_library(*where.use));
      }
    }
    if (includes.empty()) {
      check_names_of_windows_h(unit);
    }
  }

  void report(Findings& findings) const {
    for (const auto& [path, port] : ports_) {
      findings.push_back(about_port(*port));
    }
    for (const auto& [place, need] : includes_) {
      findings.push_back(about_include(need));
    }
    for (const auto& [path, need] : names_) {
      if (need.first_certain_use != 0) {
        findings.push_back(about_names(need));
      }
    }
  }

 private:
  /// What the sources that include one of Windows' headers take from such headers.
  struct IncludeNeed {
    const SourceFile* file = nullptr;
    const Include* include = nullptr;
    std::set<std::string> stand_ins = {};
    std::set<std::string_view> irreplaceable = {};
  };

  /// The names in one file that Linux does not have.
  struct NamesNeed {
    const SourceFile* file = nullptr;
    std::set<std::string_view> names = {};
    std::vector<CompatUse> uses = {};
    unsigned first_certain_use = 0;
  };

  [[nodiscard]] bool is_for_windows(const OutsideInclude& one) const {
    if (!units_.finder().is_from_visual_studio()) {
      // A project's own io.h may be one that is generated.
      const bool may_be_own = !one.include->is_angled &&
                              is_listed(one.header, "io.h process.h bits.h new.h share.h minmax.h");
      const bool is_wizards = to_lower(one.header) == "stdafx.h";
      return (is_wizards || is_windows_header(one.header)) && !may_be_own && !is_on_disk(one);
    }
    // Visual Studio's wizard writes these, and their owners often leave them out of a repository.
    const bool is_wizards = is_any_of(to_lower(one.header), {"stdafx.h", "pch.h", "targetver.h"});
    return (is_wizards || is_windows_header(one.header)) && !is_on_disk(one);
  }

  [[nodiscard]] bool is_on_disk(const OutsideInclude& one) const {
    return units_.finder().is_on_disk(*one.file, std::string(one.header));
  }

  /// On Windows, OpenGL's headers bring windows.h.
  [[nodiscard]] bool has_windows_h_by_chance(const Unit& unit) const {
    const auto is_of_opengl = [](const OutsideInclude& one) {
      return one.header.starts_with("GL/");
    };
    return units_.finder().is_from_visual_studio() ||
           std::ranges::any_of(unit.outside, is_of_opengl);
  }

  void check_includes(const Unit& unit, const std::vector<OutsideInclude>& includes) {
    std::set<std::string> stand_ins;
    for (const UnitUse& where : header_names_.uses_in(unit)) {
      const std::string_view name = where.use->name;
      const bool is_turned_off =
          is_any_of(name, {"min", "max"}) && !has_min_and_max(unit, includes);
      if (!is_turned_off && !units_.is_own_name(unit, name)) {
        stand_ins.insert(from_windows_headers(*where.use)->names[0]);
      }
    }
    std::set<std::string_view> irreplaceable;
    for (const UnitUse& where : win32_names_.uses_in(unit)) {
      const std::string_view name = where.use->name;
      if (where.is_certain && !where.use->is_in_macro &&
          (name.ends_with("WinMain") || !units_.is_own_name(unit, name))) {
        irreplaceable.insert(name);
      }
    }
    for (const OutsideInclude& one : includes) {
      IncludeNeed& need = includes_[{one.file->path, one.include->line}];
      need.file = one.file;
      need.include = one.include;
      need.stand_ins.insert(stand_ins.begin(), stand_ins.end());
      need.irreplaceable.insert(irreplaceable.begin(), irreplaceable.end());
    }
  }

  /// The stand-ins come where Windows' header stood, which is too late for what is read before it.
  void check_names_above_includes(const Unit& unit) {
    std::map<const SourceFile*, unsigned> read_up_to;
    for (const ReadLines& lines : reading_order(units_, *unit.source)) {
      read_up_to[lines.file] = lines.end;
      if (lines.outside &&
          (is_for_windows(*lines.outside) || !is_known_header(lines.outside->header))) {
        break;
      }
    }
    for (const UnitUse& where : header_names_.uses_in(unit)) {
      if (where.use->line < read_up_to[where.file] && !where.use->is_in_macro &&
          matches(where.use->name, unmistakable_windows_names)) {
        add_name(unit, where, *from_windows_headers(*where.use));
      }
    }
  }

  [[nodiscard]] bool has_min_and_max(const Unit& unit,
                                     const std::vector<OutsideInclude>& includes) const {
    const auto is_windows_h = [](const OutsideInclude& one) {
      return matches(one.header, R"((?i)^(windows|(min)?windef|wtypes|stdafx)\.h$)");
    };
    return std::ranges::any_of(includes, is_windows_h) && !units_.is_own_name(unit, "NOMINMAX");
  }

  void check_names_of_windows_h(const Unit& unit) {
    const bool may_have_had_it = has_windows_h_by_chance(unit);
    const bool is_all_known = unit.has_only_known_headers();
    for (const UnitUse& where : header_names_.uses_in(unit)) {
      const std::string_view name = where.use->name;
      const bool has_another =
          is_any_of(name, {"min", "max"}) && (unit.is_cuda || unit.uses_namespace_std());
      const bool may_be_unused = where.use->is_in_macro && !name.starts_with("_rot");
      const bool is_of_windows =
          matches(name, unmistakable_windows_names)
              ? may_have_had_it || is_all_known
              : may_have_had_it && is_all_known && is_listed(name, common_windows_names);
      if (is_of_windows && !has_another && !may_be_unused) {
        add_name(unit, where, *from_windows_headers(*where.use));
      }
    }
  }

  void add_name(const Unit& unit, const UnitUse& where, const CompatPart& part) {
    if (units_.is_own_name(unit, where.use->name)) {
      return;
    }
    NamesNeed& need = names_[where.file->path];
    need.file = where.file;
    if (counted_.insert(where.use).second) {
      need.uses.push_back({part.names[0], where.file, where.use->line});
    }
    if (where.is_certain) {
      need.names.insert(where.use->name);
      if (need.first_certain_use == 0 || where.use->line < need.first_certain_use) {
        need.first_certain_use = where.use->line;
      }
    }
  }

  /// The last of the includes to be guarded that stand on the lines next to this one, upwards for
  /// a `step` of -1. They share one #ifdef.
  [[nodiscard]] const Include& end_of_row(const IncludeNeed& need, int step) const {
    const Include* last = need.include;
    while (true) {
      const auto next = includes_.find({need.file->path, last->line + step});
      if (next == includes_.end() || !next->second.irreplaceable.empty()) {
        return *last;
      }
      last = next->second.include;
    }
  }

  [[nodiscard]] Finding about_include(const IncludeNeed& need) const {
    const SourceFile& file = *need.file;
    Finding finding = about(need.include->text, {&file, need.include->line}, false);
    finding.message = fmt::format("only Windows has {}", need.include->text);
    if (!need.irreplaceable.empty()) {
      finding.fix = fmt::format(
          "the code needs Windows itself for {}: put that code and this line under #ifdef _WIN32, "
          "or port it to the standard library and a toolkit such as GLFW",
          fmt::join(need.irreplaceable, ", "));
      return finding;
    }
    finding.fix = "put it under #ifdef _WIN32, or run cuweld check --fix";
    const std::string_view first = text_of_directive(file, end_of_row(need, -1));
    const Include& last_include = end_of_row(need, 1);
    const std::string_view last = text_of_directive(file, last_include);
    finding.repair.edits = {insertion_before(file, first, "#ifdef _WIN32\n"),
                            insertion_after(file, last, "\n#endif")};
    for (const std::string& name : need.stand_ins) {
      finding.repair.uses.push_back({name, &file, last_include.line + 1});
    }
    if (!need.stand_ins.empty()) {
      finding.fix = "run cuweld check --fix, which guards it and adds stand-ins for what is used";
    }
    return finding;
  }

  static Finding about_names(const NamesNeed& need) {
    Finding finding = about(*need.names.begin(), {need.file, need.first_certain_use}, false);
    finding.message = fmt::format("only Windows has {}", fmt::join(need.names, ", "));
    finding.fix = "write the standard form, or run cuweld check --fix, which adds a stand-in";
    finding.repair.uses = need.uses;
    if (matches(need.file->text(), R"(_declspec\s*\(\s*align\b[^;{]*\b(struct|class|union)\b)")) {
      finding.repair.warning =
          "GCC ignores __declspec(align(N)) before the word struct or class: move it behind";
    }
    return finding;
  }

  const Units& units_;
  UseFilter header_names_{[](const NameUse& use) { return from_windows_headers(use) != nullptr; }};
  UseFilter library_names_{
      [](const NameUse& use) { return from_microsofts_library(use) != nullptr; }};
  UseFilter win32_names_{[](const NameUse& use) {
    return use.scope.empty() && matches(use.name, win32_names) &&
           from_windows_headers(use) == nullptr;
  }};
  std::map<std::pair<std::string, unsigned>, IncludeNeed> includes_;
  std::map<std::string, NamesNeed> names_;
  std::map<std::string, const SourceFile*> ports_;
  std::set<const NameUse*> counted_;
};

}  // namespace

void check_windows_code(const Project& project, Findings& findings) {
  if (on_windows) {
    return;
  }
  WindowsCodeChecker checker(project.units());
  for (const SourceFile* const source : project.units().built_sources()) {
    checker.check(*source);
  }
  checker.report(findings);
  check_editor_macros(project.units(), findings);
  check_opengl_loaders(project, findings);
}

}  // namespace cuweld
