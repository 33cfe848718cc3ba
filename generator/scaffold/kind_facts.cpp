#include "scaffold/kind_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scaffold/project_name.hpp"
#include "scaffold/toml_file.hpp"
#include "support/installation.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Api = KindFacts::Api;
using Fortran = KindFacts::Fortran;
using Keys = std::map<std::string, std::string>;

struct Values {
  std::string_view pattern;
  std::string_view in_words;
};

// Names and paths are written into CMake files and #include lines, so they must need no quoting.
constexpr Values a_name = {R"(^[\w.+{}-]*\z)", "a target's name"};
constexpr Values a_path = {R"(^(?!/|.*\.\.)[\w./+{}-]*\z)", "a plain path inside the project"};
constexpr Values a_switch = {R"(^(true|false)\z)", "true or false"};

struct Key {
  std::string_view name;
  Values values;
};

constexpr std::array known_keys = {
    Key{"api", {R"(^(c|c\+\+)\z)", R"("c" or "c++")"}},
    Key{"exports", a_switch},
    Key{"fortran", {R"(^(always|any-target)\z)", R"("always" or "any-target")"}},
    Key{"fortran_target", a_name},
    Key{"guesses_target", a_switch},
    Key{"header_prefix", a_path},
    Key{"include_folder", a_path},
    Key{"python_stub", a_path},
    Key{"sources", a_path},
    Key{"target", a_name},
    Key{"tests", a_path},
};

std::string key_names() {
  std::vector<std::string_view> names(known_keys.size());
  std::ranges::transform(known_keys, names.begin(), &Key::name);
  return fmt::format("{}", fmt::join(names, ", "));
}

Keys keys_of_kind(const std::string& kind) {
  const fs::path path = data_folder("share/cuweld/templates") / kind / "template.toml";
  const bool is_known = identifier_for(kind) == kind && fs::exists(path);
  return is_known ? read_kernel_keys(TomlFile(path, read_file(path))) : Keys();
}

/// Fills in {name}, {id} and the project's variables.
std::string filled(const Key& key, std::string value, const Manifest& manifest) {
  value = replace_all(value, "{name}", manifest.name);
  value = replace_all(value, "{id}", identifier_for(manifest.name));
  for (const auto& [name, text] : manifest.variables) {
    value = replace_all(value, fmt::format("{{{}}}", name), text);
  }
  if (contains(value, "{") || !matches(value, key.values.pattern)) {
    throw Error(fmt::format("{} in [kernel] comes out as '{}', and must be {}", key.name, value,
                            key.values.in_words),
                "between braces put name, id or one of the template's variables");
  }
  return value;
}

}  // namespace

Keys read_kernel_keys(const TomlFile& file) {
  Keys keys;
  for (const auto& [name, node] : file.table("kernel")) {
    const auto* const key = std::ranges::find(known_keys, name.str(), &Key::name);
    if (key == known_keys.end()) {
      throw file.mistake(node, fmt::format("'{}' is none of {}", name.str(), key_names()));
    }
    std::optional<std::string> value = node.value<std::string>();
    if (node.is_boolean()) {
      value = node.value_or(false) ? "true" : "false";
    }
    if (!value || !matches(*value, key->values.pattern)) {
      throw file.mistake(node, fmt::format("{} must be {}", key->name, key->values.in_words));
    }
    keys.emplace(key->name, *value);
  }
  return keys;
}

KindFacts read_kind_facts(const Manifest& manifest) {
  // What is there first stays.
  Keys keys = manifest.kernel;
  keys.merge(keys_of_kind(manifest.kind));
  keys.emplace("fortran_target", "{name}_fortran");
  for (auto& [name, value] : keys) {
    value = filled(*std::ranges::find(known_keys, name, &Key::name), value, manifest);
  }
  const std::map<std::string, Api> apis = {
      {"", Api::like_the_project}, {"c", Api::c}, {"c++", Api::cxx}};
  const std::map<std::string, Fortran> fortrans = {{"", Fortran::if_it_uses_the_target},
                                                   {"any-target", Fortran::if_any_target_has_it},
                                                   {"always", Fortran::always}};
  return {
      .target = keys["target"],
      .fortran_target = keys["fortran_target"],
      .guesses_target = keys["guesses_target"] != "false",
      .api = apis.at(keys["api"]),
      .fortran = fortrans.at(keys["fortran"]),
      .sources = keys["sources"],
      .include_folder = keys["include_folder"],
      .header_prefix = keys["header_prefix"],
      .tests = keys["tests"],
      .python_stub = keys["python_stub"],
      .exports = keys["exports"] == "true",
  };
}

}  // namespace cuweld
