#include "kernel/body.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/edits.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view complex_names =
    "abs arg complex conj cos cosh exp imag log norm polar pow real sin sinh sqrt tan tanh";

/// What is left open would swallow the code after the body.
void require_closed(const std::string& body) {
  Lexer lexer(body);
  while (const std::optional<Token> token = lexer.next()) {
    const std::string_view text = token->text;
    const bool is_quoted = token->kind == TokenKind::string || token->kind == TokenKind::character;
    if (is_quoted && !matches(text, R"((?s)^\w*(R".*\)\w*"|(["'])(?:[^\\]|\\.)*\2)\w*\z)")) {
      throw Error(fmt::format("the body has a quote that is not closed: {}", text),
                  "close it; in a shell, put the body in single quotes");
    }
    if (text.starts_with("/*") && (text.size() < 4 || !text.ends_with("*/"))) {
      throw Error("the body has a comment that is not closed", "end it with */");
    }
  }
  if (body.ends_with('\\')) {
    throw Error("the body ends with a backslash", "remove it");
  }
  const Tokens tokens(body);
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens.is_any(at, "( ) [ ] { }") && tokens.partner(at) == at) {
      throw Error(
          fmt::format("the body has unbalanced {}: the {} in '{}' has no partner",
                      tokens.is_any(at, "{ }") ? "braces" : "brackets", tokens[at].text,
                      tokens.text({std::max<Index>(0, at - 6), std::min(tokens.size(), at + 4)})),
          "add its partner, or remove it");
    }
  }
}

void require_one_element(const Tokens& tokens, bool is_reduction) {
  bool has_lambda = false;
  for (Index at = 0; at < tokens.size(); ++at) {
    if (matches(tokens[at].text, "^__(shared__|syncthreads|syncwarp|shfl|ballot)")) {
      throw Error(fmt::format("the body has {}, and it is the work for one element, which cannot "
                              "count on other threads",
                              tokens[at].text),
                  "use --reduce, or write the kernel in a .cu file and add it with --wrap");
    }
    has_lambda = has_lambda || (tokens[at] == "]" && tokens.is_any(at + 1, "( {"));
    if (tokens[at] != "return" || has_lambda || (tokens[at + 1] != ";") == is_reduction) {
      continue;
    }
    if (is_reduction) {
      throw Error("the body has a return with no value, and --reduce needs a term for each element",
                  "return a value that changes nothing, such as 0 for a sum");
    }
    throw Error("the body returns a value, which nothing would use",
                "assign it to an element, as in y[i] = ..., or add --reduce sum");
  }
}

/// Adds the last semicolon, and the return before a reduction's lone expression.
std::string completed(const std::string& body, bool is_reduction) {
  const Tokens tokens(body);
  const Index last = tokens.size() - 1;
  Edits edits(body);
  if (is_reduction && !tokens.mentions({0, tokens.size()}, "return")) {
    if (last < 0 || tokens.find_outside(0, "; = += -= *= /= if for while {") < last) {
      throw Error("the body returns nothing, and --reduce needs a term for each element",
                  "write it as in: --body 'return x[i] * y[i];'");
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

/// Whether it can follow a + with no parentheses.
bool is_sum(const Tokens& tokens, Span span) {
  for (Index at = span.first; at < span.end; at = tokens.after(at)) {
    if (tokens[at].kind == TokenKind::symbol && !tokens.is_any(at, "+ - * / % . -> :: ( [")) {
      return false;
    }
  }
  return true;
}

/// A variable that hid an extent would change what a flat index means.
void require_unhidden(const Tokens& tokens, const KernelParameter& array) {
  const std::vector<std::string> names =
      product_of({array.shape.begin() + 1, array.shape.end()}).names();
  for (Index at = 1; at < tokens.size(); ++at) {
    if (has_item(names, tokens[at].text) && tokens.is_word(at - 1) &&
        !tokens.is_any(at - 1, "return else do case sizeof and or not")) {
      throw Error(fmt::format("the body declares {}, which hides an extent of {}{}",
                              tokens[at].text, array.name, shape_text(array.shape)),
                  "give that variable another name");
    }
  }
}

/// a[i][j][k] becomes a[(i * m + j) * n + k]. Only brackets change, so subscripts can nest.
void flatten(const Tokens& tokens, const std::vector<Index>& opens, const Shape& shape,
             Edits& edits) {
  const std::size_t rank = shape.size();
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const Span subscript = tokens.inside(opens[axis]);
    const bool is_plain =
        axis == 0 ? subscript.end == subscript.first + 1 : is_sum(tokens, subscript);
    std::string before = axis == 0 ? "[" + std::string(rank - 2, '(') : "";
    std::string after;
    if (!is_plain) {
      before += "(";
      after += ")";
    }
    if (axis + 1 == rank) {
      after += "]";
    } else {
      after += fmt::format("{} * {} + ", axis == 0 ? "" : ")", shape[axis + 1].factor());
    }
    edits.replace(tokens[opens[axis]].text, before);
    edits.replace(tokens[subscript.end].text, after);
  }
}

std::string for_device(const std::string& body, const KernelDeclaration& kernel,
                       bool has_host_complex) {
  const Tokens tokens(body);
  Edits edits(body);
  std::vector<const KernelParameter*> flattened;
  for (Index at = 0; at < tokens.size(); ++at) {
    if (!tokens.is_word(at) || tokens.is_any(at - 1, ". -> ::")) {
      continue;
    }
    if (has_host_complex && tokens[at] == "std" && tokens.is_any(at + 2, complex_names)) {
      edits.insert_before(tokens[at].text, "cuda::");
    }
    const KernelParameter* const array = kernel.find(std::string(tokens[at].text));
    if (array == nullptr) {
      continue;
    }
    std::vector<Index> opens;
    for (Index open = at + 1; tokens[open] == "["; open = tokens.after(open)) {
      opens.push_back(open);
    }
    const bool has_comma =
        !opens.empty() && tokens.find_outside(opens[0] + 1, ",") < tokens.partner(opens[0]);
    const bool is_called = tokens[at + 1] == "(" && array->is_array();
    if (has_comma || is_called || (opens.size() > 1 && opens.size() < array->shape.size())) {
      throw Error(
          fmt::format("the body has {}, which is no element of {}{}",
                      tokens.text({at, tokens.after(opens.empty() ? at + 1 : opens.back())}),
                      array->name, shape_text(array->shape)),
          "give one subscript for each extent, as in a[i][j], or one in all: a[i * n + j]");
    }
    if (opens.size() > 1 && array->shape.size() > 1) {
      flatten(tokens, opens, array->shape, edits);
      add_once(flattened, array);
    }
  }
  for (const KernelParameter* const array : flattened) {
    require_unhidden(tokens, *array);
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

KernelBody read_body(const std::string& typed, const KernelDeclaration& kernel, bool is_reduction,
                     bool has_host_complex) {
  const std::string whole = with_unix_line_ends(typed);
  std::string body(trim(whole));
  if (body.empty()) {
    return {};
  }
  require_closed(body);
  body = for_device(completed(body, is_reduction), kernel, has_host_complex);
  const Tokens tokens(body);
  require_one_element(tokens, is_reduction);

  KernelBody result;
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
