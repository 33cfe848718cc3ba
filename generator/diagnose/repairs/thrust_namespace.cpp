// Thrust has namespaces called cuda and cub. After `using namespace thrust;` those names are
// ambiguous in the code that nvcc adds to the end of a file for each kernel of Thrust's. So the
// directive gives way to a using-declaration for each name that needs one.

#include <fmt/format.h>

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/declared_names.hpp"
#include "diagnose/reading/units.hpp"
#include "diagnose/repairs/name_clashes.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// These come with every algorithm's header.
constexpr std::string_view common_thrust_names =
    "plus minus multiplies divides modulus negate maximum minimum equal_to not_equal_to greater "
    "less greater_equal less_equal logical_and logical_or tuple make_tuple get pair make_pair "
    "raw_pointer_cast";

struct ThrustDirective {
  const CodeMap* map = nullptr;
  Index keyword = 0;
  std::set<std::string_view> names = {};
  /// The code calls an algorithm, or has a vector, whose constructors do.
  bool has_kernels = false;
};

std::optional<Index> directive_in(const CodeMap& map) {
  const Tokens& tokens = map.tokens();
  for (Index at = 0; at < tokens.size(); at = tokens.after(at)) {
    if (tokens[at] == "using" && tokens[at + 2] == "thrust" && tokens[at + 3] == ";") {
      return at;
    }
  }
  return std::nullopt;
}

bool has_outer_name(const Unit& unit, std::string_view name) {
  return std::ranges::any_of(unit.files, [&](const UnitFile& one) {
    return one.file->outline.outer_names.contains(name) || has_item(one.file->outline.types, name);
  });
}

void add_thrust_name(const Unit& unit, const NameUse& use, ThrustDirective& directive) {
  const DeclaringHeader* const declaring = header_that_declares({use.name, "thrust"});
  const bool is_included = declaring != nullptr && unit.includes(declaring->header);
  directive.has_kernels = directive.has_kernels || use.name == "device_vector" ||
                          (is_included && use.form == NameUse::Form::call);
  if (!use.scope.empty() || use.form == NameUse::Form::other || has_outer_name(unit, use.name)) {
    return;
  }
  // Where std may be meant too, only what Thrust's included headers have counts.
  const bool is_thrusts = declaring != nullptr || is_listed(use.name, common_thrust_names);
  const bool is_vector = use.name.ends_with("_vector");
  if (is_included || (is_thrusts && (is_vector || !unit.uses_namespace_std())) ||
      use.name == "raw_pointer_cast") {
    directive.names.insert(use.name);
  }
}

Finding about_thrust_directive(const ThrustDirective& directive) {
  const CodeMap& map = *directive.map;
  std::string declarations;
  for (const std::string_view name : directive.names) {
    declarations += fmt::format("{}using thrust::{};", declarations.empty() ? "" : "\n", name);
  }
  Finding finding = about("thrust", {map.file, map.tokens()[directive.keyword].line}, false);
  finding.message = "using namespace thrust makes the name cuda ambiguous in code that nvcc adds";
  finding.fix = "write thrust:: before its names, or run cuweld check --fix";
  finding.repair.edits = {map.replace({directive.keyword, directive.keyword + 4}, declarations)};
  return finding;
}

}  // namespace

void check_thrust_namespace(const Project& project, Findings& findings) {
  const Units& units = project.units();
  std::map<std::string, ThrustDirective> directives;
  for (const UnitFile& one : compiled_files(units)) {
    const CodeMap& map = units.map_of(*one.file);
    if (const std::optional<Index> keyword =
            map.mentions("thrust") ? directive_in(map) : std::nullopt) {
      directives[one.file->path] = {&map, *keyword};
    }
  }
  if (directives.empty()) {
    return;
  }
  UseFilter filter([](const NameUse& use) {
    return is_declared_name(use.name) || is_listed(use.name, common_thrust_names);
  });
  for (const SourceFile* const source : units.built_sources()) {
    const Unit unit = units.unit_of(*source);
    for (const UnitFile& one : unit.files) {
      const auto directive = directives.find(one.file->path);
      if (directive == directives.end()) {
        continue;
      }
      for (const UnitUse& where : filter.uses_in(unit)) {
        add_thrust_name(unit, *where.use, directive->second);
      }
    }
  }
  for (const auto& [path, directive] : directives) {
    if (directive.has_kernels) {
      findings.push_back(about_thrust_directive(directive));
    }
  }
}

}  // namespace cuweld
