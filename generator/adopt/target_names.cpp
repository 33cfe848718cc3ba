#include "adopt/target_names.hpp"

#include <fmt/format.h>

#include "scaffold/project_name.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Type = BuildTarget::Type;

bool is_taken_by_the_build(const std::string& name) {
  const std::optional<Objection> objection = objection_to_name(name);
  return objection && objection->ground == Objection::Ground::build;
}

std::string unique_name(const PortedTarget& target, bool shares_name,
                        std::set<std::string>& taken) {
  const bool is_program = target.type == Type::program;
  const std::string prefix = shares_name && !target.folder.empty() ? target.folder + "_" : "";
  std::string base = pattern(R"([^\w.+-]+|^[.-])").replace(prefix + stem_of(target), "_");
  if (is_taken_by_the_build(base)) {
    base += is_program ? "_program" : "_library";
  }
  const std::string linkage = target.type == Type::shared ? "_shared" : "_static";
  std::string name = base;
  for (int number = 2; !taken.insert(to_lower(name)).second; ++number) {
    name = base + (number == 2 && !is_program ? linkage : fmt::format("_{}", number));
  }
  return name;
}

std::string own_folder(const PortedTarget& target, bool shares_name, const std::string& name) {
  if (target.type != Type::program) {
    return "";
  }
  if (shares_name) {
    return name + ".bin";
  }
  return is_taken_by_the_build(target.name) && target.name != "test" ? "bin" : "";
}

}  // namespace

std::vector<TargetName> name_targets(const PortedBuild& build) {
  // Both are in lower case, since on Windows the files of DIM and dim would be the same.
  std::map<std::string, int> uses_of_name;
  std::set<std::string> taken;
  for (const PortedTarget& target : build.targets) {
    ++uses_of_name[to_lower(target.name)];
    for (const std::string& library : target.libraries) {
      taken.insert(to_lower(library));
    }
  }
  std::vector<TargetName> names;
  for (const PortedTarget& target : build.targets) {
    const bool shares_name = uses_of_name[to_lower(target.name)] > 1;
    const std::string name = unique_name(target, shares_name, taken);
    names.push_back({name, own_folder(target, shares_name, name)});
  }
  return names;
}

std::string stem_of(const PortedTarget& target) {
  const bool has_prefix =
      target.type != Type::program && target.name.starts_with("lib") && target.name.size() > 3;
  return has_prefix ? target.name.substr(3) : target.name;
}

}  // namespace cuweld
