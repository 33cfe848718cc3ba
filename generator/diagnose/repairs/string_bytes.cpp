#include "diagnose/repairs/string_bytes.hpp"

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/units.hpp"
#include "support/encoding.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

/// They are octal, since a hexadecimal escape would take in a digit that follows it.
std::string with_bytes_escaped(std::string_view literal) {
  std::string escaped;
  for (const char letter : literal) {
    const auto byte = static_cast<unsigned char>(letter);
    escaped += byte < 0x80 ? std::string(1, letter) : fmt::format("\\{:o}", byte);
  }
  return escaped;
}

/// Wide and raw strings are left, since an escape means something else in them. The lexer gives
/// them with their prefix.
void escape_literals(const SourceFile& file, const Tokens& tokens, std::vector<SourceEdit>& edits) {
  for (Index at = 0; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    if ((text[0] == '"' || text[0] == '\'') && !is_utf8(text) &&
        !matches(text, R"(\\[\x80-\xff])")) {
      edits.push_back({&file, text, with_bytes_escaped(text)});
    }
  }
}

void check_strings_of(const SourceFile& file, Findings& findings) {
  const LinuxCode code(file.text());
  std::vector<SourceEdit> edits;
  escape_literals(file, code.tokens(), edits);
  for (const Directive& directive : code.directives()) {
    if (directive.is_define()) {
      escape_literals(file, directive.words, edits);
    }
  }
  if (edits.empty()) {
    return;
  }
  const std::string_view above(file.text().data(), edits[0].piece.data());
  const auto line = static_cast<unsigned>(std::ranges::count(above, '\n') + 1);
  Finding& finding = findings.emplace_back(about(file.path, {&file, line}, false));
  finding.message = "nvcc on Linux refuses strings that are not UTF-8";
  finding.fix =
      "save the file as UTF-8, or run cuweld check --fix, which writes their bytes as escapes";
  finding.repair.edits = std::move(edits);
  finding.repair.warning =
      "these strings keep their old encoding, which a UTF-8 terminal cannot show";
}

/// A file keeps its encoding unless it is known to be part of a build or of a program.
void check_utf16_files(const Project& project, Findings& findings) {
  const auto is_utf16 = [](const SourceFile& file) {
    return file.is_code() && file.saved.is_utf16();
  };
  if (on_windows || std::ranges::none_of(project.files(), is_utf16)) {
    return;
  }
  const auto has_main = [](const SourceFile& file) { return file.outline.has_main(); };
  if (project.build().targets.empty() && std::ranges::none_of(project.files(), has_main)) {
    return;
  }
  for (const UnitFile& one : compiled_files(project.units())) {
    if (is_utf16(*one.file)) {
      Finding& finding = findings.emplace_back(about(one.file->path, {one.file, 1}, false));
      finding.message = "no compiler on Linux reads UTF-16";
      finding.fix = "save the file as UTF-8 with a byte order mark, or run cuweld check --fix";
      finding.repair.recoded = one.file;
    }
  }
}

}  // namespace

void check_string_bytes(const Project& project, Findings& findings) {
  check_utf16_files(project, findings);
  std::set<const SourceFile*> suspects;
  for (const SourceFile& file : project.files()) {
    if (!on_windows && file.is_code() && !is_utf8(file.text())) {
      suspects.insert(&file);
    }
  }
  if (suspects.empty()) {
    return;
  }
  for (const SourceFile* const source : project.units().built_sources()) {
    const Unit unit = project.units().unit_of(*source);
    for (const UnitFile& one : unit.files) {
      if (unit.is_cuda && suspects.erase(one.file) > 0) {
        check_strings_of(*one.file, findings);
      }
    }
  }
}

}  // namespace cuweld
