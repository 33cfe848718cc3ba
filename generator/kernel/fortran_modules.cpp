#include "kernel/fortran_modules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bind/fortran_text.hpp"
#include "kernel/fortran_parameters.hpp"
#include "scaffold/project_name.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Json = nlohmann::json;

const std::string types_part = "types.f90";

}  // namespace

FortranModules::FortranModules(const NewKernel& kernel, const ChosenTarget& target)
    : kernel_(kernel),
      target_(target),
      id_(identifier_for(kernel.project.manifest.name)),
      types_(bind_kernel_types(kernel)) {
  const KernelDeclaration& declaration = kernel.declaration;
  const std::string device_arrays = id_ + "_device_arrays";
  const bool has_arrays = std::ranges::any_of(declaration.parameters, &KernelParameter::is_array);
  has_device_arrays_ =
      has_arrays && (declaration.has_shapes() || file_with_module(device_arrays) != nullptr);
  const bool has_test = kernel.site.tests != nullptr && kernel.site.test_language == "f90";
  if (has_device_arrays_ || has_test || !types_.definitions.empty()) {
    need_module(id_ + "_cuda_runtime", "cuda_runtime.f90");
  }
  if (has_device_arrays_ || !types_.definitions.empty()) {
    need_module(device_arrays, "device_arrays.f90");
  }
  for (const DerivedType& type : types_.definitions) {
    place_type(type);
  }
  new_files_.push_back({"module.f90", kernel.site.beside_source(declaration.name + "_kernel.f90")});
  sources_.push_back(new_files_.back().path);
}

const SourceFile* FortranModules::file_with_module(const std::string& module) const {
  for (const SourceFile& file : kernel_.project.tree.files()) {
    if (has_item(file.fortran.modules, to_lower(module))) {
      return &file;
    }
  }
  return nullptr;
}

void FortranModules::use_file(const SourceFile& file) {
  if (has_item(sources_, file.path)) {
    return;
  }
  sources_.push_back(file.path);
  for (const std::string& module : file.fortran.used_modules) {
    if (const SourceFile* const used = file_with_module(module)) {
      use_file(*used);
    }
  }
}

void FortranModules::need_module(const std::string& module, const std::string& part) {
  if (const SourceFile* const file = file_with_module(module)) {
    use_file(*file);
    return;
  }
  new_files_.push_back({part, kernel_.site.beside_source(module + ".f90")});
  sources_.push_back(new_files_.back().path);
}

// Two definitions of one type would make its name ambiguous in a program that uses both modules.
void FortranModules::place_type(const DerivedType& type) {
  const std::string name = to_lower(type.constants.empty() ? type.name : type.constants[0]);
  for (const SourceFile& file : kernel_.project.tree.files()) {
    const auto found = std::ranges::find(file.fortran.definitions, name, &FortranDefinition::name);
    const bool is_ours = fs::path(file.path).filename() == id_ + "_types.f90";
    const bool is_built = target_.definition != nullptr &&
                          is_built_into(kernel_.project.build, *target_.definition, file.path);
    if (found != file.fortran.definitions.end() && !file.fortran.is_program &&
        (is_ours || is_built)) {
      type_modules_.push_back({&type, found->module, false, is_ours});
      use_file(file);
      if (is_ours && !contains(without_spaces(file.text()), without_spaces(type.text))) {
        notes_.push_back(fmt::format("{} in {} is not what C has now, which is\n{}", type.name,
                                     file.path, type.text));
      }
      return;
    }
  }
  const std::string module =
      FortranNames().claim(fmt::format("{}_{}_type", id_, to_lower(type.name)));
  type_modules_.push_back({&type, module, true, true});
  if (std::ranges::count(new_files_, types_part, &NewFile::part) == 0) {
    const SourceFile* const present = kernel_.project.tree.nearest_to(id_ + "_types.f90");
    new_files_.push_back({types_part, present != nullptr
                                          ? present->path
                                          : kernel_.site.beside_source(id_ + "_types.f90")});
    add_once(sources_, new_files_.back().path);
  }
}

Json FortranModules::describe() const {
  Json types = Json::array();
  for (const TypeModule& one : type_modules_) {
    types.push_back({{"name", one.type->name},
                     {"module", one.module},
                     {"is_new", one.is_new},
                     {"is_ours", one.is_ours},
                     {"text", one.type->text},
                     {"uses", one.type->uses},
                     {"constants", one.type->constants}});
  }
  Json versions = Json::array();
  for (const std::string& version : kernel_.declaration.versions()) {
    versions.push_back(describe_for_fortran(kernel_, version, types_));
  }
  return {{"types", types},
          {"versions", versions},
          {"has_device_arrays", has_device_arrays_},
          {"has_fixed_form", kernel_.targets.has_fixed_form_sources()}};
}

std::vector<std::string> FortranModules::parts() const {
  std::vector<std::string> names(new_files_.size());
  std::ranges::transform(new_files_, names.begin(), &NewFile::part);
  return names;
}

void FortranModules::write(const FileSet& rendered, Plan& plan, ProjectEdits& edits) const {
  const SourceTree& tree = kernel_.project.tree;
  for (const NewFile& file : new_files_) {
    const std::string text = with_continued_lines(rendered.at(file.part));
    const SourceFile* const present = tree.at(file.path);
    if (file.part == types_part && present != nullptr) {
      edits.append(*present, text);
    } else {
      plan.write(file.path, text);
    }
  }
  std::vector<std::string> unlisted;
  bool is_shared = false;
  for (const std::string& path : sources_) {
    const bool is_new = tree.at(path) == nullptr;
    if (is_new || (target_.definition != nullptr &&
                   !is_built_into(kernel_.project.build, *target_.definition, path))) {
      unlisted.push_back(path);
      is_shared = is_shared || !is_new;
    }
  }
  edits.list_fortran_modules(target_, unlisted);
  // Two targets that compile one module must not write it to one folder.
  if (is_shared && target_.definition->type == BuildTarget::Type::program) {
    edits.follow_target(
        target_,
        fmt::format("set_property(TARGET {0} PROPERTY Fortran_MODULE_DIRECTORY modules/{0})",
                    target_.name));
  }
}

}  // namespace cuweld
