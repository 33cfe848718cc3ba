#include "build/scripts/make_functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "build/scripts/make_patterns.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Arguments = std::vector<std::string>;

/// A function may repeat its other arguments for each word of its last, so this limits the product
/// of their sizes.
constexpr std::size_t most_work = 1 << 24;

template <typename Words>
std::string joined(const Words& words) {
  return fmt::format("{}", fmt::join(words, " "));
}

template <typename Change>
std::string for_each_word(const std::string& text, Change change) {
  std::vector<std::string> words;
  for (const std::string& word : make_words(text)) {
    words.push_back(change(word));
  }
  return joined(words);
}

std::string subst(const Arguments& arguments) {
  if (arguments[0].empty()) {
    return arguments[2] + arguments[1];
  }
  return replace_all(arguments[2], arguments[0], arguments[1]);
}

std::string patsubst(const Arguments& arguments) {
  return for_each_word(arguments[2], [&](const std::string& word) {
    const std::optional<std::string> stem = stem_of(word, trim(arguments[0]));
    return stem ? with_stem(trim(arguments[1]), *stem) : word;
  });
}

/// A word that is not known is kept either way, so that the doubt about it is not lost.
std::string filtered(const Arguments& arguments, bool keeps_matches) {
  const std::vector<std::string> patterns = make_words(arguments[0]);
  std::vector<std::string> kept;
  for (const std::string& word : make_words(arguments[1])) {
    const auto fits = [&](const std::string& one) { return stem_of(word, one).has_value(); };
    if (has_unknown(word) || std::ranges::any_of(patterns, fits) == keeps_matches) {
      kept.push_back(word);
    }
  }
  return joined(kept);
}

std::string filter(const Arguments& arguments) { return filtered(arguments, true); }

std::string filter_out(const Arguments& arguments) { return filtered(arguments, false); }

std::string addprefix(const Arguments& arguments) {
  return for_each_word(arguments[1], [&](const std::string& word) { return arguments[0] + word; });
}

std::string addsuffix(const Arguments& arguments) {
  return for_each_word(arguments[1], [&](const std::string& word) { return word + arguments[0]; });
}

std::string notdir(const Arguments& arguments) {
  return for_each_word(arguments[0],
                       [](const std::string& word) { return word.substr(word.rfind('/') + 1); });
}

std::string basename(const Arguments& arguments) {
  return for_each_word(arguments[0], [](const std::string& word) {
    return pattern(R"(\.[^./\x01]*$)").replace(word, "");
  });
}

std::string sort(const Arguments& arguments) {
  const std::vector<std::string> words = make_words(arguments[0]);
  return joined(std::set(words.begin(), words.end()));
}

std::string strip(const Arguments& arguments) { return joined(make_words(arguments[0])); }

constexpr std::array text_functions = {
    TextFunction{.name = "subst", .argument_count = 3, .picks_words = true, .apply = subst},
    TextFunction{.name = "patsubst", .argument_count = 3, .picks_words = true, .apply = patsubst},
    TextFunction{.name = "filter", .argument_count = 2, .picks_words = true, .apply = filter},
    TextFunction{
        .name = "filter-out", .argument_count = 2, .picks_words = true, .apply = filter_out},
    TextFunction{.name = "addprefix", .argument_count = 2, .apply = addprefix},
    TextFunction{.name = "addsuffix", .argument_count = 2, .apply = addsuffix},
    TextFunction{.name = "notdir", .apply = notdir},
    TextFunction{.name = "basename", .apply = basename},
    TextFunction{.name = "sort", .apply = sort},
    TextFunction{.name = "strip", .apply = strip},
};

}  // namespace

std::vector<std::string> split_arguments(std::string_view text, std::size_t most) {
  std::vector<std::string> arguments(1);
  int open_brackets = 0;
  for (const char letter : text) {
    if (letter == ',' && open_brackets == 0 && arguments.size() < most) {
      arguments.emplace_back();
      continue;
    }
    if (letter == '(' || letter == '{') {
      ++open_brackets;
    } else if (letter == ')' || letter == '}') {
      --open_brackets;
    }
    arguments.back() += letter;
  }
  return arguments;
}

std::optional<TracedText> TextFunction::call(const std::vector<TracedText>& arguments,
                                             Origin origin) const {
  if (arguments.size() != argument_count) {
    return std::nullopt;
  }
  const TracedText& first = arguments.front();
  if (picks_words && (has_unknown(first.text()) || first.origin().is_conditional())) {
    return std::nullopt;
  }
  Arguments texts;
  std::size_t total_size = 0;
  for (const TracedText& argument : arguments) {
    texts.push_back(argument.text());
    total_size += argument.text().size();
    origin.certainty = std::max(origin.certainty, argument.origin().certainty);
  }
  const std::size_t last_size = texts.back().size();
  if ((total_size - last_size) * last_size > most_work) {
    return std::nullopt;
  }
  return TracedText(apply(texts), origin);
}

const TextFunction* text_function_named(std::string_view name) {
  for (const TextFunction& function : text_functions) {
    if (function.name == name) {
      return &function;
    }
  }
  return nullptr;
}

}  // namespace cuweld
