// Generator expressions, such as $<$<COMPILE_LANGUAGE:CUDA>:-G>.

#include <algorithm>

#include "build/cmake/arguments.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr int deepest_expression = 50;

class ExpressionReader {
 public:
  ExpressionReader(const TracedText& source, std::string_view language)
      : source_(source), rest_(source.text()), language_(language) {}

  /// Reads up to one of `stops`, which is left unread.
  TracedText read(std::string_view stops = {}, int depth = 0) {
    TracedText result;
    while (!rest_.empty() && stops.find(rest_[0]) == std::string_view::npos) {
      if (rest_.starts_with("$<") && depth < deepest_expression) {
        result.add(read_expression(depth + 1));
        continue;
      }
      const std::string_view plain = rest_.substr(0, rest_.find_first_of("$:,>", 1));
      result.add(source_.part(plain));
      rest_.remove_prefix(plain.size());
    }
    return result;
  }

 private:
  TracedText read_expression(int depth) {
    const Origin origin = source_.origin_of(rest_.substr(0, 2));
    rest_.remove_prefix(2);
    const TracedText name = read(":>", depth);
    // What follows a condition is one text, commas and all.
    const bool is_condition = is_number(name.text()) || has_unknown(name.text());
    std::vector<TracedText> operands;
    while (!rest_.empty() && rest_[0] != '>') {
      rest_.remove_prefix(1);
      operands.push_back(read(is_condition ? ">" : ",>", depth));
    }
    rest_.remove_prefix(std::min<std::size_t>(rest_.size(), 1));
    if (operands.empty()) {
      operands.emplace_back();
    }
    if (is_condition) {
      return under(name.text(), operands[0]);
    }
    if (const std::optional<bool> truth = decide(name.text(), operands)) {
      return {*truth ? "1" : "0", origin};
    }
    return text_of(name.text(), operands, origin);
  }

  static TracedText under(const std::string& condition, TracedText text) {
    if (condition == "0") {
      return {};
    }
    if (condition != "1") {
      text.weaken(Certainty::conditional);
    }
    return text;
  }

  [[nodiscard]] std::optional<bool> decide(const std::string& name,
                                           const std::vector<TracedText>& operands) const {
    const auto count = [&](std::string_view value) {
      return std::ranges::count(operands, value, &TracedText::text);
    };
    const std::string& first = operands[0].text();
    if (name == "COMPILE_LANGUAGE" && !has_unknown(first)) {
      return count(language_) > 0;
    }
    if (name == "COMPILE_LANG_AND_ID" && (first != language_ || count("NVIDIA") > 0)) {
      return first == language_;
    }
    if (name == "NOT" && is_number(first)) {
      return first == "0";
    }
    if (name == "AND" && (count("0") > 0 || count("1") == std::ssize(operands))) {
      return count("0") == 0;
    }
    if (name == "OR" && (count("1") > 0 || count("0") == std::ssize(operands))) {
      return count("1") > 0;
    }
    return std::nullopt;
  }

  static TracedText text_of(const std::string& name, const std::vector<TracedText>& operands,
                            Origin origin) {
    if (name == "INSTALL_INTERFACE") {
      return {};
    }
    if (name == "IF" && operands.size() == 3) {
      const std::string& test = operands[0].text();
      if (is_number(test)) {
        return operands[test == "1" ? 1 : 2];
      }
      return any_one_of({operands[1], operands[2]});
    }
    if (name == "TARGET_OBJECTS") {
      return {std::string(objects_mark) + operands[0].text(), origin};
    }
    const bool names_feature_first = is_any_of(name, {"LINK_LIBRARY", "LINK_GROUP"});
    if (!names_feature_first &&
        !is_any_of(name, {"BUILD_INTERFACE", "BUILD_LOCAL_INTERFACE", "LINK_ONLY", "COMPILE_ONLY",
                          "HOST_LINK", "DEVICE_LINK", "TARGET_NAME_IF_EXISTS", "TARGET_NAME"})) {
      return {unknown_value(), origin};
    }
    TracedText joined;
    for (std::size_t i = names_feature_first ? 1 : 0; i < operands.size(); ++i) {
      joined.add_item(operands[i], names_feature_first ? ";" : ",");
    }
    return joined;
  }

  const TracedText& source_;
  std::string_view rest_;
  std::string_view language_;
};

}  // namespace

TracedText evaluate_expressions(const TracedText& text, std::string_view language) {
  if (!contains(text.text(), "$<")) {
    return text;
  }
  return ExpressionReader(text, language).read();
}

}  // namespace cuweld
