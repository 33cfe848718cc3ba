#include "diagnose/repairs/editor_macros.hpp"

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/reading/units.hpp"
#include "support/pattern.hpp"

namespace cuweld {
namespace {

/// The #define that is in force after these lines, given the one before them. It may be null.
const Token* cudacc_after(const CodeMap& map, const ReadLines& lines, const Token* before) {
  const Token* last = before;
  for (const Token& directive : map.code.directives()) {
    if (directive.line < lines.first || directive.line >= lines.end) {
      continue;
    }
    if (matches(directive.text, R"(^#\s*undef\s+__CUDACC__\b)")) {
      last = nullptr;
    } else if (matches(directive.text, R"(^#\s*define\s+__CUDACC__\b)")) {
      const unsigned above = directive.line - 1;
      const bool is_default =
          above > 0 && matches(map.file->line(above),
                               R"(^\s*#\s*(ifndef|if\s*!\s*defined)[\s(]+__CUDACC__[\s)]*(/|$))");
      if (lines.is_certain &&
          map.code.at_line(is_default ? above : directive.line) == Presence::always) {
        last = &directive;
      }
    }
  }
  return last;
}

bool has_device_code_for_nvcc(std::string_view header) {
  return header.starts_with("thrust/") ||
         is_listed(header,
                   "cuda_runtime.h cuda_runtime_api.h device_functions.h math_functions.h "
                   "curand_kernel.h cuda_gl_interop.h");
}

Finding about_cudacc(const SourceFile& file, const Token& directive) {
  Finding finding = about("__CUDACC__", {&file, directive.line}, false);
  finding.message = "the code defines __CUDACC__ for a source that nvcc does not compile";
  finding.fix = "put the line under #ifdef _MSC_VER, or run cuweld check --fix";
  const std::string_view text =
      directive.text.substr(0, directive.text.find_last_not_of("\r\n") + 1);
  finding.repair.edits = {insertion_before(file, text, "#ifdef _MSC_VER\n"),
                          insertion_after(file, text, "\n#endif")};
  return finding;
}

/// Each definition that is in force at a header which it spoils.
void find_cudacc(const Units& units, const SourceFile& source, std::set<const Token*>& reported,
                 Findings& findings) {
  const Token* definition = nullptr;
  const SourceFile* defining_file = nullptr;
  for (const ReadLines& lines : reading_order(units, source)) {
    const Token* const last = cudacc_after(units.map_of(*lines.file), lines, definition);
    if (last != definition) {
      definition = last;
      defining_file = lines.file;
    }
    if (definition != nullptr && lines.outside && has_device_code_for_nvcc(lines.outside->header) &&
        reported.insert(definition).second) {
      findings.push_back(about_cudacc(*defining_file, *definition));
    }
  }
}

}  // namespace

void check_editor_macros(const Units& units, Findings& findings) {
  std::set<const Token*> reported;
  for (const SourceFile* const source : units.built_sources()) {
    const Unit unit = units.unit_of(*source);
    if (!unit.is_cuda && unit.declares("__CUDACC__")) {
      find_cudacc(units, *source, reported, findings);
    }
  }
}

}  // namespace cuweld
