// Variables and classes that are named like a macro which Linux always defines, and Windows does
// not.

#include <algorithm>
#include <array>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "diagnose/reading/units.hpp"
#include "diagnose/repairs/name_clashes.hpp"

namespace cuweld {
namespace {

struct SystemMacros {
  /// Any one of them defines the macros. If there is none, GCC does, unless it is strict.
  std::string_view headers;
  std::string_view names;
};

constexpr std::array system_macros = std::to_array<SystemMacros>({
    {"math.h",
     "M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 "
     "M_SQRT1_2 INFINITY NAN MAXFLOAT"},
    {"stdlib.h ctype.h math.h sys/types.h", "BIG_ENDIAN LITTLE_ENDIAN BYTE_ORDER"},
    {"time.h", "CLOCK_REALTIME CLOCK_MONOTONIC CLOCK_PROCESS_CPUTIME_ID TIMER_ABSTIME"},
    {"limits.h", "PATH_MAX NAME_MAX LINE_MAX MAX_INPUT PIPE_BUF NZERO WORD_BIT LONG_BIT SSIZE_MAX"},
    {"sys/user.h", "PAGE_SIZE PAGE_SHIFT PAGE_MASK"},
    {"complex.h", "I"},
    {"X11/X.h X11/Xlib.h GL/glx.h GL/glxew.h", "Complex Convex Success None Always Above Below"},
    {"", "linux unix"},
});

const SystemMacros* system_macro_named(std::string_view name) {
  static const auto index = [] {
    std::map<std::string, const SystemMacros*, std::less<>> rows;
    for (const SystemMacros& row : system_macros) {
      for (const std::string& one : split(row.names, ' ')) {
        rows[one] = &row;
      }
    }
    return rows;
  }();
  const auto found = index.find(name);
  return found != index.end() ? found->second : nullptr;
}

/// No macro that stands for a number can be in such a place.
bool is_variable_at(const Tokens& tokens, Index at) {
  return tokens[at + 1] == "=" ||
         tokens.is_any(at - 1,
                       "float double int long short unsigned char bool size_t struct class");
}

struct MacroNames {
  std::vector<const Token*> variables;
  /// Those that the file defines or undefines itself.
  std::set<std::string_view> managed;
};

MacroNames macro_names_in(const CodeMap& map) {
  MacroNames names;
  const Tokens& tokens = map.tokens();
  const auto add = [&](Index at) {
    if (system_macro_named(tokens[at].text) != nullptr &&
        map.code.at_line(tokens[at].line) == Presence::always) {
      names.variables.push_back(&tokens[at]);
    }
  };
  for (Index at = 0; at < tokens.size(); ++at) {
    if (is_variable_at(tokens, at)) {
      add(at);
    } else if (tokens[at] == "enum") {
      const Index open = tokens.find_outside(at + 1, "{ ; , ( enum");
      if (tokens[open] == "{") {
        std::ranges::for_each(tokens.items(tokens.inside(open)), add, &Span::first);
      }
    }
  }
  for (const Directive& directive : map.code.directives()) {
    const Tokens& words = directive.words;
    if (words.is_any(0, "define undef")) {
      names.managed.insert(words[1].text);
    }
  }
  return names;
}

SourceEdit undefine_above(const SourceFile& file, const Token& name) {
  const std::string_view line = file.line(name.line);
  const std::string undefine = fmt::format("#undef {}\n", name.text);
  if (contains(line.substr(0, name.text.data() - line.data()), "*/")) {
    // The line may begin inside a comment.
    return insertion_before(file, name.text, "\n" + undefine);
  }
  return insertion_before(file, line, undefine);
}

class MacroNameChecker {
 public:
  MacroNameChecker(const Units& units, Findings& findings) : units_(units), findings_(findings) {}

  void check(const SourceFile& source) {
    const Unit unit = units_.unit_of(source);
    const auto has_variables = [&](const UnitFile& one) {
      return !names_in(*one.file).variables.empty();
    };
    // Strict ISO C has none of the macros.
    if ((unit.is_c() && !is_from_visual_studio()) ||
        std::ranges::none_of(unit.files, has_variables)) {
      return;
    }
    read_.clear();
    if (unit.is_cuda) {
      mark_as_read(nvccs_own_headers);
    }
    std::set<std::string_view> settled;
    for (const UnitFile& one : unit.files) {
      settled.insert(names_in(*one.file).managed.begin(), names_in(*one.file).managed.end());
    }
    for (const ReadLines& lines : reading_order(units_, source)) {
      for (const Token* const name : names_in(*lines.file).variables) {
        if (lines.is_certain && name->line >= lines.first && name->line < lines.end &&
            is_defined(name->text) && settled.insert(name->text).second) {
          report(*lines.file, *name);
        }
      }
      if (const std::optional<OutsideInclude>& outside = lines.outside; outside) {
        mark_as_read(outside->header);
      }
    }
  }

 private:
  [[nodiscard]] bool is_from_visual_studio() const {
    return units_.finder().is_from_visual_studio();
  }

  const MacroNames& names_in(const SourceFile& file) {
    const auto [entry, is_new] = names_.try_emplace(&file);
    if (is_new) {
      entry->second = macro_names_in(units_.map_of(file));
    }
    return entry->second;
  }

  void mark_as_read(std::string_view header) {
    read_.insert(header);
    if (const std::vector<std::string>* const brought = headers_brought_by(header)) {
      read_.insert(brought->begin(), brought->end());
    } else if (is_from_visual_studio() && !is_windows_header(header)) {
      // Most libraries include these, and an #undef too many does no harm.
      read_.insert({"math.h", "stdlib.h"});
    }
  }

  [[nodiscard]] bool is_defined(std::string_view name) const {
    const std::string_view headers = system_macro_named(name)->headers;
    if (headers.empty()) {
      return is_from_visual_studio();
    }
    return std::ranges::any_of(read_,
                               [&](std::string_view one) { return is_listed(one, headers); });
  }

  void report(const SourceFile& file, const Token& name) {
    if (!reported_.insert(&name).second) {
      return;
    }
    // A line has one finding, with all of its edits.
    const auto [entry, is_new] = by_line_.try_emplace({&file, name.line}, findings_.size());
    if (is_new) {
      Finding& finding = findings_.emplace_back(about(name.text, {&file, name.line}, false));
      finding.message = fmt::format("on Linux, {} is a macro", name.text);
      finding.fix = "rename it, or run cuweld check --fix, which undefines the macro";
    }
    findings_[entry->second].repair.edits.push_back(undefine_above(file, name));
  }

  const Units& units_;
  Findings& findings_;
  std::unordered_map<const SourceFile*, MacroNames> names_;
  /// The headers that the source has included so far.
  std::set<std::string_view> read_;
  std::set<const Token*> reported_;
  std::map<std::pair<const SourceFile*, unsigned>, std::size_t> by_line_;
};

}  // namespace

void check_names_of_macros(const Project& project, Findings& findings) {
  MacroNameChecker checker(project.units(), findings);
  for (const SourceFile* const source : project.units().built_sources()) {
    checker.check(*source);
  }
}

}  // namespace cuweld
