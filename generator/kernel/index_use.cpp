#include "kernel/index_use.hpp"

#include <algorithm>
#include <set>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

IndexUse::IndexUse(const Tokens& body, char axis)
    : body_(body), axis_(1, axis), has_blocks_(reads("blockIdx")) {
  for (Index at = 0; at < body_.size(); ++at) {
    if (is_built_in(at, "blockIdx") && body_[at - 1] == "=" && body_.is_any(at + 3, "; ,")) {
      block_aliases_.push_back(body_[at - 2].text);
    }
  }
}

bool IndexUse::is_built_in(Index at, std::string_view variable) const {
  return body_[at] == variable && body_[at + 1] == "." && body_[at + 2] == axis_;
}

/// Empty unless the block's index starts at `at`.
Span IndexUse::block_index_at(Index at) const {
  if (is_built_in(at, "blockIdx")) {
    return {at, at + 3};
  }
  return {at, has_item(block_aliases_, body_[at].text) ? at + 1 : at};
}

bool IndexUse::reads(std::string_view variable) const {
  for (Index at = 0; at < body_.size(); ++at) {
    if (is_built_in(at, variable)) {
      return true;
    }
  }
  return false;
}

std::vector<std::string> IndexUse::factors() const {
  std::vector<std::string> found;
  for (Index at = 0; at < body_.size(); ++at) {
    Span index = block_index_at(at);
    if (index.empty()) {
      continue;
    }
    // Look past a cast, as in size_t(blockIdx.x) * blockDim.x.
    if (body_.is_any(index.first - 1, "( {") && body_.partner(index.first - 1) == index.end) {
      ++index.end;
    }
    if (body_[index.end] == "*") {
      const Index factor = index.end + 1;
      if (body_.mentions({factor, body_.after(factor)}, "blockDim")) {
        found.emplace_back("blockDim");
      } else {
        const bool is_cast = body_[factor] == "(" && body_.is_word(body_.after(factor));
        found.emplace_back(body_[is_cast ? body_.after(factor) : factor].text);
      }
    }
    if (body_[index.first - 1] == "*") {
      const Index factor = index.first - 2;
      found.emplace_back(body_[body_[factor - 1] == "." ? factor - 2 : factor].text);
    }
  }
  return found;
}

/// Only those that divide all that comes before them count.
std::vector<std::string> IndexUse::divisors_in(Span expression) const {
  if (body_[expression.first] == "(" && body_.after(expression.first) == expression.end) {
    return divisors_in(body_.inside(expression.first));
  }
  std::vector<std::string> divisors;
  for (Index at = expression.first; at < expression.end; at = body_.after(at)) {
    if (body_.is_any(at, "+ -")) {
      return {};
    }
    const bool is_warp_shift = body_[at] == ">" && body_[at + 1] == ">" && body_[at + 2] == "5";
    if (is_warp_shift ||
        (body_[at] == "/" && matches(body_[at + 1].text, "(?i)^k?warp(_?size)?$"))) {
      divisors.emplace_back("32");
    } else if (body_[at] == "/") {
      divisors.push_back(body_.text({at + 1, body_.after(at + 1)}));
    }
  }
  return divisors;
}

/// For the assignment to the word at `at`. Nothing unless its value is made from this axis's index,
/// or is a quotient of one of the `earlier` variables.
std::optional<IndexUse::Variable> IndexUse::variable_at(
    Index at, const std::vector<Variable>& earlier) const {
  const Span value{at + 2, body_.find_outside(at + 2, "; ,")};
  Variable variable{body_[at].text, {at, body_.size()}, divisors_in(value)};
  for (Index word = value.first; word < value.end; ++word) {
    if (has_blocks_ ? !block_index_at(word).empty() : is_built_in(word, "threadIdx")) {
      return variable;
    }
    const auto origin = std::ranges::find(earlier, body_[word].text, &Variable::name);
    if (origin != earlier.end() && !variable.divisors.empty()) {
      std::ranges::copy(origin->divisors, std::back_inserter(variable.divisors));
      return variable;
    }
  }
  return std::nullopt;
}

std::vector<IndexUse::Variable> IndexUse::index_variables() const {
  std::vector<Variable> variables;
  std::set<std::string_view> assigned;
  for (Index at = 0; at < body_.size(); ++at) {
    if (body_[at + 1] != "=" || !body_.is_word(at)) {
      continue;
    }
    const auto known = std::ranges::find(variables, body_[at].text, &Variable::name);
    if (known != variables.end()) {
      known->life.end = std::min(known->life.end, at);
    } else if (assigned.insert(body_[at].text).second) {
      if (const std::optional<Variable> variable = variable_at(at, variables)) {
        variables.push_back(*variable);
      }
    }
  }
  return variables;
}

std::vector<IndexUse::Limit> IndexUse::limits() const {
  std::vector<Limit> found;
  for (const Variable& variable : index_variables()) {
    for (Index at = variable.life.first; at < variable.life.end; ++at) {
      // In a loop over a tile, the test is as in `y + step < height`.
      const Index sign = body_[at + 1] == "+" && body_.is_word(at + 2) ? at + 3 : at + 1;
      // The lexer gives a shift as two tokens.
      if (body_[at] == variable.name && body_.is_any(sign, "< <= >= >") &&
          !body_.is_any(sign + 1, "< >")) {
        found.push_back({{sign + 1, body_.find_outside(sign + 1, "&& || ; ? and or")},
                         body_.is_any(sign, "<= >"),
                         variable.divisors});
      }
    }
  }
  return found;
}

}  // namespace cuweld
