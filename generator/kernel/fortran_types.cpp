#include "kernel/fortran_types.hpp"

#include <fmt/format.h>

#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The form of a type that the tables know. Others need libclang, which not every machine has.
std::optional<FortranForm> tabled_form(const ValueType& type) {
  if (type.is_projects) {
    return std::nullopt;
  }
  if (type.number != nullptr) {
    return FortranForm{type.number->in_fortran()};
  }
  if (!type.on_device.empty()) {
    return FortranForm{type.bytes == 8 ? "complex(c_float_complex)" : "complex(c_double_complex)"};
  }
  if (type.toolkit != nullptr && !type.toolkit->fortran.empty()) {
    return FortranForm{.type = std::string(type.toolkit->fortran),
                       .is_over_aligned = type.family == TypeFamily::complex};
  }
  return std::nullopt;
}

/// Whether Fortran has to hold values of the parameter's type, and not only an address.
bool needs_form(const KernelParameter& parameter) {
  return !parameter.is_array() || (!parameter.shape.empty() && parameter.parts().pointers == 1);
}

/// The include folders and macros with which the kernel will be compiled.
std::vector<std::string> preprocessor_flags(const NewKernel& kernel) {
  const fs::path& root = kernel.project.tree.root();
  std::vector<std::string> flags = {"-I" + (root / kernel.project.kind.include_folder).string()};
  const BuildTarget* const target = kernel.targets.target.definition;
  for (const BuildSource* const source :
       {first_source(target, FileKind::cuda), first_source(target)}) {
    if (source == nullptr || source->compile == nullptr) {
      continue;
    }
    for (const Flag& flag : source->compile->flags) {
      if (flag.role == Role::include_folder || flag.role == Role::system_include_folder) {
        flags.push_back("-I" + (root / flag.value).string());
      } else if (flag.role == Role::define && flag.is_certain) {
        flags.push_back("-D" + flag.value);
      }
    }
    break;
  }
  return flags;
}

BoundTypes bind_with_libclang(const NewKernel& kernel, const std::vector<std::string>& bases) {
  std::string declarations =
      "#include <cuda_runtime_api.h>\n#include <stdbool.h>\n#include <stdint.h>\n";
  std::vector<std::string> spellings;
  Includes includes;
  for (const std::string& base : bases) {
    const ValueType& type = kernel.types.find(base);
    spellings.push_back(type.c_spelling());
    includes.add(type.includes);
    if (type.toolkit != nullptr && !type.toolkit->stand_in.empty()) {
      declarations += stand_in_for(*type.toolkit);
    }
  }
  for (const SourceFile* const header : includes.project) {
    // Clang reads an imported header only once, even if it has no guard yet. On Windows, #import
    // means something else.
    declarations += fmt::format("#{} \"{}\"\n", on_windows ? "include" : "import",
                                (kernel.project.tree.root() / header->path).generic_string());
  }
  return bind_types(declarations, spellings, preprocessor_flags(kernel));
}

}  // namespace

std::string stand_in_for(const ToolkitType& type) {
  return fmt::format("typedef struct {{\n  {};\n}} {};\n", type.stand_in, type.name);
}

FortranTypes bind_kernel_types(const NewKernel& kernel) {
  std::vector<KernelParameter> parameters;
  for (const std::string& version : kernel.declaration.versions()) {
    std::ranges::copy(kernel.declaration.parameters_for(version), std::back_inserter(parameters));
  }
  FortranTypes result;
  std::vector<std::string> unknown;
  for (const KernelParameter& parameter : parameters) {
    const ValueType& type = kernel.type_of(parameter);
    if (const std::optional<FortranForm> form = tabled_form(type)) {
      result.forms[parameter.parts().base] = *form;
    } else if (needs_form(parameter) || type.is_projects) {
      add_once(unknown, parameter.parts().base);
    }
  }
  if (unknown.empty()) {
    return result;
  }
  BoundTypes bound = bind_with_libclang(kernel, unknown);
  for (std::size_t at = 0; at < unknown.size(); ++at) {
    result.forms[unknown[at]] = bound.forms[at];
  }
  for (const KernelParameter& parameter : parameters) {
    if (needs_form(parameter) && result.forms.at(parameter.parts().base).type.empty()) {
      throw cannot_cross(
          parameter, "Fortran", result.forms.at(parameter.parts().base).refusal,
          "change the type, or pass a pointer with no shape, which Fortran holds as a c_ptr");
    }
  }
  std::erase_if(result.forms, [](const auto& entry) { return entry.second.type.empty(); });
  result.definitions = std::move(bound.definitions);
  return result;
}

}  // namespace cuweld
