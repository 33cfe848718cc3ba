#include "driver/variables.hpp"

#include <fmt/format.h>

#include "driver/host_tools.hpp"

namespace cuweld::driver {

void Variables::rewrite(const Declaration& declaration, bool in_function, bool in_kernel) {
  if (declaration.variables.empty()) {
    return;
  }
  move_alignas_first(declaration);
  if (!tokens_.mentions(declaration.head(), "__shared__")) {
    if (!in_function) {
      rewrite_global(declaration);
    }
  } else if (tokens_.mentions(declaration.head(), "extern")) {
    rewrite_dynamic_shared(declaration, in_function);
  } else {
    rewrite_static_shared(declaration, in_kernel);
  }
}

// It may follow __shared__, but not the `static` that replaces it. The checker aligns more
// strictly.
void Variables::move_alignas_first(const Declaration& declaration) {
  const Index at = find_qualifier(declaration, "alignas struct union class ;");
  if (tokens_[at] == "alignas" && at < declaration.name) {
    const Span whole{at, tokens_.after(at + 1)};
    file_.insert_before(declaration.specifiers, is_checking() ? "" : tokens_.text(whole) + " ");
    file_.blank(whole);
  }
}

Index Variables::find_qualifier(const Declaration& declaration, std::string_view words) const {
  return tokens_.find_outside(declaration.specifiers, words);
}

// A block runs on one thread of the host from start to end, so that thread's copy is the block's.
void Variables::rewrite_static_shared(const Declaration& declaration, bool in_kernel) {
  const bool is_static = tokens_.mentions(declaration.head(), "static");
  file_.insert_before(find_qualifier(declaration, "__shared__"),
                      is_static ? "thread_local" : "static thread_local");
  for (const Declarator& variable : declaration.variables) {
    const std::string_view name = tokens_[variable.name].text;
    if (is_checking()) {
      file_.replace(variable.name, fmt::format("(&{})", name));
      file_.insert_after(variable.span.end - 1,
                         fmt::format(" = ::cuweld::emulator::GuardedShared{{\"{}\"}}", name));
    } else {
      file_.insert_after(variable.span.end - 1, " __attribute__((aligned(32)))");
    }
    if (in_kernel) {
      file_.insert_after(
          declaration.span.end - 1,
          fmt::format(
              " (void)&::cuweld::emulator::SharedSize<cuweld_kernel, {}, sizeof({})>::counted;",
              variable.name, name));
    }
  }
}

void Variables::rewrite_dynamic_shared(const Declaration& declaration, bool in_function) {
  // Unlike the reference that replaces it, an extern declaration may be repeated.
  const Index scope = in_function ? tokens_.find_outside(declaration.span.end, "}") : -1;
  const bool is_global = tokens_.find_outside(declaration.span.end, "}") == tokens_.size();
  const std::string_view first_name = tokens_[declaration.name].text;
  if ((in_function || is_global) && !dynamic_shared_by_scope_.emplace(scope, first_name).second) {
    file_.blank(declaration.span);
    return;
  }
  file_.replace(find_qualifier(declaration, "extern"), "static thread_local");
  for (const Declarator& variable : declaration.variables) {
    file_.replace(variable.name, fmt::format("(&{})", tokens_[variable.name].text));
    file_.insert_after(variable.span.end - 1,
                       " __attribute__((unused)) = ::cuweld::emulator::DynamicShared{}");
  }
}

// Gaps on both sides keep a small overrun from landing in another variable.
void Variables::guard_global(const Declaration& declaration, Index qualifier) {
  const Index constant = find_qualifier(declaration, "const ;");
  if (tokens_[constant] == "const" && constant < declaration.name) {
    // The compilers do not check reads of constants. Only an array can stop being one unnoticed.
    if (tokens_[declaration.name + 1] != "[" || tokens_.mentions(declaration.head(), "*")) {
      return;
    }
    file_.blank({constant, constant + 1});
  }
  const std::string placed = R"(__attribute__((used, section(".data.cuweld"), aligned(256))))";
  file_.insert_before(
      declaration.span.first,
      fmt::format("{} static char cuweld_before_{}[256] = {{1}};", placed, qualifier));
  file_.insert_before(qualifier, placed);
  file_.insert_after(
      declaration.span.end - 1,
      fmt::format(" {} static char cuweld_after_{}[256] = {{1}};", placed, qualifier));
}

void Variables::rewrite_global(const Declaration& declaration) {
  const Span head = declaration.head();
  const bool has_initialiser =
      tokens_.find_outside(declaration.name, "= ;") < declaration.span.end - 1;
  const bool is_extern = tokens_.mentions(head, "extern");
  if (is_extern && !has_initialiser) {
    for (const Declarator& variable : declaration.variables) {
      declared_extern_.insert(tokens_[variable.name].text);
    }
    return;
  }

  // Without -rdc, nvcc gives each file its own variable, so a header can define one.
  const Index qualifier = find_qualifier(declaration, "__device__ __constant__ __managed__");
  const bool is_external = separable_ || is_extern || tokens_[declaration.name - 1] == "::" ||
                           declared_extern_.contains(tokens_[declaration.name].text);
  const bool keeps_linkage = is_external || declaration.template_parameters ||
                             tokens_.mentions(head, "static inline template");
  if (is_checking() && !declaration.template_parameters &&
      !tokens_.mentions(head, "inline template constexpr") &&
      !(is_external && tokens_.mentions(head, "const"))) {
    guard_global(declaration, qualifier);
  }

  file_.insert_before(qualifier,
                      keeps_linkage ? "__attribute__((used))" : "static __attribute__((used))");

  for (const Declarator& variable : declaration.variables) {
    names_.emplace(tokens_[variable.name].text);
    Index first = variable.name;
    while (tokens_[first - 1] == "::" && tokens_.is_word(first - 2)) {
      first -= 2;
    }
    const std::string extent = declaration.template_parameters
                                   ? "nullptr, 0"
                                   : fmt::format("__builtin_addressof({0}), sizeof({0})",
                                                 tokens_.text({first, variable.name + 1}));
    file_.insert_after(
        declaration.span.end - 1,
        fmt::format(" __attribute__((unused)) static const bool cuweld_registered_{} = "
                    "::cuweld::emulator::register_symbol({}, {});",
                    variable.name, extent, tokens_.mentions(head, "__managed__")));
    if (tokens_.mentions(head, "__constant__")) {
      file_.insert_after(
          declaration.span.end - 1,
          fmt::format(" __attribute__((unused)) static const bool cuweld_constant_{} = "
                      "::cuweld::emulator::register_constant({});",
                      variable.name, extent));
    }
  }
}

}  // namespace cuweld::driver
