#include "build/model.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "cuda/libraries.hpp"

namespace cuweld {

std::optional<Language> language_by_name(const fs::path& path) {
  switch (kind_of(path)) {
    case FileKind::c:
      return Language::c;
    case FileKind::cxx:
      return Language::cxx;
    case FileKind::cuda:
      return Language::cuda;
    case FileKind::fortran:
      return Language::fortran;
    default:
      return std::nullopt;
  }
}

std::string_view cmake_name_of(Language language) {
  constexpr std::array<std::string_view, 4> names = {"C", "CXX", "CUDA", "Fortran"};
  return names.at(static_cast<std::size_t>(language));
}

std::string_view Flag::library_name() const {
  if (role == Role::library) {
    return value;
  }
  return role == Role::input ? link_name_of_file(value) : std::string_view();
}

const Flag* Step::find(const FlagTest& test) const {
  const auto found = std::ranges::find_if(flags, std::cref(test));
  return found != flags.end() ? &*found : nullptr;
}

const Flag* Step::find(Role role) const {
  return find([role](const Flag& flag) { return flag.role == role; });
}

Role Step::goal() const {
  if (tool() == Tool::archiver) {
    return Role::archive;
  }
  std::vector<Role> roles;
  for (const Flag& flag : flags) {
    if (flag.recipient == Flag::Recipient::tool || flag.role == Role::shared) {
      roles.push_back(flag.role);
    }
  }
  return goal_of(roles);
}

SharedStep Build::add_step(Step step) {
  return steps.emplace_back(std::make_shared<const Step>(std::move(step)));
}

bool Build::has_sources() const {
  return std::ranges::any_of(targets,
                             [](const BuildTarget& target) { return !target.sources.empty(); });
}

std::vector<const BuildTarget*> Build::parts_of(const BuildTarget& target) const {
  std::vector<const BuildTarget*> parts = {&target};
  std::unordered_set<const BuildTarget*> seen = {&target};
  for (std::size_t next = 0; next < parts.size(); ++next) {
    for (const std::size_t index : parts[next]->uses) {
      const BuildTarget& used = targets[index];
      if (used.is_static() && seen.insert(&used).second) {
        parts.push_back(&used);
      }
    }
  }
  return parts;
}

}  // namespace cuweld
