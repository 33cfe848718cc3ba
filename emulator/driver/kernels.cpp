#include "driver/kernels.hpp"

#include <fmt/format.h>

#include "driver/host_tools.hpp"
#include "source/launch_syntax.hpp"
#include "support/text.hpp"

namespace cuweld::driver {
namespace {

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

/// A parameter that has no name is given one.
std::string name_of(Preprocessed& file, const Declarator& parameter) {
  std::string name(file.tokens()[parameter.name].text);
  if (!parameter.is_named) {
    name = fmt::format("cuweld_parameter_{}", parameter.name);
    file.insert_before(parameter.name, " " + name + " ");
  }
  return name;
}

/// What follows a template's name to make it mean this very instance, such as `<T, Rest...>`.
std::string template_arguments(Preprocessed& file, const Declaration& kernel) {
  const Tokens& tokens = file.tokens();
  if (!kernel.template_parameters) {
    return "";
  }
  if (tokens[kernel.name + 1] == "<") {
    return tokens.text({kernel.name + 1, kernel.parameters});
  }
  std::vector<std::string> names;
  for (const Declarator& parameter :
       read_template_parameters(tokens, *kernel.template_parameters)) {
    names.push_back(name_of(file, parameter) + (parameter.is_pack ? "..." : ""));
  }
  return fmt::format("<{}>", fmt::join(names, ", "));
}

/// The kernel's parameters, in each of the ways that the new code needs them.
struct ParameterLists {
  std::vector<std::string> types;
  std::string for_body;
  std::string arguments;
};

ParameterLists list_parameters(Preprocessed& file, const Declaration& kernel) {
  ParameterLists lists;
  for (const Declarator& parameter : read_parameters(file.tokens(), kernel.parameters)) {
    const std::string in_body = name_of(file, parameter);
    std::string name = in_body;
    if (name == file.tokens()[kernel.name].text) {
      // It would hide the kernel, whose address is needed.
      name.insert(0, "cuweld_");
      file.replace(parameter.name, name);
    }
    const std::string_view dots = parameter.is_pack ? "..." : "";
    std::string type = fmt::format("::cuweld::emulator::Declared<decltype({})>", name);
    if (file.tokens().mentions(parameter.span, "__grid_constant__")) {
      type = fmt::format("::cuweld::emulator::GridConstant<{}>", type);
    }
    lists.types.push_back(type + std::string(dots));
    lists.for_body += fmt::format(
        ", __attribute__((unused)) ::cuweld::emulator::Parameter<{}>{} {}", type, dots, in_body);
    lists.arguments += fmt::format(
        ", const_cast< ::cuweld::emulator::Declared<decltype({0})>&>({0}){1}", name, dots);
  }
  return lists;
}

std::string head_of(Preprocessed& file, const Declaration& kernel, const ParameterLists& lists,
                    std::string_view bounds) {
  return fmt::format(
      "struct cuweld_head {{ using cuweld_parameters = ::cuweld::emulator::Parameters<{types}>;"
      " static constexpr const char* cuweld_name() {{ return \"{name}\"; }}"
      " static constexpr unsigned cuweld_max_threads() {{"
      " return ::cuweld::emulator::max_threads({bounds}); }}"
      " static constexpr ::cuweld::emulator::RunGrid cuweld_run_grid() {{"
      " return ::cuweld::emulator::run_with_this_runtime; }}"
      " static const void* cuweld_function() {{ return (const void*)"
      "static_cast<typename cuweld_parameters::Function>(&{name}{instance}); }} }};",
      fmt::arg("types", fmt::join(lists.types, ", ")),
      fmt::arg("name", file.tokens()[kernel.name].text), fmt::arg("bounds", bounds),
      fmt::arg("instance", template_arguments(file, kernel)));
}

/// Makes the body a member of cuweld_kernel.
void wrap_body(Preprocessed& file, const Declaration& kernel, Index open,
               const ParameterLists& lists, bool is_debugged, loops::Copies& copies) {
  const Tokens& tokens = file.tokens();
  const Index close = tokens.partner(open);
  const auto copy_of = [&](std::string_view type, std::string_view variable) {
    const bool is_used = !is_debugged && can_hide(tokens, {kernel.parameters, close}, variable);
    return fmt::format("__attribute__((unused)) const ::{}& {}", type, is_used ? variable : "");
  };
  // The inner function must not hide something else of its name.
  std::string inner(tokens[kernel.name].text);
  while (tokens.mentions({kernel.parameters, close}, inner)) {
    inner += "_kernel";
  }
  file.insert_before(open,
                     fmt::format("static void {}({}, {}{}) ", inner, copy_of("uint3", "blockIdx"),
                                 copy_of("dim3", "blockDim"), lists.for_body));
  if (is_checking()) {
    file.insert_before(close, "::cuweld::emulator::note_kernel_end();");
  }
  file.insert_after(close, fmt::format(" static constexpr decltype(&cuweld_kernel::{0}) "
                                       "cuweld_body() {{ return &cuweld_kernel::{0}; }}",
                                       inner));
  file.insert_after(close, copies.members_for({kernel, inner, lists.types}));
}

}  // namespace

std::string LaunchBounds::written_on(const Declaration& function) const {
  for (Index at = function.specifiers; at < function.body.value_or(function.span.end); ++at) {
    if (tokens_[at] == "__launch_bounds__") {
      return tokens_.text(tokens_.inside(at + 1));
    }
  }
  return {};
}

// The bounds may name a template's parameters, so those must be the same too.
std::string LaunchBounds::signature_of(const Declaration& function) const {
  std::string signature(tokens_[function.name].text);
  if (function.template_parameters) {
    for (const Declarator& parameter :
         read_template_parameters(tokens_, *function.template_parameters)) {
      signature += without_spaces(tokens_.text(parameter.span));
    }
  }
  for (const Declarator& parameter : read_parameters(tokens_, function.parameters)) {
    signature += "," + without_spaces(tokens_.text({parameter.span.first, parameter.name}));
  }
  return signature;
}

void LaunchBounds::note(const Declaration& prototype) {
  if (std::string bounds = written_on(prototype); !bounds.empty()) {
    by_signature_[signature_of(prototype)] = std::move(bounds);
  }
}

std::string LaunchBounds::of(const Declaration& kernel) const {
  std::string own = written_on(kernel);
  const auto declared = by_signature_.find(signature_of(kernel));
  return own.empty() && declared != by_signature_.end() ? declared->second : own;
}

void rewrite_kernel(Preprocessed& file, const Declaration& kernel, Index open,
                    const std::string& bounds, const RewriteOptions& options,
                    loops::Copies& copies) {
  const Tokens& tokens = file.tokens();
  const Index close = tokens.partner(open);
  const ParameterLists lists = list_parameters(file, kernel);
  const bool has_body = options.side != Side::host;
  file.insert_before(open, fmt::format("{{ {} struct cuweld_kernel : cuweld_head {{ ",
                                       head_of(file, kernel, lists, has_body ? bounds : "")));
  if (has_body) {
    wrap_body(file, kernel, open, lists, options.is_debugged, copies);
  } else {
    file.remove({open, close + 1});
  }
  file.insert_after(close, " };");
  if (has_body) {
    file.insert_after(close, " (void)&::cuweld::emulator::AtStart<cuweld_kernel>::described;");
  }
  if (options.side != Side::device) {
    file.insert_after(close, " (void)&::cuweld::emulator::AtStart<cuweld_kernel>::registered;");
  }
  file.insert_after(close, fmt::format(" cuweld_head::cuweld_parameters::launch("
                                       "::cuweld::emulator::KernelOf<cuweld_kernel>::kernel{}); }}",
                                       lists.arguments));
}

void rewrite_launch(Preprocessed& file, const LaunchSyntax& launch) {
  const Tokens& tokens = file.tokens();
  file.insert_before(launch.callee.first, fmt::format("(::cuweld::emulator::Launch({}), ",
                                                      tokens.text(launch.configuration)));
  file.blank({launch.callee.end, launch.arguments});
  file.insert_after(tokens.partner(launch.arguments), ")");
}

}  // namespace cuweld::driver
