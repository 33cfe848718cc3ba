#include "kernel/index_use.hpp"

#include <algorithm>
#include <set>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

IndexUse::IndexUse(const Tokens& body, char axis) : body_(body), axis_(1, axis) {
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

bool IndexUse::divides_by_warp(Span expression) const {
  for (Index at = expression.first; at < expression.end; ++at) {
    const bool is_shift = body_[at] == ">" && body_[at + 1] == ">" && body_[at + 2] == "5";
    if (is_shift ||
        (body_[at] == "/" && matches(body_[at + 1].text, "(?i)^(32|k?warp_?size|warp)$"))) {
      return true;
    }
  }
  return false;
}

std::vector<IndexUse::Variable> IndexUse::index_variables() const {
  const bool has_blocks = reads("blockIdx");
  std::vector<Variable> variables;
  std::set<std::string_view> assigned;
  for (Index at = 0; at < body_.size(); ++at) {
    if (body_[at + 1] != "=" || !body_.is_word(at)) {
      continue;
    }
    const std::string_view name = body_[at].text;
    if (!assigned.insert(name).second) {
      for (Variable& variable : variables) {
        if (variable.name == name) {
          variable.life.end = std::min(variable.life.end, at);
        }
      }
      continue;
    }
    const Span value{at + 2, body_.find_outside(at + 2, "; ,")};
    const bool counts_warps = divides_by_warp(value);
    for (Index word = value.first; word < value.end; ++word) {
      const bool is_index =
          has_blocks ? !block_index_at(word).empty() : is_built_in(word, "threadIdx");
      const bool is_from_index =
          std::ranges::count(variables, body_[word].text, &Variable::name) > 0;
      if (is_index || (is_from_index && counts_warps)) {
        variables.push_back({name, {at, body_.size()}, counts_warps});
        break;
      }
    }
  }
  return variables;
}

std::vector<IndexUse::Limit> IndexUse::limits() const {
  std::vector<Limit> found;
  for (const Variable& variable : index_variables()) {
    for (Index at = variable.life.first; at < variable.life.end; ++at) {
      // The lexer gives a shift as two tokens.
      if (body_[at] == variable.name && body_.is_any(at + 1, "< <= >= >") &&
          !body_.is_any(at + 2, "< >")) {
        found.push_back({{at + 2, body_.find_outside(at + 2, "&& || ; ? and or")},
                         body_.is_any(at + 1, "<= >"),
                         variable.counts_warps});
      }
    }
  }
  return found;
}

}  // namespace cuweld
