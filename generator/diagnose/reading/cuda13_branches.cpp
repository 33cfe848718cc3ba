#include "diagnose/reading/cuda13_branches.hpp"

#include <algorithm>

#include "source/directives.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// 0 for a macro that is sure not to be defined, so it also tells whether one is.
TestValue value_of_macro(std::string_view name, Compiled::Pass pass) {
  constexpr std::array<int, Compiled::pass_count> architectures = {0, 0, 750, 1210};
  const int is_nvcc = pass != Compiled::host_compiler ? 1 : 0;
  if (is_listed(name, "CUDART_VERSION CUDA_VERSION __CUDA_API_VERSION __CUDART_API_VERSION")) {
    return 13000;
  }
  if (name == "__CUDA_ARCH__") {
    return architectures[pass];
  }
  if (name == "__CUDACC_VER_MAJOR__") {
    return 13 * is_nvcc;
  }
  if (is_listed(name, "__CUDACC__ __NVCC__")) {
    return is_nvcc;
  }
  if (name == "__CUDACC_VER_MINOR__" ||
      matches(name, "(?:^|_)(?:HIP|HIPCC|ROCM|MUSA|DEVICE_EMULATION|INTELLISENSE)(?:_|$)")) {
    return 0;
  }
  return std::nullopt;
}

/// `directive` is without its #.
Presence answer_to(const Tokens& directive, Compiled::Pass pass) {
  if (directive[0] == "else") {
    return Presence::always;
  }
  const Presence answer = presence_of(value_of_if_test(
      directive, {1, directive.size()},
      [&](std::string_view name, MacroQuestion) { return value_of_macro(name, pass); }));
  return directive[0].text.ends_with("ndef") ? opposite(answer) : answer;
}

/// A project that tests the toolkit with a macro of its own has provided for the differences.
bool is_own_version_test(std::string_view directive, const Tokens& words) {
  return matches(directive, R"(CUDA\w*VER|PTX_(?:ARCH|VERSION))") && words[0] != "ifndef" &&
         !words.mentions({1, words.size()}, "CUDART_VERSION CUDA_VERSION");
}

}  // namespace

void Cuda13Branches::follow(const Token& directive) {
  const Tokens words = words_of_directive(directive);
  const IfPart part = if_part_of(words[0].text);
  // What #ifndef NAME and #define NAME enclose is read once at least.
  const bool ends_guard =
      words[0] == "define" && !guard_.empty() && words[1] == guard_ && now().at_all();
  guard_ = words[0] == "ifndef" ? words[1].text : "";
  for (std::size_t pass = 0; pass < Compiled::pass_count; ++pass) {
    IfNesting& nesting = passes_[pass];
    if (part == IfPart::first_branch) {
      nesting.open();
    }
    if (!nesting.is_open()) {
      continue;
    }
    if (ends_guard) {
      nesting.take_for_granted();
    } else if (part == IfPart::end) {
      nesting.close();
    } else if (part != IfPart::none) {
      const Presence answer = answer_to(words, static_cast<Compiled::Pass>(pass));
      nesting.enter_branch(answer);
      if (answer == Presence::maybe && is_own_version_test(directive.text, words)) {
        nesting.pass_over_rest();
      }
    }
  }
}

Compiled Cuda13Branches::now() const {
  Compiled compiled;
  std::ranges::transform(passes_, compiled.in.begin(), &IfNesting::now);
  return compiled;
}

}  // namespace cuweld
