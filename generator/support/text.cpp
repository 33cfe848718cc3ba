#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>
#include <span>
#include <utility>

#include "support/error.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return result;
}

std::string to_upper(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string without_spaces(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return rest;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string first_few(const std::vector<std::string>& names, std::size_t most) {
  const std::span<const std::string> shown(names.data(), std::min(names.size(), most));
  std::string text = fmt::format("{}", fmt::join(shown, ", "));
  if (shown.size() < names.size()) {
    text += fmt::format(" and {} more", names.size() - shown.size());
  }
  return text;
}

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

int leading_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.emplace_back(text.substr(0, end));
  }
  return pieces;
}

bool is_listed(std::string_view word, std::string_view list) {
  if (word.empty()) {
    return false;
  }
  // This is asked of nearly every token, so letters are compared only where the length fits.
  for (std::size_t at = list.find(word[0]); at != std::string_view::npos;
       at = list.find(word[0], at + 1)) {
    const std::size_t end = at + word.size();
    const bool starts_item = at == 0 || list[at - 1] == ' ';
    const bool ends_item = end == list.size() || (end < list.size() && list[end] == ' ');
    if (starts_item && ends_item && list.substr(at, word.size()) == word) {
      return word.find(' ') == std::string_view::npos;
    }
  }
  return false;
}

std::string shell_quoted(std::string_view word) {
  const std::string_view plain_marks = on_windows ? R"(_-+=/.:\)" : "_-+=/.,:@%";
  const auto is_plain = [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter > 127 ||
           plain_marks.find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) {
    return std::string(word);
  }
  if (on_windows) {
    // These are the quotes that both PowerShell and the Command Prompt know.
    // A lone backslash would escape the closing one.
    const char* const closing = word.ends_with('\\') ? R"(\")" : R"(")";
    return '"' + replace_all(word, R"(")", R"("")") + closing;
  }
  return "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::string shell_quoted(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += (line.empty() ? "" : " ") + shell_quoted(word);
  }
  return line;
}

std::optional<std::string> nearest(std::string_view typed,
                                   const std::vector<std::string>& choices) {
  std::optional<std::string> best;
  std::size_t best_distance = std::max<std::size_t>(3, typed.size() / 3 + 1);
  for (const std::string& choice : choices) {
    const std::size_t distance = edit_distance(to_lower(typed), to_lower(choice));
    if (distance < best_distance && distance < choice.size()) {
      best = choice;
      best_distance = distance;
    }
  }
  return best;
}

void require_choice(std::string_view flag, const std::string& typed,
                    const std::vector<std::string>& choices) {
  if (std::ranges::find(choices, typed) == choices.end()) {
    const std::optional<std::string> guess = nearest(typed, choices);
    throw Error(fmt::format("there is no {} called '{}'", flag, typed),
                fmt::format("{}the {}s are {}",
                            guess ? fmt::format("did you mean --{} {}? ", flag, *guess) : "", flag,
                            fmt::join(choices, ", ")));
  }
}

}  // namespace cuweld
