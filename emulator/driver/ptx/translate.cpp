#include "driver/ptx/translate.hpp"

#include <fmt/format.h>

#include "driver/ptx/body.hpp"
#include "driver/ptx/constant_strings.hpp"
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
      "void cuweld_inline_ptx_{0}() __attribute__((error(\"{1}: {2}; put plain CUDA C++ under "
      "#ifdef "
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

Replacement::Around bind_input(std::size_t number) {
  return {fmt::format("__attribute__((unused)) cuweld_ptx::u64 {} = cuweld_ptx::from_operand(",
                      operand_variable(number)),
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

std::string body_for(const Tokens& tokens, Index at, const AsmStatement& statement,
                     std::string_view text, std::size_t variant) {
  const std::vector<Statement> statements = parse(text);
  Names names(statements, statement.operands,
              [&](std::string_view name) { return find_earlier_declaration(tokens, at, name); });
  return write_body(statements, names, fmt::format("{}_{}", at, variant));
}

/// Where there are several spellings, one that is refused may never be used. So it stops the
/// program if it is, and the build only if all are refused.
std::string body_for_any_spelling(const Tokens& tokens, Index at, const AsmStatement& statement) {
  const std::vector<Spelling> spellings = possible_spellings(tokens, statement);
  if (spellings[0].condition.empty()) {
    return body_for(tokens, at, statement, spellings[0].text, 0);
  }
  std::string branches;
  for (std::size_t variant = 0; variant < spellings.size(); ++variant) {
    try {
      branches += fmt::format("if ({}) {{ {}}} else ", spellings[variant].condition,
                              body_for(tokens, at, statement, spellings[variant].text, variant));
    } catch (const Refusal&) {
      if (branches.empty() && variant + 1 == spellings.size()) {
        throw;
      }
    }
  }
  return branches + "{ cuweld_ptx::stop_at_unknown_spelling(); } ";
}

Replacement translated(const Tokens& tokens, Index at, const AsmStatement& statement) {
  Replacement replacement;
  replacement.closing = body_for_any_spelling(tokens, at, statement);
  for (std::size_t number = 0; number < statement.operands.size(); ++number) {
    const AsmOperand& operand = statement.operands[number];
    if (!contains("hrlfdnC", std::string(1, operand.letter()))) {
      throw Refusal(
          fmt::format("the constraint '{}' of inline PTX is not emulated", operand.constraint));
    }
    if (operand.is_output) {
      replacement.operands.push_back(bind_output(operand, number));
      replacement.closing += fmt::format("cuweld_ptx::to_operand(cuweld_output_{}, {}); ", number,
                                         operand_variable(number));
    } else {
      replacement.operands.push_back(bind_input(number));
    }
  }
  return replacement;
}

/// A statement with no instruction only keeps the compiler from moving or dropping code.
bool is_only_a_barrier(const AsmStatement& statement) {
  const auto is_text = [](const AsmOperand& operand) { return operand.letter() == 'C'; };
  return !contains(statement.text, ";") && std::ranges::none_of(statement.operands, is_text) &&
         parse(statement.text).empty();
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

bool has_ptx_that_observes_convergence(const Tokens& tokens, Span code) {
  for (Index at = code.first; at < code.end; ++at) {
    if (tokens[at].kind == TokenKind::string && contains(tokens[at].text, "activemask.b32")) {
      return true;
    }
  }
  return false;
}

}  // namespace cuweld::driver
