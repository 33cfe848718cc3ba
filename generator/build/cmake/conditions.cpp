#include <algorithm>

#include "build/cmake/arguments.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Nothing stands for undecided.
using Truth = std::optional<bool>;

bool is_settled(const TracedText& value) {
  return !has_unknown(value.text()) && value.origin().certainty == Certainty::sure;
}

bool is_true_constant(std::string_view value) {
  return is_any_of(to_upper(value), {"ON", "YES", "TRUE", "Y"}) ||
         (is_number(value) && leading_number(value) != 0);
}

class ConditionReader {
 public:
  ConditionReader(const CMakeCall& call, const CMakeState& state) : call_(call), state_(state) {}

  /// CMake gives AND and OR the same rank, and works from left to right.
  Truth read_chain() {
    Truth result = read_term();
    while (is_any_of(call_.word(at_), {"AND", "OR"})) {
      const bool deciding_value = call_.word(at_++) == "OR";
      const Truth next = read_term();
      if (result == deciding_value || next == deciding_value) {
        result = deciding_value;
      } else if (!next) {
        result = std::nullopt;
      }
    }
    return result;
  }

 private:
  Truth read_term() {
    if (call_.word(at_) == "NOT") {
      ++at_;
      const Truth inner = read_term();
      return inner ? Truth(!*inner) : std::nullopt;
    }
    if (call_.word(at_) == "(") {
      ++at_;
      const Truth inner = read_chain();
      ++at_;
      return inner;
    }
    const std::size_t first = at_;
    while (at_ < call_.arguments.size() && !is_any_of(call_.word(at_), {"AND", "OR", ")"})) {
      ++at_;
    }
    return decide_test(
        std::span(call_.arguments).subspan(std::min(first, call_.arguments.size()), at_ - first));
  }

  [[nodiscard]] Truth decide_test(std::span<const TracedText> words) const {
    if (!std::ranges::all_of(words, is_settled)) {
      return std::nullopt;
    }
    if (words.size() == 1) {
      return truth_of(words[0].text());
    }
    if (words.size() == 3 && words[1].text() == "STREQUAL") {
      const std::optional<std::string> left = operand(words[0].text());
      const std::optional<std::string> right = operand(words[2].text());
      return left && right ? Truth(*left == *right) : std::nullopt;
    }
    if (words.size() == 2 && words[0].text() == "TARGET") {
      const auto is_sure = [](const CMakeTarget* target) { return target->branch == 0; };
      if (std::ranges::any_of(state_.targets_named(words[1].text()), is_sure)) {
        return true;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Truth truth_of(const std::string& word) const {
    if (is_true_constant(word) || is_false_constant(word)) {
      return is_true_constant(word);
    }
    const TracedText* const value = state_.variables.find(word);
    if (value == nullptr || !is_settled(*value)) {
      return std::nullopt;
    }
    return !is_false_constant(value->text());
  }

  /// A bare name that nothing here sets may be a variable that something else does.
  [[nodiscard]] std::optional<std::string> operand(const std::string& word) const {
    if (const TracedText* const value = state_.variables.find(word)) {
      return is_settled(*value) ? std::optional(value->text()) : std::nullopt;
    }
    return is_written_bare(word) ? std::nullopt : std::optional(word);
  }

  [[nodiscard]] bool is_written_bare(const std::string& word) const {
    const std::vector<CMakeArgument>& written = call_.command.arguments;
    return std::ranges::find(written, word, &CMakeArgument::text) != written.end();
  }

  const CMakeCall& call_;
  const CMakeState& state_;
  std::size_t at_ = 0;
};

}  // namespace

bool is_false_constant(std::string_view value) {
  return is_any_of(to_upper(value), {"", "0", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND"}) ||
         value.ends_with("-NOTFOUND");
}

std::optional<bool> decide_condition(const CMakeCall& call, const CMakeState& state) {
  // The reader goes one call deeper for each NOT and each parenthesis.
  constexpr std::size_t most_words = 200;
  if (call.arguments.size() > most_words) {
    return std::nullopt;
  }
  return ConditionReader(call, state).read_chain();
}

}  // namespace cuweld
