#include "driver/ptx/constant_strings.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "driver/ptx/names.hpp"
#include "driver/ptx/refusal.hpp"
#include "support/text.hpp"

namespace cuweld::driver::ptx {
namespace {

/// The text of each NAME[...] = "TEXT", with the literals that spell it.
std::map<std::string, std::string> arrays_named(const Tokens& tokens, std::string_view name) {
  std::map<std::string, std::string> found;
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == name && tokens[at + 1] == "[" && tokens[tokens.after(at + 1)] == "=") {
      const Index first = tokens.after(at + 1) + 1;
      Index next = first;
      const std::string text = read_literals(tokens, next);
      const std::string literals = tokens.text({first, next});
      // A raw literal that spans lines cannot be repeated without adding some.
      if (next > first && !contains(literals, "\n")) {
        found.emplace(text, literals);
      }
    }
  }
  return found;
}

std::string with_operand(std::string text, std::size_t number, std::string_view piece) {
  const std::string mark = fmt::format("%{}", number);
  for (std::size_t found = text.find(mark); found != std::string::npos;) {
    const bool is_whole = !is_number(text.substr(found + mark.size(), 1));
    if (is_whole) {
      text.replace(found, mark.size(), piece);
    }
    found = text.find(mark, found + (is_whole ? piece.size() : 1));
  }
  return text;
}

std::vector<Spelling> spell_operand(const Tokens& tokens, const Spelling& so_far, Index open,
                                    std::size_t number) {
  const Index close = tokens.partner(open);
  std::vector<Spelling> spellings;
  for (const auto& [piece, literals] : arrays_named(tokens, tokens[close - 1].text)) {
    spellings.push_back(
        {with_operand(so_far.text, number, piece),
         fmt::format("{}{}cuweld_ptx::spells({}, {})", so_far.condition,
                     so_far.condition.empty() ? "" : " && ", operand_variable(number), literals)});
  }
  if (spellings.empty()) {
    throw Refusal(
        "a 'C' operand of inline PTX is emulated only as an array that is set to a literal");
  }
  return spellings;
}

}  // namespace

std::vector<Spelling> possible_spellings(const Tokens& tokens, const AsmStatement& statement) {
  std::vector<Spelling> spellings = {{statement.text, ""}};
  for (std::size_t number = 0; number < statement.operands.size(); ++number) {
    if (statement.operands[number].letter() != 'C') {
      continue;
    }
    for (const Spelling& so_far : std::exchange(spellings, {})) {
      std::ranges::move(spell_operand(tokens, so_far, statement.operands[number].open, number),
                        std::back_inserter(spellings));
    }
  }
  return spellings;
}

}  // namespace cuweld::driver::ptx
