// Old names stay as they are. What declares them goes below an #include of OpenCV's:
//
//   #include <opencv2/opencv.hpp>
//   #if CV_MAJOR_VERSION >= 4
//   #include <opencv2/imgcodecs/legacy/constants_c.h>
//   #endif

#include "diagnose/repairs/opencv_code.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "cuda/old_opencv.hpp"
#include "diagnose/analysis.hpp"
#include "diagnose/compat_header.hpp"
#include "diagnose/reading/units.hpp"
#include "source/directives.hpp"

namespace cuweld {
namespace {

/// What must follow one #include.
struct OpenCvAddition {
  std::set<std::string_view> headers;
  std::set<std::string> declarations;
  /// The names that they are for.
  std::vector<std::string> names;
  std::vector<CompatUse> uses;
  std::string_view warning;
  /// Whether types of the C interface are used, which must convert from those of C++.
  bool needs_conversions = false;
};

bool tests_opencv_version(const SourceFile& file) {
  return matches(file.text(), "CV_MAJOR_VERSION|CV_VERSION_(MAJOR|EPOCH)|__has_include");
}

/// The macro of each #ifdef around a line. It is empty for any other test.
std::vector<std::string_view> switches_around(const SourceFile& file, unsigned line) {
  std::vector<std::string_view> switches;
  Lexer lexer(file.text());
  for (auto token = lexer.next(); token && token->line < line; token = lexer.next()) {
    if (token->kind != TokenKind::directive) {
      continue;
    }
    const Tokens words = words_of_directive(*token);
    const IfPart part = if_part_of(words[0].text);
    if ((part == IfPart::later_branch || part == IfPart::end) && !switches.empty()) {
      switches.pop_back();
    }
    if (part == IfPart::first_branch || part == IfPart::later_branch) {
      switches.push_back(words[0] == "ifdef" ? words[1].text : "");
    }
  }
  return switches;
}

/// OpenCV 2 had these in its own namespace.
bool is_borrowed_from_std(const NameUse& use) {
  return is_any_of(use.name, {"vector", "string"}) && is_any_of(use.scope, {"", "cv"});
}

bool may_be_old_opencv(const NameUse& use) {
  const bool is_variable = use.name.starts_with("cv") && use.form != NameUse::Form::call;
  return is_borrowed_from_std(use) ||
         (use.scope.empty() && !is_variable && find_old_opencv_name(use.name) != nullptr);
}

bool any_file_matches(const Unit& unit, std::string_view expression) {
  return std::ranges::any_of(
      unit.files, [&](const UnitFile& one) { return matches(one.file->text(), expression); });
}

bool has_header_for(const Unit& unit, const OpenCvNames& row) {
  return std::ranges::any_of(unit.outside, [&](const OutsideInclude& one) {
    return one.header == row.header || (!row.also_in.empty() && matches(one.header, row.also_in));
  });
}

/// The first that is in the use's own file, or else the first of all.
const OutsideInclude& include_for(const UnitUse& where, const std::vector<OutsideInclude>& all) {
  const OutsideInclude* first = nullptr;
  for (const OutsideInclude& one : all) {
    if (one.file == where.file && (first == nullptr || (one.is_certain && !first->is_certain))) {
      first = &one;
    }
  }
  return first != nullptr ? *first : all.front();
}

SourceEdit lines_below(const OutsideInclude& one, const OpenCvAddition& addition) {
  std::string lines = "\n#if CV_MAJOR_VERSION >= 4\n";
  if (addition.needs_conversions) {
    lines += "#define CV__ENABLE_C_API_CTORS\n";
  }
  for (const std::string_view header : addition.headers) {
    lines += fmt::format("#include <{}>\n", header);
  }
  for (const std::string& declaration : addition.declarations) {
    lines += declaration + "\n";
  }
  // A comment that opens on the line may go on below it.
  const std::string_view line = trim(one.file->line(one.include->line));
  const std::string_view above = contains(line, "/*") ? one.include->with_brackets() : line;
  return insertion_after(*one.file, above, lines + "#endif");
}

class OpenCvChecker {
 public:
  explicit OpenCvChecker(const Project& project) : units_(project.units()) {}

  void look_at(const Unit& unit) {
    std::vector<OutsideInclude> includes;
    for (const OutsideInclude& one : unit.outside) {
      if (kind_of_opencv_header(one.header) == OpenCvHeader::foreign ||
          is_switched_off(unit, one)) {
        continue;
      }
      includes.push_back(one);
      if (seen_.insert(one.include).second) {
        includes_.push_back(one);
      }
    }
    if (includes.empty()) {
      return;
    }
    for (const UnitUse& where : filter_.uses_in(unit)) {
      if (!where.use->is_certain && tests_opencv_version(*where.file)) {
        continue;
      }
      const OutsideInclude& above = include_for(where, includes);
      if (is_borrowed_from_std(*where.use)) {
        add_standard_name(unit, *where.use, above);
      } else if (!units_.is_own_name(unit, where.use->name)) {
        add_old_name(unit, where.use->name, above);
      }
    }
  }

  void report(Findings& findings) const {
    for (const OutsideInclude& one : includes_) {
      Finding finding = about(one.header, {one.file, one.include->line}, false);
      finding.fix = "run cuweld check --fix, whose change also suits older versions of OpenCV";
      if (const auto found = additions_.find(one.include); found != additions_.end()) {
        const OpenCvAddition& addition = found->second;
        finding.message =
            fmt::format("OpenCV 4's headers no longer give {}", first_few(addition.names, 3));
        finding.repair = {.edits = {lines_below(one, addition)},
                          .uses = addition.uses,
                          .warning = std::string(addition.warning)};
      }
      if (is_gone(one)) {
        replace_header(one, finding);
      }
      if (!finding.repair.empty()) {
        findings.push_back(std::move(finding));
      }
    }
  }

 private:
  /// Libraries that projects carry, such as CImg, use OpenCV only if a macro asks for it.
  [[nodiscard]] bool is_switched_off(const Unit& unit, const OutsideInclude& one) const {
    const auto is_undefined = [&](std::string_view macro) {
      return !macro.empty() && !macro.starts_with("_") && !units_.is_own_name(unit, macro);
    };
    return one.include->condition.is_uncertain &&
           std::ranges::any_of(switches_around(*one.file, one.include->line), is_undefined);
  }

  [[nodiscard]] bool is_gone(const OutsideInclude& one) const {
    return kind_of_opencv_header(one.header) != OpenCvHeader::current &&
           !(one.include->condition.is_uncertain && tests_opencv_version(*one.file)) &&
           !units_.finder().is_on_disk(*one.file, std::string(one.header));
  }

  static void replace_header(const OutsideInclude& one, Finding& finding) {
    std::string replacement = "<opencv2/opencv.hpp>";
    if (kind_of_opencv_header(one.header) == OpenCvHeader::of_dropped_module) {
      replacement += fmt::format("\n#if CV_MAJOR_VERSION < 3\n#include <{}>\n#endif", one.header);
      finding.repair.warning = fmt::format("any code that needs {} is left to port", one.header);
    }
    finding.message = fmt::format("OpenCV 4 no longer has {}", one.header);
    finding.repair.edits.insert(finding.repair.edits.begin(),
                                {one.file, one.include->with_brackets(), replacement});
  }

  void add_standard_name(const Unit& unit, const NameUse& use, const OutsideInclude& above) {
    const std::string from_std = fmt::format(R"(using\s+(::)?std::{}\b)", use.name);
    if (use.scope.empty()) {
      if (unit.uses_namespace_std() || unit.declares(use.name) ||
          any_file_matches(unit, from_std) ||
          !any_file_matches(unit, R"(using\s+namespace\s+cv\s*;)")) {
        return;
      }
    } else if (any_file_matches(unit, R"(namespace\s+cv\s*\{[^}]*)" + from_std)) {
      return;
    }
    OpenCvAddition& addition = additions_[above.include];
    addition.declarations.insert(fmt::format("namespace cv {{ using std::{}; }}", use.name));
    add_once(addition.names, fmt::format("cv::{}", use.name));
  }

  void add_old_name(const Unit& unit, std::string_view name, const OutsideInclude& above) {
    const OpenCvNames& row = *find_old_opencv_name(name);
    if (row.definition.empty() && has_header_for(unit, row)) {
      return;
    }
    OpenCvAddition& addition = additions_[above.include];
    add_once(addition.names, std::string(name));
    addition.headers.insert(row.header);
    addition.needs_conversions = addition.needs_conversions || !looks_like_macro(name);
    if (!row.warning.empty()) {
      addition.warning = row.warning;
    }
    if (!row.definition.empty()) {
      addition.declarations.insert(fmt::format("#define {} {}", name, row.definition));
    }
    if (compat_part_named(row.definition) != nullptr) {
      addition.headers.insert(find_old_opencv_name("IplImage")->header);
      addition.uses.push_back({std::string(row.definition), above.file, above.include->line});
    }
  }

  const Units& units_;
  UseFilter filter_{may_be_old_opencv};
  /// Each #include of OpenCV's, once.
  std::vector<OutsideInclude> includes_;
  std::set<const Include*> seen_;
  std::map<const Include*, OpenCvAddition> additions_;
};

}  // namespace

void check_opencv_code(const Project& project, Findings& findings) {
  const auto includes_opencv = [](const SourceFile& file) {
    return std::ranges::any_of(file.outline.includes, [](const Include& include) {
      return matches(include.text, "(?i)cv|cxcore|highgui");
    });
  };
  const auto is_part_of_opencv = [](const SourceFile& file) {
    return matches(file.path, R"((^|/)(opencv2/core(/core)?\.hpp|cxcore\.h)$)");
  };
  if (std::ranges::none_of(project.files(), includes_opencv) ||
      std::ranges::any_of(project.files(), is_part_of_opencv)) {
    return;
  }
  OpenCvChecker checker(project);
  for (const SourceFile* const source : project.units().built_sources()) {
    // OpenCV 4 can no longer be used from C.
    if (source->kind != FileKind::c) {
      checker.look_at(project.units().unit_of(*source));
    }
  }
  checker.report(findings);
}

}  // namespace cuweld
