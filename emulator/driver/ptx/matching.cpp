#include "driver/ptx/matching.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

#include "driver/ptx/refusal.hpp"
#include "driver/ptx/values.hpp"
#include "support/text.hpp"

namespace cuweld::driver::ptx {
namespace {

/// The place of one modifier in a form.
struct Slot {
  std::vector<std::string> choices;
  bool is_required = true;
  bool is_passed = true;
};

struct Pattern {
  const Form* form;
  std::vector<Slot> slots;
};

void add_choices(std::string_view text, std::vector<std::string>& choices) {
  for (const std::string& word : split(text, '|')) {
    const auto known = all_vocabularies();
    const auto found = std::ranges::find(known, word, &Vocabulary::name);
    if (found != known.end()) {
      add_choices(found->choices, choices);
    } else {
      choices.push_back(word);
    }
  }
}

Slot read_slot(std::string_view text) {
  Slot slot;
  if (text.starts_with('[')) {
    slot.is_required = false;
    add_choices(text.substr(1, text.size() - 2), slot.choices);
  } else if (text.starts_with('~')) {
    slot.is_required = slot.is_passed = false;
    add_choices(text.substr(1), slot.choices);
  } else {
    add_choices(text, slot.choices);
    slot.is_passed = slot.choices.size() > 1 || bits_of_type(text) != 0;
  }
  return slot;
}

/// Those of one opcode. They are read when first asked for, as most files use few.
const std::vector<Pattern>& patterns_of(const std::string& opcode) {
  static std::map<std::string, std::vector<Pattern>> by_opcode;
  const auto [entry, is_new] = by_opcode.try_emplace(opcode);
  if (!is_new) {
    return entry->second;
  }
  for (const Form& form : all_forms()) {
    const std::vector<std::string> parts = split(form.syntax, '.');
    if (has_item(read_slot(parts[0]).choices, opcode)) {
      // Where opcodes share a form, the opcode is a choice like any other.
      Pattern& pattern = entry->second.emplace_back(Pattern{&form, {}});
      std::ranges::transform(parts, std::back_inserter(pattern.slots), read_slot);
    }
  }
  return entry->second;
}

bool fits_letter(const Argument& argument, char letter, const PredicateTest& is_predicate) {
  switch (argument.shape) {
    case Argument::Shape::scalar:
      return letter == 'q' ? is_predicate(argument.parts[0].back()) : letter != 'm';
    case Argument::Shape::vector:
      return letter == 'D' || letter == 'A';
    case Argument::Shape::pair:
      return letter == 'p';
    default:
      return letter == 'm';
  }
}

bool fits_letters(std::span<const Argument> arguments, std::string_view letters,
                  const PredicateTest& is_predicate) {
  if (letters.ends_with('x') && arguments.size() < letters.size()) {
    letters.remove_suffix(1);
  }
  return std::ranges::equal(arguments, letters, [&](const Argument& argument, char letter) {
    return fits_letter(argument, letter, is_predicate);
  });
}

std::optional<Match> match_words(const Pattern& pattern, const std::vector<std::string>& words) {
  std::vector<std::string_view> filled(pattern.slots.size());
  for (const std::string& word : words) {
    std::size_t at = 0;
    while (at < filled.size() &&
           !(filled[at].empty() && has_item(pattern.slots[at].choices, word))) {
      ++at;
    }
    if (at == filled.size()) {
      return std::nullopt;
    }
    filled[at] = word;
  }
  Match match{pattern.form, {}, {}};
  for (std::size_t at = 0; at < filled.size(); ++at) {
    const std::string word(filled[at]);
    if (word.empty() && pattern.slots[at].is_required) {
      return std::nullopt;
    }
    if (bits_of_type(word) != 0) {
      match.types.push_back(word);
    }
    if (pattern.slots[at].is_passed) {
      match.template_arguments.push_back(
          bits_of_type(word) != 0 ? word : "dot_" + (word.empty() ? "none" : word));
    }
  }
  return match;
}

}  // namespace

Match find_form(const Statement& instruction, const PredicateTest& is_predicate) {
  // Without clusters, a block's own shared memory is all that there is.
  const std::vector<std::string> words =
      split(replace_all(instruction.name, ".shared::cta", ".shared"), '.');
  std::span<const Argument> arguments = instruction.arguments;
  if (has_item(words, "L2::cache_hint") && !arguments.empty()) {
    arguments = arguments.first(arguments.size() - 1);
  }
  bool has_other_arguments = false;
  for (const Pattern& pattern : patterns_of(words[0])) {
    if (std::optional<Match> match = match_words(pattern, words)) {
      if (fits_letters(arguments, pattern.form->arguments, is_predicate)) {
        return std::move(*match);
      }
      has_other_arguments = true;
    }
  }
  throw Refusal(fmt::format("the PTX instruction {} is not emulated{}", instruction.name,
                            has_other_arguments ? " with these operands" : ""));
}

}  // namespace cuweld::driver::ptx
