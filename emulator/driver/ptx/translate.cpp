#include "driver/ptx/translate.hpp"

#include <fmt/format.h>

#include "driver/ptx/body.hpp"
#include "driver/ptx/refusal.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cuweld::driver {
namespace ptx {
namespace {

/// What goes around each operand's expression, and what comes before and after them all.
struct Replacement {
  struct Around {
    std::string before;
    std::string after;
  };
  std::string opening;
  std::vector<Around> operands;
  std::string closing;
};

AsmStatement read_or_stop(const Preprocessed& file, Index at) {
  std::optional<AsmStatement> statement = read_asm_statement(file.tokens(), at);
  if (!statement) {
    throw Error(file.place(at) + ": this asm statement cannot be read",
                R"(write it as asm("text" : "=r"(output) : "r"(input)))");
  }
  return std::move(*statement);
}

void apply(Preprocessed& file, Index at, const AsmStatement& statement,
           const Replacement& replacement) {
  file.replace(at, "do { " + replacement.opening);
  Index next = at + 1;
  for (std::size_t number = 0; number < statement.operands.size(); ++number) {
    const Index open = statement.operands[number].open;
    const Index close = file.tokens().partner(open);
    file.blank({next, open});
    file.replace(open, replacement.operands[number].before + "(");
    file.replace(close, ")" + replacement.operands[number].after + ";");
    next = close + 1;
  }
  file.blank({next, statement.close});
  file.replace(statement.close, " " + replacement.closing + "} while (0)");
}

Replacement only_mentioning_operands(const AsmStatement& statement) {
  const Replacement::Around mention = {"if (false) (void)", ""};
  return {"", std::vector(statement.operands.size(), mention), ""};
}

/// The host compiler reports a call of such a function only once it has decided to emit it.
std::string call_that_stops_the_build(const Preprocessed& file, Index at, std::string cause) {
  std::replace_if(
      cause.begin(), cause.end(),
      [](char letter) { return letter < ' ' || letter > '~' || letter == '"' || letter == '\\'; },
      '\'');
  return fmt::format(
      "void cuweld_inline_ptx_{0}() __attribute__((error(\"{1}: {2}; put plain CUDA C++ under #ifdef "
      "__CUWELD_EMULATOR__\"))); cuweld_inline_ptx_{0}(); ",
      at, file.place(at), cause);
}

/// Looks through the asm statements before `at`, as far back as a long function reaches.
std::optional<Statement> find_earlier_declaration(const Tokens& tokens, Index at,
                                                  std::string_view name) {
  constexpr Index reach = 20000;
  for (Index earlier = at - 1; earlier >= std::max<Index>(0, at - reach); --earlier) {
    const std::optional<AsmStatement> statement =
        is_any_of(tokens[earlier].text, {"asm", "__asm", "__asm__"})
            ? read_asm_statement(tokens, earlier)
            : std::nullopt;
    if (!statement || !contains(statement->text, ".reg")) {
      continue;
    }
    try {
      const std::vector<Statement> statements = parse(statement->text);
      for (const Statement* declaration : lasting_declarations(statements)) {
        if (declares(*declaration, name)) {
          return *declaration;
        }
      }
    } catch (const Refusal&) {
      // That statement has had its own refusal.
      continue;
    }
  }
  return std::nullopt;
}

/// Puts the text of each "C" operand in the place of its number.
std::string with_constant_strings(const Tokens& tokens, const AsmStatement& statement) {
  std::string text = statement.text;
  for (std::size_t number = statement.operands.size(); number-- > 0;) {
    if (statement.operands[number].letter() != 'C') {
      continue;
    }
    Index at = statement.operands[number].open + 1;
    const std::string piece = read_literals(tokens, at);
    if (at != tokens.partner(statement.operands[number].open)) {
      throw Refusal("a 'C' operand of inline PTX is emulated only as a string literal");
    }
    const std::string mark = fmt::format("%{}", number);
    for (std::size_t found = text.find(mark); found != std::string::npos;) {
      const bool is_whole = !is_number(text.substr(found + mark.size(), 1));
      if (is_whole) {
        text.replace(found, mark.size(), piece);
      }
      found = text.find(mark, found + (is_whole ? piece.size() : 1));
    }
  }
  return text;
}

Replacement::Around bind_input(const AsmOperand& operand, std::size_t number) {
  if (is_number(operand.constraint)) {
    return {fmt::format("cuweld_{} = cuweld_ptx::from_operand(", operand.constraint), ")"};
  }
  // A constant is converted to the type of its register.
  const char* const conversion =
      operand.letter() == 'f' ? "(float)" : (operand.letter() == 'd' ? "(double)" : "");
  return {fmt::format("__attribute__((unused)) cuweld_ptx::u64 {} = cuweld_ptx::from_operand({}",
                      operand_variable(number), conversion),
          ")"};
}

Replacement::Around bind_output(const AsmOperand& operand, std::size_t number) {
  const std::string first_value =
      operand.constraint.starts_with('+')
          ? fmt::format("cuweld_ptx::from_operand(cuweld_output_{})", number)
          : "0";
  return {fmt::format("auto&& cuweld_output_{} = ", number),
          fmt::format("; cuweld_ptx::u64 {} = {}", operand_variable(number), first_value)};
}

Replacement translated(const Tokens& tokens, Index at, const AsmStatement& statement) {
  const std::vector<Statement> statements = parse(with_constant_strings(tokens, statement));
  Names names(statements, statement.operands,
              [&](std::string_view name) { return find_earlier_declaration(tokens, at, name); });
  Replacement replacement;
  replacement.closing = write_body(statements, names, at);
  for (std::size_t number = 0; number < statement.operands.size(); ++number) {
    const AsmOperand& operand = statement.operands[number];
    if (!contains("hrlfdnC0123456789", std::string(1, operand.letter()))) {
      throw Refusal(fmt::format("the constraint '{}' of inline PTX is not emulated", operand.constraint));
    }
    if (operand.is_output) {
      replacement.operands.push_back(bind_output(operand, number));
      replacement.closing += fmt::format("cuweld_ptx::to_operand(cuweld_output_{}, {}); ", number,
                                         operand_variable(number));
    } else {
      replacement.operands.push_back(bind_input(operand, number));
    }
  }
  return replacement;
}

/// A statement with no instruction only keeps the compiler from moving or dropping code.
bool is_only_a_barrier(const AsmStatement& statement) {
  return !contains(statement.text, ";") && parse(statement.text).empty() &&
         std::ranges::none_of(statement.operands, [](const AsmOperand& operand) {
           return is_number(operand.constraint);
         });
}

}  // namespace
}  // namespace ptx

void translate_assembly(Preprocessed& file, Index at) {
  const ptx::AsmStatement statement = ptx::read_or_stop(file, at);
  ptx::Replacement replacement = ptx::only_mentioning_operands(statement);
  try {
    if (ptx::is_only_a_barrier(statement)) {
      replacement.operands.assign(statement.operands.size(), {"(void)", ""});
      replacement.closing = R"(__asm__ __volatile__("" ::: "memory"); )";
    } else {
      replacement = ptx::translated(file.tokens(), at, statement);
    }
  } catch (const ptx::Refusal& refusal) {
    replacement.opening = ptx::call_that_stops_the_build(file, at, refusal.what());
  }
  ptx::apply(file, at, statement, replacement);
}

void drop_assembly(Preprocessed& file, Index at) {
  const ptx::AsmStatement statement = ptx::read_or_stop(file, at);
  ptx::apply(file, at, statement, ptx::only_mentioning_operands(statement));
}

}  // namespace cuweld::driver
