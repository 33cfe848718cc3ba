#include "diagnose/repairs/removed_api.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool defines_double_atomic(const Spot& name) {
  if (name.is_in_macro() || !name.is_call() || name.passage->bracket_around(name.at) >= 0) {
    return false;
  }
  const Tokens& tokens = name.tokens();
  const std::vector<Span> parameters = name.arguments();
  return tokens[name.at - 1] == "double" && parameters.size() == 2 &&
         tokens[name.at + 2] == "double" && tokens[name.at + 3] == "*" &&
         tokens[tokens.after(name.at + 1)] == "{" && name.compiled().by_nvcc();
}

Index first_specifier(const Spot& name) {
  const Tokens& tokens = name.tokens();
  Index first = name.at - 1;
  // A macro on a line above may be anything, such as the start of a namespace.
  while (tokens.is_word(first - 1) && (tokens[first - 1].line == tokens[first].line ||
                                       !looks_like_macro(tokens[first - 1].text))) {
    --first;
  }
  return first;
}

Repair guarded_by_architecture(const Spot& name) {
  const Tokens& tokens = name.tokens();
  const Spot first = name.moved_to(first_specifier(name));
  const Spot last = name.moved_to(tokens.partner(tokens.after(name.at + 1)));
  const bool is_whole = tokens[last.at] == "}" && tokens[first.at - 1] != ">" &&
                        tokens[first.at - 1].kind != TokenKind::string;
  if (!is_whole || contains(text_through(tokens[first.at], tokens[name.at]), "#")) {
    return {};
  }
  // Without `defined`, the test would pass in nvcc's pass for the host, which has the toolkit's.
  std::string opening = "#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600\n";
  std::string closing = "\n#endif";
  if (tokens[first.at - 1].line == first.line()) {
    opening.insert(0, "\n");
  }
  if (tokens[last.at + 1].line == last.line()) {
    closing += "\n";
  }
  return {.edits = {first.replaced_by(opening.append(first.text())), last.followed_by(closing)}};
}

}  // namespace

void find_double_atomics(OldSources& sources, Findings& findings) {
  Files files;
  for (const Definition& definition : sources.tree().functions("atomicAdd")) {
    if (definition.function->has_body) {
      add_once(files, definition.file);
    }
  }
  for (const Spot& name : sources.find({"atomicAdd"}, files)) {
    if (defines_double_atomic(name)) {
      Finding& finding = findings.emplace_back(name.finding("", ""));
      finding.is_error =
          finding.is_error || name.compiled().in[Compiled::nvcc_for_host] == Presence::always;
      finding.repair = guarded_by_architecture(name);
    }
  }
}

}  // namespace cuweld
