#include "kernel/subscripts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/edits.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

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

/// The parameter that the word at `at` names, or null.
const KernelParameter* parameter_at(const Tokens& tokens, Index at,
                                    const KernelDeclaration& kernel) {
  const bool is_name = tokens.is_word(at) && !tokens.is_any(at - 1, ". -> ::");
  return is_name ? kernel.find(std::string(tokens[at].text)) : nullptr;
}

/// The opening bracket of each subscript after the word at `at`.
std::vector<Index> subscripts_after(const Tokens& tokens, Index at) {
  std::vector<Index> opens;
  for (Index open = at + 1; tokens[open] == "["; open = tokens.after(open)) {
    opens.push_back(open);
  }
  return opens;
}

void require_element(const Tokens& tokens, Index at, const KernelParameter& array) {
  const std::vector<Index> opens = subscripts_after(tokens, at);
  const bool has_comma =
      !opens.empty() && tokens.find_outside(opens[0] + 1, ",") < tokens.partner(opens[0]);
  const bool is_called = tokens[at + 1] == "(" && array.is_array();
  if (has_comma || is_called || (opens.size() > 1 && opens.size() < array.shape.size())) {
    const char* const fix =
        is_called
            ? "use brackets, turn the order round and count from 0: Fortran's a(I, J) is "
              "a[J - 1][I - 1]"
            : "give one subscript for each extent, as in a[i][j], or one in all: a[i * n + j]";
    throw Error(fmt::format("the body has {}, which is no element of {}{}",
                            tokens.text({at, tokens.after(opens.empty() ? at + 1 : opens.back())}),
                            array.name, shape_text(array.shape)),
                fix);
  }
}

/// As in `const float* row = a[i];`, where a flat subscript could not be meant.
bool is_row(const Tokens& tokens, Index at, const KernelParameter& array) {
  return array.shape.size() == 2 && array.parts().pointers == 1 && tokens[at - 1] == "=" &&
         tokens[at - 3] == "*" && (tokens.is_word(at - 4) || tokens[at - 4] == ",") &&
         tokens[at - 4] != "else" && tokens[at + 1] == "[" &&
         tokens.is_any(tokens.after(at + 1), "; ,");
}

}  // namespace

std::string with_flat_subscripts(const std::string& body, const KernelDeclaration& kernel) {
  const Tokens tokens(body);
  Edits edits(body);
  std::vector<const KernelParameter*> flattened;
  for (Index at = 0; at < tokens.size(); ++at) {
    const KernelParameter* const array = parameter_at(tokens, at, kernel);
    if (array == nullptr) {
      continue;
    }
    require_element(tokens, at, *array);
    const std::vector<Index> opens = subscripts_after(tokens, at);
    if (opens.size() > 1 && array->shape.size() > 1) {
      flatten(tokens, opens, array->shape, edits);
      add_once(flattened, array);
    } else if (is_row(tokens, at, *array)) {
      const bool is_plain = tokens.partner(at + 1) == at + 3;
      edits.replace(tokens[at + 1].text, is_plain ? " + " : " + (");
      edits.replace(tokens[tokens.partner(at + 1)].text,
                    fmt::format("{} * {}", is_plain ? "" : ")", array->shape[1].factor()));
      add_once(flattened, array);
    }
  }
  for (const KernelParameter* const array : flattened) {
    require_unhidden(tokens, *array);
  }
  return edits.result();
}

std::string doubt_about_launch(const Tokens& body, const KernelDeclaration& kernel,
                               const KernelLaunch& launch) {
  for (Index at = 0; at < body.size() && launch.origin == KernelLaunch::Origin::shape; ++at) {
    const KernelParameter* const array = parameter_at(body, at, kernel);
    const std::vector<Index> opens = subscripts_after(body, at);
    if (array == nullptr || opens.size() != array->shape.size()) {
      continue;
    }
    for (std::size_t axis = 0; axis < opens.size(); ++axis) {
      const auto index = std::ranges::find(launch.indices, body.text(body.inside(opens[axis])));
      if (index == launch.indices.end()) {
        continue;
      }
      const Extent& bound = launch.bounds[index - launch.indices.begin()];
      const std::vector<std::string> of_bound = bound.names();
      const std::vector<std::string> of_array = array->shape[axis].names();
      if (!of_array.empty() && std::ranges::find_first_of(of_array, of_bound) == of_array.end()) {
        return fmt::format(
            "the body uses {0} in {1}{2}, and the launch has {0} < {3}. If {0} is to run "
            "to {4}, the kernel needs --over, --reduce, or const on its inputs",
            *index, array->name, shape_text(array->shape), bound.text(), array->shape[axis].text());
      }
    }
  }
  return {};
}

bool is_changed_in_place(const Tokens& body, Span value) {
  return body.is_any(value.end, "= += -= *= /= %= &= |= ^= <<= >>= ++ --") ||
         body.is_any(value.first - 1, "++ -- &");
}

}  // namespace cuweld
