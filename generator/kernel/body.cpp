#include "kernel/body.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/body_checks.hpp"
#include "kernel/subscripts.hpp"
#include "support/edits.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view complex_names =
    "abs arg complex conj cos cosh exp imag log norm polar pow real sin sinh sqrt tan tanh";

/// Device code has little of the standard library, so these become CUDA's own.
std::string with_cudas_functions(const std::string& body, const KernelDeclaration& kernel,
                                 const std::string& complex_type) {
  const Tokens tokens(body);
  const bool has_complex = !complex_type.empty();
  bool has_own_i = kernel.find("I") != nullptr;
  Edits edits(body);
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens.is_any(at - 1, ":: . ->")) {
      continue;
    }
    const Match of_c =
        search(tokens[at].text, "^(?:c(abs|arg|cos|exp|imag|log|pow|real|sin|sqrt)|(conj))f?$");
    has_own_i = has_own_i || (tokens[at] == "I" && tokens[at + 1] == "=");
    if (has_complex && of_c && tokens[at + 1] == "(") {
      edits.replace(tokens[at].text, "cuda::std::" + of_c.subject());
    } else if (has_complex && tokens[at] == "I" && !has_own_i) {
      edits.replace(tokens[at].text, complex_type + "(0, 1)");
    } else if (has_complex && tokens[at] == "std" && tokens.is_any(at + 2, complex_names)) {
      edits.insert_before(tokens[at].text, "cuda::");
    } else if (tokens[at] == "std" && tokens.is_any(at + 2, "min max") && tokens[at + 3] == "(" &&
               tokens[at + 4] != "{") {
      edits.replace(tokens[at].text, "");
      edits.replace(tokens[at + 1].text, "");
    }
  }
  return edits.result();
}

/// Adds the last semicolon, and the return before a reduction's lone expression.
std::string completed(const std::string& body, bool is_reduction) {
  const Tokens tokens(body);
  const Index last = tokens.size() - 1;
  Edits edits(body);
  if (is_reduction && !tokens.mentions({0, tokens.size()}, "return")) {
    if (last < 0 || tokens.find_outside(0, "; = += -= *= /= if for while {") < last) {
      throw Error("the body returns nothing, and --reduce needs a term for each element",
                  "write it as in: --body \"return x[i] * y[i];\"");
    }
    edits.insert_before(tokens[0].text, "return ");
  }
  const bool ends_block =
      tokens[last] == "}" && !tokens.is_any(tokens.partner(last) - 1, "= return");
  if (last >= 0 && tokens[last] != ";" && !ends_block) {
    edits.insert_after(tokens[last].text, ";");
  }
  return edits.result();
}

/// Lines that the user broke keep their layout. The first has lost its indentation already.
std::string indented(const std::string& body, std::size_t first_indent) {
  std::vector<std::string> lines = split(std::string(first_indent, ' ') + body, '\n');
  std::size_t common = std::string::npos;
  for (const std::string& line : lines) {
    common = std::min(common, line.find_first_not_of(" \t"));
  }
  std::string text;
  for (const std::string& line : lines) {
    text += trim(line).empty() ? "\n" : "  " + line.substr(common) + "\n";
  }
  return text;
}

/// Gives each statement of a body that was typed on one line a line of its own.
std::string one_statement_a_line(const std::string& body) {
  const Tokens tokens(body);
  const auto opens_block = [&](Index at) {
    return tokens[at] == "{" && (at == 0 || tokens.is_any(at - 1, ") ; { } else do"));
  };
  const auto closes_block = [&](Index at) {
    return tokens[at] == "}" && opens_block(tokens.partner(at));
  };
  std::string text;
  std::size_t depth = 1;
  std::size_t start = 0;
  for (Index at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens.is_any(at, "( [")) {
      at = tokens.partner(at) - 1;
    } else if (tokens[at] == ";" || opens_block(at) ||
               (closes_block(at) && !tokens.is_any(at + 1, "else while ;"))) {
      const std::size_t end = tokens[at].text.data() - body.data() + 1;
      text +=
          std::string(2 * depth, ' ') + std::string(trim(body.substr(start, end - start))) + "\n";
      start = end;
      depth += opens_block(at) ? 1 : 0;
      depth -= closes_block(at + 1) && depth > 1 ? 1 : 0;
    }
  }
  return text + "  " + std::string(trim(body.substr(start))) + "\n";
}

}  // namespace

KernelBody read_body(const std::string& typed, const KernelDeclaration& kernel,
                     const KernelLaunch& launch, const std::string& complex_type) {
  const std::string whole = with_unix_line_ends(typed);
  std::string body(trim(whole));
  if (body.empty()) {
    return {};
  }
  require_closed(body);
  KernelBody result;
  result.doubt = doubt_about_launch(Tokens(body), kernel, launch);
  body = with_cudas_functions(completed(body, !launch.reduction.empty()), kernel, complex_type);
  body = with_flat_subscripts(body, kernel);
  const Tokens tokens(body);
  require_one_element(tokens, launch);

  if (contains(body, "\n")) {
    result.text = indented(body, search(whole, R"(^(?:[ \t]*\n)*([ \t]*))").view(1).size());
  } else {
    result.text = one_statement_a_line(body);
  }
  result.has_loop = tokens.mentions({0, tokens.size()}, "for while");
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens.is_any(at, "min max") && tokens[at + 1] == "(" &&
        !tokens.is_any(at - 1, ":: . ->")) {
      add_once(result.comparisons, std::string(tokens[at].text));
    }
  }
  return result;
}

}  // namespace cuweld
