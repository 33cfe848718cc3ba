#include "driver/kernels.hpp"

#include <fmt/format.h>

#include "driver/host_tools.hpp"

namespace cuweld::driver {
namespace {

std::string launch_bounds(const Tokens& tokens, Span head) {
  for (Index at = head.first; at < head.end; ++at) {
    if (tokens[at] == "__launch_bounds__") {
      return tokens.text(tokens.inside(at + 1));
    }
  }
  return {};
}

/// Whether a parameter can stand in for a built-in variable. A lambda or a local class would not
/// see it, and a variable of the user's could have the same name.
bool can_hide(const Tokens& tokens, Span code, std::string_view variable) {
  for (Index at = code.first; at < code.end; ++at) {
    const bool has_operand =
        tokens.is_any(at - 1, ") ]") || (tokens.is_word(at - 1) && tokens[at - 1] != "return");
    const bool is_lambda =
        tokens[at] == "[" && (!has_operand || tokens.is_any(tokens.after(at), "( { __device__"));
    if (is_lambda || tokens.is_any(at, "struct class union") ||
        (tokens[at] == variable && tokens[at + 1] != ".")) {
      return false;
    }
  }
  return tokens.mentions(code, variable);
}

}  // namespace

void rewrite_kernel(Preprocessed& file, const Declaration& kernel, Index open, bool is_debugged) {
  const Tokens& tokens = file.tokens();
  const Index close = tokens.partner(open);
  const auto copy_of = [&](std::string_view type, std::string_view variable) {
    const bool is_used = !is_debugged && can_hide(tokens, {kernel.parameters, close}, variable);
    return fmt::format("__attribute__((unused)) const ::{}& {}", type, is_used ? variable : "");
  };
  std::vector<std::string> parameters{copy_of("uint3", "blockIdx"), copy_of("dim3", "blockDim")};
  std::string arguments;
  for (const Declarator& parameter : read_parameters(tokens, kernel.parameters)) {
    std::string name(tokens[parameter.name].text);
    if (!parameter.is_named) {
      name = fmt::format("cuweld_parameter_{}", parameters.size());
      file.insert_before(parameter.name, " " + name);
    }
    const std::string_view dots = parameter.is_pack ? "..." : "";
    parameters.push_back(fmt::format(
        "__attribute__((unused)) ::cuweld::emulator::Parameter<decltype({0})>{1} {0}", name, dots));
    arguments += fmt::format(", {}{}", name, dots);
  }

  const std::string_view name = tokens[kernel.name].text;
  // The inner function must not hide something else of that name.
  const bool is_taken = tokens.mentions({kernel.parameters, close}, name) || name == "body";
  const std::string inner = fmt::format("{}{}", name, is_taken ? "_kernel" : "");
  file.insert_before(open, fmt::format("{{ struct cuweld_kernel {{ static void {}({}) ", inner,
                                       fmt::join(parameters, ", ")));
  if (is_checking()) {
    file.insert_before(close, "::cuweld::emulator::note_kernel_end();");
  }
  file.insert_after(
      close, fmt::format(" static constexpr decltype(&cuweld_kernel::{0}) body() {{ "
                         "return &cuweld_kernel::{0}; }} }};"
                         " ::cuweld::emulator::launch<cuweld_kernel>(\"{1}\", "
                         "::cuweld::emulator::max_threads({2}){3}); }}",
                         inner, name, launch_bounds(tokens, {kernel.specifiers, open}), arguments));
}

void rewrite_launch(Preprocessed& file, const LaunchSyntax& launch) {
  const Tokens& tokens = file.tokens();
  file.insert_before(launch.callee.first, fmt::format("(::cuweld::emulator::Launch({}), ",
                                                      tokens.text(launch.configuration)));
  file.blank({launch.callee.end, launch.arguments});
  file.insert_after(tokens.partner(launch.arguments), ")");
}

}  // namespace cuweld::driver
