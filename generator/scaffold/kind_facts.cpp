#include "scaffold/kind_facts.hpp"

#include <map>

#include "scaffold/project_name.hpp"
#include "scaffold/toml_file.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Api = KindFacts::Api;
using Fortran = KindFacts::Fortran;

template <typename Choice>
Choice choice_in(const TomlFile& file, std::string_view key,
                 const std::map<std::string, Choice>& choices) {
  const toml::node* const node = file.table("kernel").get(key);
  if (node == nullptr) {
    return Choice();
  }
  const auto choice = choices.find(node->value_or(""));
  if (choice == choices.end()) {
    throw file.mistake(*node, "this is none of the values that the key takes");
  }
  return choice->second;
}

}  // namespace

KindFacts read_kind_facts(const std::string& kind, const std::string& project_name) {
  const fs::path path = data_folder("share/cuweld/templates") / kind / "template.toml";
  const bool is_known = identifier_for(kind) == kind && fs::exists(path);
  const TomlFile file(path, is_known ? read_file(path) : "");
  const toml::table& table = file.table("kernel");
  const auto text = [&](std::string_view key, const std::string& otherwise = {}) {
    const std::string value = replace_all(table[key].value_or(otherwise), "{name}", project_name);
    return replace_all(value, "{id}", identifier_for(project_name));
  };
  return {
      .target = text("target"),
      .fortran_target = text("fortran_target", "{name}_fortran"),
      .guesses_target = table["guesses_target"].value_or(true),
      .api = choice_in<Api>(file, "api", {{"c", Api::c}, {"c++", Api::cxx}}),
      .fortran = choice_in<Fortran>(
          file, "fortran",
          {{"any-target", Fortran::if_any_target_has_it}, {"always", Fortran::always}}),
      .sources = text("sources"),
      .include_folder = text("include_folder"),
      .header_prefix = text("header_prefix"),
      .tests = text("tests"),
      .python_stub = text("python_stub"),
      .exports = table["exports"].value_or(false),
      .lacks_fortran_runtime = table["lacks_fortran_runtime"].value_or(false),
  };
}

}  // namespace cuweld
