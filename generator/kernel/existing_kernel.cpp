#include "kernel/existing_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "source/type_definitions.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::string bare_name(const std::string& base) {
  return pattern(R"(^(struct|enum|union|class) |\w*::)").replace(base, "");
}

bool has_declared_parameters(const Function& function, const KernelDeclaration& kernel) {
  const std::vector<KernelParameter> declared = without_stream(kernel.parameters);
  const auto is_same = [&](const Parameter& its, const KernelParameter& ours) {
    const CType one = read_c_type(its.type);
    const CType other = ours.parts();
    return one.pointers == other.pointers && (bare_name(one.base) == bare_name(other.base) ||
                                              has_item(function.template_parameters, one.base));
  };
  return std::ranges::equal(function.parameters, declared, is_same);
}

std::string signature_of(const Function& function) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const Parameter& parameter : function.parameters) {
    parameters.push_back(parameter.type + " " + parameter.name);
  }
  return fmt::format("{}({})", function.text, fmt::join(parameters, ", "));
}

Definition choose_definition(const SourceTree& tree, const KernelDeclaration& kernel,
                             const std::vector<const SourceFile*>& preferred) {
  std::vector<Definition> named = tree.functions(kernel.name);
  std::erase_if(named, [](const Definition& one) {
    return !one.function->is_kernel || !one.function->has_body;
  });
  if (named.empty()) {
    throw Error(fmt::format("no .cu file of the project defines a kernel called {}", kernel.name),
                "give the name of a __global__ function, or leave out --wrap to have one written");
  }
  std::vector<Definition> fitting = named;
  std::erase_if(fitting, [&](const Definition& one) {
    return !has_declared_parameters(*one.function, kernel);
  });
  if (fitting.empty()) {
    throw Error(
        fmt::format("the kernel in {}:{} has other parameters: {}", named[0].file->path,
                    named[0].function->line, signature_of(*named[0].function)),
        "declare the same types in the same order; shapes, const and a stream may be added");
  }
  const auto is_other = [&](const Definition& one) { return !has_item(preferred, one.file); };
  if (!std::ranges::all_of(fitting, is_other)) {
    std::erase_if(fitting, is_other);
  }
  if (fitting.front().file != fitting.back().file) {
    throw Error(fmt::format("both {} and {} define {}", fitting.front().file->path,
                            fitting.back().file->path, kernel.name),
                "name the target that has the right one with --target, or rename the other");
  }
  return fitting[0];
}

/// The wrapper names the kernel without template arguments, and leaves them to the compiler.
void require_deducible(const Function& function) {
  for (const std::string& name : function.template_parameters) {
    const auto mentions = [&](const Parameter& one) { return read_c_type(one.type).base == name; };
    if (std::ranges::none_of(function.parameters, mentions)) {
      throw Error(
          fmt::format("{} has the template parameter {}, which its parameters' types do not give",
                      function.text, name),
          "wrap a kernel that has a fixed value there");
    }
  }
}

const SourceFile* source_that_compiles(const SourceTree& tree, const Definition& definition) {
  if (definition.file->kind == FileKind::cuda && !definition.file->is_included) {
    return definition.file;
  }
  for (const SourceFile& file : tree.files()) {
    if (file.kind == FileKind::cuda && !file.is_included &&
        has_item(reach(file), definition.file)) {
      return &file;
    }
  }
  throw Error(fmt::format("{} is in {}, and no .cu file includes that", definition.function->text,
                          definition.file->path),
              "move the kernel to a .cu file");
}

}  // namespace

std::vector<KernelParameter> without_stream(std::vector<KernelParameter> parameters) {
  std::erase_if(parameters, [](const KernelParameter& one) { return one.is_stream(); });
  return parameters;
}

ExistingKernel find_existing_kernel(const SourceTree& tree, const KernelDeclaration& kernel,
                                    const std::vector<const SourceFile*>& preferred) {
  const Definition definition = choose_definition(tree, kernel, preferred);
  const Function& function = *definition.function;
  require_deducible(function);
  ExistingKernel existing{source_that_compiles(tree, definition), definition.file, &function};

  const ConditionalCode code(definition.file->text());
  const Tokens& tokens = code.tokens();
  Index name = 0;
  while (name < tokens.size() && tokens[name].text.data() != function.text.data()) {
    ++name;
  }
  const Index open = tokens.find_outside(name, "{");
  existing.body = {tokens[open].text.data(), tokens[tokens.partner(open)].text.data() + 1};
  existing.most_threads =
      leading_number(search(function.head, R"(__launch_bounds__\s*\(\s*(\d+))")[1]);

  existing.namespaces = namespaces_around(tokens, name);
  const bool is_in_unnamed_namespace = std::erase(existing.namespaces, "") > 0;
  const auto has_c_linkage = [](const Definition& one) {
    return one.function->linkage != Linkage::cxx;
  };
  existing.can_be_overloaded =
      !is_in_unnamed_namespace && std::ranges::none_of(tree.functions(kernel.name), has_c_linkage);
  return existing;
}

}  // namespace cuweld
