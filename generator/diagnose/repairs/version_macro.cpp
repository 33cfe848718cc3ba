// Since CUDA 9, __CUDACC_VER__ is a string that tells people not to use it, which no #if can read.

#include "diagnose/repairs/removed_api.hpp"
#include "source/directives.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view old_version_macro = "__CUDACC_VER__";
constexpr std::string_view version_as_number =
    "(__CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100)";

void find_in_test(const SourceFile& file, const Token& directive, Findings& findings) {
  const Tokens test = words_of_directive(directive);
  if (!test.is_any(0, "if elif")) {
    return;
  }
  for (Index at = 1; at < test.size(); ++at) {
    const Index before = test[at - 1] == "(" ? at - 2 : at - 1;
    if (test[at] == old_version_macro && test[before] != "defined") {
      findings.push_back(
          {.place = {&file, directive.line},
           .message = "CUDA 9 removed __CUDACC_VER__",
           .fix = "test __CUDACC_VER_MAJOR__ and __CUDACC_VER_MINOR__",
           .is_error = false,
           .subject = std::string(old_version_macro),
           .repair = {.edits = {{&file, test[at].text, std::string(version_as_number)}}}});
    }
  }
}

}  // namespace

void find_version_macro(OldSources& sources, Findings& findings) {
  for (const SourceFile* const file : sources.code_files()) {
    // A file that knows the new macros keeps the old one for old toolkits.
    if (contains(file->text(), old_version_macro) &&
        !contains(file->text(), "__CUDACC_VER_MAJOR__") && sources.may_have_device_code(*file)) {
      std::vector<Token> directives;
      const Tokens code(file->text(), &directives);
      for (const Token& directive : directives) {
        find_in_test(*file, directive, findings);
      }
    }
  }
}

}  // namespace cuweld
