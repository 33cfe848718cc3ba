#include <algorithm>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/header_words.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "diagnose/reading/units.hpp"
#include "diagnose/repairs/name_clashes.hpp"

namespace cuweld {
namespace {

struct MacroChange {
  enum class Kind { define, define_with_parameters, undefine, restore };

  unsigned line;
  std::string_view name;
  Kind kind;
};

/// A macro that is empty, or only another name, seldom spoils a declaration.
bool is_harmless_macro(const Tokens& words) {
  return words.size() == 2 ||
         (words.size() == 3 && words.is_word(2) && !looks_like_macro(words[2].text) &&
          !words.is_any(2,
                        "char short int long unsigned float double true false __global__ "
                        "__device__ __host__"));
}

/// Only those of words that some header has.
std::vector<MacroChange> macro_changes_in(const CodeMap& map) {
  using enum MacroChange::Kind;
  std::vector<MacroChange> changes;
  for (const Directive& directive : map.code.directives()) {
    const Tokens& words = directive.words;
    const unsigned line = directive.line;
    const std::string_view name = words[1].text;
    if (words[0] == "undef") {
      changes.push_back({line, name, undefine});
    } else if (words[1] == "pop_macro" && words[3].text.size() > 2) {
      changes.push_back({line, words[3].text.substr(1, words[3].text.size() - 2), restore});
    } else if (directive.is_define() && !is_harmless_macro(words) &&
               !HeaderWords::installed().uses_of(name).empty()) {
      // A default stands under an #ifndef of its own name.
      const bool is_default = contains(map.file->line(line - 1), name);
      const bool has_parameters = macro_has_parameters(words);
      if (map.code.at_line(is_default ? line - 1 : line) == Presence::always) {
        changes.push_back({line, name, has_parameters ? define_with_parameters : define});
      }
    }
  }
  return changes;
}

/// Every header of Thrust and CUB reads at least what a small one does.
const std::vector<std::size_t>& least_groups_of(std::string_view header) {
  const HeaderWords& words = HeaderWords::installed();
  const bool is_of_cccl = header.starts_with("thrust/") || header.starts_with("cub/");
  return words.groups_of(is_of_cccl && words.groups_of(header).empty() ? "thrust/functional.h"
                                                                       : header);
}

/// Follows the macros of one source, from its first line to its last.
class MacrosInForce {
 public:
  MacrosInForce(bool is_cuda, bool is_from_visual_studio)
      : is_from_visual_studio_(is_from_visual_studio), has_read_cxx_header_(is_cuda) {
    if (is_cuda) {
      mark_as_read(nvccs_own_headers);
    }
  }

  void apply(const MacroChange& change) {
    if (change.kind == MacroChange::Kind::undefine) {
      hidden_.insert(change.name);
      return;
    }
    hidden_.erase(change.name);
    if (change.kind != MacroChange::Kind::restore) {
      defined_[change.name] = change.kind;
    }
  }

  /// Returns the macros that spoil the header.
  std::vector<std::string_view> read(std::string_view header) {
    const bool is_cxx_header = !header.ends_with(".h") || is_any_of(header, {"math.h", "stdlib.h"});
    // libstdc++ undefines these two, once. Code from Windows does not expect that.
    if (is_cxx_header && !has_read_cxx_header_ && !is_from_visual_studio_) {
      hidden_.insert({"min", "max"});
    }
    has_read_cxx_header_ = has_read_cxx_header_ || is_cxx_header;
    std::vector<std::string_view> spoilers;
    for (const auto& [name, kind] : defined_) {
      if (!hidden_.contains(name) && spoils(name, kind, least_groups_of(header))) {
        spoilers.push_back(name);
      }
    }
    mark_as_read(header);
    const bool is_of_cxx_library = !header.ends_with(".h") && least_groups_of(header).empty() &&
                                   headers_brought_by(header) == nullptr;
    if (is_of_cxx_library && !is_from_visual_studio_) {
      mark_as_read(HeaderWords::any_library);
    }
    return spoilers;
  }

 private:
  [[nodiscard]] bool spoils(std::string_view name, MacroChange::Kind kind,
                            const std::vector<std::size_t>& groups) const {
    return std::ranges::any_of(
        HeaderWords::installed().uses_of(name), [&](const HeaderWords::Use& use) {
          return (use.is_called || kind == MacroChange::Kind::define) &&
                 !read_groups_.contains(use.group) && std::ranges::binary_search(groups, use.group);
        });
  }

  void mark_as_read(std::string_view header) {
    const std::vector<std::size_t>& groups = HeaderWords::installed().groups_of(header);
    read_groups_.insert(groups.begin(), groups.end());
  }

  bool is_from_visual_studio_;
  bool has_read_cxx_header_;
  std::map<std::string_view, MacroChange::Kind> defined_;
  std::set<std::string_view> hidden_;
  std::unordered_set<std::size_t> read_groups_;
};

class MacroClashChecker {
 public:
  explicit MacroClashChecker(const Units& units) : units_(units) {}

  void check(const SourceFile& source) {
    const Unit unit = units_.unit_of(source);
    const auto has_macros = [&](const UnitFile& one) { return !changes_in(*one.file).empty(); };
    if (unit.is_c() || std::ranges::none_of(unit.files, has_macros)) {
      return;
    }
    MacrosInForce macros(unit.is_cuda, units_.finder().is_from_visual_studio());
    for (const ReadLines& lines : reading_order(units_, source)) {
      const std::vector<MacroChange>& changes = changes_in(*lines.file);
      for (auto change = std::ranges::lower_bound(changes, lines.first, {}, &MacroChange::line);
           change != changes.end() && change->line < lines.end; ++change) {
        if (lines.is_certain || change->kind == MacroChange::Kind::undefine) {
          macros.apply(*change);
        }
      }
      if (const std::optional<OutsideInclude>& outside = lines.outside; outside) {
        add_clash(*outside, macros.read(outside->header));
      }
    }
  }

  void report(Findings& findings) const {
    for (const auto& [place, row] : rows_) {
      std::string above;
      std::string below;
      for (const std::string_view name : row.macros) {
        above += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
        below += fmt::format("\n#pragma pop_macro(\"{}\")", name);
      }
      Finding& finding =
          findings.emplace_back(about(*row.macros.begin(), {row.file, row.spoilt->line}, false));
      finding.message = fmt::format("{} has its own {}, which a macro of the project replaces",
                                    row.spoilt->text, fmt::join(row.macros, " and "));
      finding.fix =
          "include it above the definition, or run cuweld check --fix, which hides the macro from "
          "it";
      const std::vector<Include>& includes = row.file->outline.includes;
      const std::string_view last =
          text_of_directive(*row.file, includes[end_of_row(*row.file, place.second, 1)]);
      finding.repair.edits = {
          insertion_before(*row.file, text_of_directive(*row.file, includes[place.second]), above),
          insertion_after(*row.file, last, below)};
    }
  }

 private:
  /// Includes of known headers on neighbouring lines, from which macros are hidden together.
  struct IncludeRow {
    const SourceFile* file;
    const Include* spoilt;
    std::set<std::string_view> macros = {};
  };

  const std::vector<MacroChange>& changes_in(const SourceFile& file) {
    const auto [entry, is_new] = changes_.try_emplace(&file);
    if (is_new) {
      entry->second = macro_changes_in(units_.map_of(file));
    }
    return entry->second;
  }

  [[nodiscard]] Index end_of_row(const SourceFile& file, Index index, Index step) const {
    const std::vector<Include>& includes = file.outline.includes;
    for (Index next = index + step; next >= 0 && next < std::ssize(includes); next += step) {
      const IncludeTarget& target = units_.targets_in(file)[next];
      if (includes[next].line != includes[index].line + step || target.file != nullptr ||
          least_groups_of(target.spelling).empty()) {
        break;
      }
      index = next;
    }
    return index;
  }

  void add_clash(const OutsideInclude& one, const std::vector<std::string_view>& macros) {
    if (one.is_certain && !macros.empty()) {
      const Index first =
          end_of_row(*one.file, one.include - one.file->outline.includes.data(), -1);
      const auto entry =
          rows_.try_emplace({one.file->path, first}, IncludeRow{one.file, one.include});
      entry.first->second.macros.insert(macros.begin(), macros.end());
    }
  }

  const Units& units_;
  std::unordered_map<const SourceFile*, std::vector<MacroChange>> changes_;
  /// By the file and the index of the row's first #include.
  std::map<std::pair<std::string, Index>, IncludeRow> rows_;
};

}  // namespace

void check_macros_above_headers(const Project& project, Findings& findings) {
  MacroClashChecker checker(project.units());
  for (const SourceFile* const source : project.units().built_sources()) {
    checker.check(*source);
  }
  checker.report(findings);
}

}  // namespace cuweld
