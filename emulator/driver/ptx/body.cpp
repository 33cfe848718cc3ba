#include "driver/ptx/body.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/ptx/matching.hpp"
#include "driver/ptx/refusal.hpp"
#include "driver/ptx/values.hpp"
#include "support/text.hpp"

namespace cuweld::driver::ptx {
namespace {

/// The arguments of one instruction's function, and where its results go.
struct Call {
  std::vector<std::string> template_arguments;
  std::vector<std::string> arguments = {};
  /// An empty one is the sink, _.
  std::vector<std::string> results = {};
  bool returns_vector = false;
};

/// Takes the selector off a video instruction's operand, such as %1.b0 or a.h10.
std::string take_selector(Expression& expression) {
  std::string& name = expression.back();
  const std::size_t dot = name.rfind('.');
  const std::string selector = dot == std::string::npos ? "" : name.substr(dot + 1);
  if (selector.size() < 2 || selector.size() > 5 || (selector[0] != 'b' && selector[0] != 'h') ||
      !is_number(selector.substr(1))) {
    return "cuweld_ptx::Selector{0, 0}";
  }
  name.resize(dot);
  return fmt::format("cuweld_ptx::Selector{{{}, 0x1{}}}", selector[0] == 'b' ? 8 : 16,
                     selector.substr(1));
}

class BodyWriter {
 public:
  BodyWriter(const std::vector<Statement>& statements, Names& names, std::string_view tag)
      : statements_(statements), names_(names), tag_(tag) {}

  std::string run() {
    std::string code;
    for (position_ = 0; position_ < statements_.size(); ++position_) {
      const Statement& statement = statements_[position_];
      if (statement.kind == Statement::Kind::label) {
        code += label(position_) + ": __attribute__((unused)); ";
      } else if (statement.kind == Statement::Kind::instruction) {
        code += write_instruction(statement);
      }
    }
    // They come first, as a goto may not pass a declaration.
    std::string declarations;
    for (const std::string& variable : names_.variables()) {
      declarations += fmt::format("__attribute__((unused)) cuweld_ptx::u64 {} = 0; ", variable);
    }
    return declarations + code;
  }

 private:
  [[nodiscard]] std::string label(std::size_t position) const {
    return fmt::format("cuweld_label_{}_{}", tag_, position);
  }

  std::string write_instruction(const Statement& instruction) {
    std::string code = is_any_of(instruction.name, {"bra", "bra.uni"}) ? write_branch(instruction)
                                                                       : write_call(instruction);
    if (instruction.guard.empty()) {
      return code;
    }
    return fmt::format("if ({}) {{ {}}} ", value(instruction.guard, "pred"), code);
  }

  std::string write_branch(const Statement& branch) {
    if (branch.arguments.size() != 1 || branch.arguments[0].parts[0].size() != 1) {
      throw Refusal("the PTX instruction bra needs one label");
    }
    return fmt::format("goto {}; ",
                       label(names_.find_label(branch.arguments[0].parts[0][0], position_)));
  }

  std::string write_call(const Statement& instruction) {
    const Match match = find_form(instruction, [&](std::string_view word) {
      return is_name(word) && !special_register(word) &&
             scalar_register(std::string(word)).bits == 1;
    });
    Call call{match.template_arguments};
    for (std::size_t at = 0;
         at < std::min(instruction.arguments.size(), match.form->arguments.size()); ++at) {
      // The last type is that of the sources, but for the two that slct chooses between.
      const bool is_chosen = instruction.name.starts_with("slct") && at < 3;
      const std::string type =
          match.types.empty() ? "b32" : (is_chosen ? match.types.front() : match.types.back());
      add_argument(call, instruction.arguments[at], match.form->arguments[at], type);
    }

    std::string code = fmt::format("cuweld_ptx::{}", match.form->function);
    if (!call.template_arguments.empty()) {
      for (std::string& argument : call.template_arguments) {
        argument.insert(0, is_number(argument) ? "" : "cuweld_ptx::");
      }
      code += fmt::format("<{}>", fmt::join(call.template_arguments, ", "));
    }
    code += fmt::format("({}); ", fmt::join(call.arguments, ", "));
    return with_results(call, code);
  }

  static std::string with_results(const Call& call, const std::string& code) {
    if (std::ranges::all_of(call.results, &std::string::empty)) {
      return code;
    }
    if (!call.returns_vector) {
      return call.results[0] + " = " + code;
    }
    std::string block = "{ const auto cuweld_result = " + code;
    for (std::size_t at = 0; at < call.results.size(); ++at) {
      if (!call.results[at].empty()) {
        block += fmt::format("{} = cuweld_result.at[{}]; ", call.results[at], at);
      }
    }
    return block + "} ";
  }

  void add_argument(Call& call, Argument argument, char letter, std::string_view type) {
    if (letter == 'e') {
      call.arguments.push_back(take_selector(argument.parts[0]));
    }
    if (letter == 'd' || letter == 'e' || letter == 'p' || letter == 'D') {
      add_results(call, argument, letter);
    } else if (letter == 'a' || letter == 'q') {
      call.arguments.push_back(value(argument.parts[0], type));
    } else if (letter == 'v') {
      const std::string selector = take_selector(argument.parts[0]);
      call.arguments.push_back(value(argument.parts[0], type));
      call.arguments.push_back(selector);
    } else if (letter == 'm') {
      call.arguments.push_back(address(argument.parts[0]));
    } else if (letter == 'A') {
      call.arguments.push_back(vector(argument, type));
    }
  }

  void add_results(Call& call, const Argument& argument, char letter) {
    for (const Expression& part : argument.parts) {
      if (part.size() != 1 || !is_name(part[0])) {
        throw Refusal(fmt::format("PTX cannot write to {}", fmt::join(part, " ")));
      }
      if (part[0] == "_") {
        call.results.emplace_back();
      } else if (letter == 'D') {
        for (const Register& element : registers(part[0])) {
          call.results.push_back(element.code);
        }
      } else {
        call.results.push_back(scalar_register(part[0]).code);
      }
    }
    call.returns_vector = letter == 'D' || letter == 'p';
    if (letter == 'D') {
      call.template_arguments.push_back(std::to_string(call.results.size()));
    }
  }

  std::vector<Register> registers(const std::string& name) {
    std::vector<Register> found = names_.find_register(name, position_);
    if (found.empty()) {
      throw Refusal(fmt::format(
          "the PTX name {} is not emulated, as it is no operand and no known register", name));
    }
    return found;
  }

  Register scalar_register(const std::string& name) {
    const std::vector<Register> found = registers(name);
    if (found.size() != 1) {
      throw Refusal(fmt::format("{} cannot take the vector {}", statements_[position_].name, name));
    }
    return found[0];
  }

  std::string value(const Expression& expression, std::string_view type) {
    const bool is_negated = expression.size() == 2 && expression[0] == "-";
    if (is_numeral(expression.back()) && (expression.size() == 1 || is_negated)) {
      return fmt::format("{:#x}ull", bits_of_numeral(expression.back(), type, is_negated));
    }
    std::vector<std::string> words;
    for (const std::string& word : expression) {
      if (is_numeral(word) && is_real_numeral(word)) {
        throw Refusal(fmt::format("arithmetic on the PTX constant {} is not emulated", word));
      }
      if (is_numeral(word)) {
        words.push_back(fmt::format("(cuweld_ptx::s64){:#x}", bits_of_numeral(word, type)));
      } else if (const std::optional<std::string> special = special_register(word)) {
        words.push_back(*special);
      } else {
        words.push_back(is_name(word) ? scalar_register(word).code : word);
      }
    }
    return fmt::format("(cuweld_ptx::u64)({})", fmt::join(words, " "));
  }

  std::string address(const Expression& expression) {
    const bool is_narrow = is_name(expression[0]) && scalar_register(expression[0]).bits < 64;
    return (is_narrow ? "(cuweld_ptx::u32)" : "") + value(expression, "u64");
  }

  std::string vector(const Argument& argument, std::string_view type) {
    std::vector<std::string> elements;
    for (const Expression& part : argument.parts) {
      const bool is_register = part.size() == 1 && is_name(part[0]) && !special_register(part[0]);
      if (is_register) {
        for (const Register& element : registers(part[0])) {
          elements.push_back(element.code);
        }
      } else {
        elements.push_back(value(part, type));
      }
    }
    return fmt::format("cuweld_ptx::Vector<{}>{{{{{}}}}}", elements.size(),
                       fmt::join(elements, ", "));
  }

  const std::vector<Statement>& statements_;
  Names& names_;
  std::string_view tag_;
  std::size_t position_ = 0;
};

}  // namespace

std::string write_body(const std::vector<Statement>& statements, Names& names,
                       std::string_view tag) {
  return BodyWriter(statements, names, tag).run();
}

}  // namespace cuweld::driver::ptx
