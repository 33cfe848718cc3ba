#include "diagnose/reading/include_finder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "diagnose/includes.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Debian keeps some libraries' headers in these folders of /usr/include.
constexpr std::string_view package_folders =
    "x86_64-linux-gnu aarch64-linux-gnu opencv4 eigen3 SDL2 x86_64-linux-gnu/mpi";

constexpr std::string_view writes_files =
    R"((?i)configure_file|add_custom_command|file\s*\(\s*(WRITE|GENERATE))";

std::string last_part_of(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

/// The header's path, with each name in the letter case that it has in the path of `target`.
std::string in_case_of(const SourceFile& target, const std::string& header) {
  std::vector<std::string> names = split(header, '/');
  const std::vector<std::string> real_names = split(target.path, '/');
  auto real = real_names.rbegin();
  for (auto name = names.rbegin(); name != names.rend() && real != real_names.rend(); ++name) {
    if (to_lower(*name) == to_lower(*real)) {
      *name = *real++;
    }
  }
  return fmt::format("{}", fmt::join(names, "/"));
}

/// For a path through a folder of its author's, such as Dependencies/glew/glew.h: the end of it
/// that names a header of the toolkit or of a common library, as Linux spells that.
std::optional<std::string> system_header_at_end_of(const std::string& header) {
  for (std::size_t slash = header.find('/'); slash != std::string::npos;
       slash = header.find('/', slash + 1)) {
    std::string end = header.substr(slash + 1);
    if (std::optional<std::string> place = linux_place_of(end)) {
      return place;
    }
    if (matches(end, "^(?:glm/(?!glm/)|Eigen/(?!Eigen/)|SFML/|assimp/|SDL2/)")) {
      return end;
    }
    // A name alone, such as time.h, may as well be that of another library's header.
    std::optional<std::string> spelling = system_spelling_of(end);
    if (spelling && (contains(end, "/") || is_toolkit_header(end) ||
                     matches(header, "(?i)cuda/v?[\\d.]+/include/"))) {
      return spelling;
    }
  }
  return std::nullopt;
}

}  // namespace

IncludeFinder::IncludeFinder(const Project& project) : project_(project) {
  for (const SourceFile& file : project.files()) {
    files_.emplace(to_lower(last_part_of(file.path)), &file);
    is_from_visual_studio_ = is_from_visual_studio_ || file.kind == FileKind::visual_studio;
  }
  std::set<std::string> named = {"/usr/include", "/usr/local/include"};
  for (const Role role : {Role::include_folder, Role::system_include_folder}) {
    for (const Flag* const flag : project.flags_with(role)) {
      named.insert(flag->value);
    }
  }
  std::ranges::copy_if(named, std::inserter(search_folders_, search_folders_.end()),
                       [&](const std::string& folder) {
                         std::error_code ignored;
                         return fs::is_directory(project.root() / folder, ignored);
                       });
}

IncludeTarget IncludeFinder::target_of(const SourceFile& file, std::size_t index) const {
  const Include& include = file.outline.includes[index];
  std::string header(trim(include.text));
  if (contains(header, "\\")) {
    header = pattern(R"([\\/]+)").replace(header, "/");
  }
  if (file.included[index] != nullptr) {
    return {file.included[index], in_case_of(*file.included[index], header)};
  }
  return look_further(file, include, header);
}

IncludeTarget IncludeFinder::look_further(const SourceFile& file, const Include& include,
                                          const std::string& header) const {
  std::vector<const SourceFile*> candidates = files_named_like(header);
  std::erase(candidates, &file);
  const std::optional<std::string> of_system = system_spelling_of(header);
  const std::string beside = (file.folder() / header).lexically_normal().generic_string();
  // On Linux, "math.h" beside a Math.h means the system's. To Visual Studio it does not.
  if (!include.is_angled && (is_from_visual_studio_ || of_system != header)) {
    for (const SourceFile* const one : candidates) {
      if (to_lower(one->path) == to_lower(beside) && !may_be_generated(header)) {
        return {one, in_case_of(*one, header)};
      }
    }
  }
  for (const SourceFile* const one : candidates) {
    if (of_system != header && ("/" + one->path).ends_with("/" + header)) {
      return {one, header};
    }
  }
  if (of_system == header || is_on_disk(file, header)) {
    return {nullptr, header};
  }
  if (std::optional<std::string> place = linux_place_of(header); place && candidates.empty()) {
    return {nullptr, std::move(*place)};
  }
  if (of_system || candidates.empty() || is_windows_header(header) || may_be_generated(header)) {
    return {nullptr, of_system.value_or(without_authors_folder(header))};
  }
  for (const SourceFile* const one : candidates) {
    if (to_lower("/" + one->path).ends_with(to_lower("/" + header))) {
      return {one, in_case_of(*one, header)};
    }
  }
  // Such a path was true only on its author's machine.
  if (candidates.size() == 1 && (beside.starts_with("../") || matches(header, "^[A-Za-z]:/"))) {
    const fs::path path = "." / fs::path(candidates[0]->path);
    return {candidates[0], path.lexically_relative("." / file.folder()).generic_string()};
  }
  return {nullptr, header};
}

/// Other builds may fetch a library into a folder that the tree does not have yet.
std::string IncludeFinder::without_authors_folder(const std::string& header) const {
  const bool has_such_folder =
      matches(header, "^[A-Za-z]:/") ||
      (is_from_visual_studio_ &&
       matches(header, R"((?i)^\.\./|(?:^|/)(?:include|dependencies|packages|libs?)/)"));
  return has_such_folder ? system_header_at_end_of(header).value_or(header) : header;
}

bool IncludeFinder::is_on_disk(const SourceFile& file, const std::string& header) const {
  const auto has_it = [&](const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(project_.root() / folder / header, ignored);
  };
  return has_it(file.folder()) || std::ranges::any_of(search_folders_, has_it);
}

std::optional<fs::path> IncludeFinder::find_installed(const std::string& header) const {
  std::vector<fs::path> folders(search_folders_.begin(), search_folders_.end());
  for (const std::string& name : split(package_folders, ' ')) {
    folders.push_back(fs::path("/usr/include") / name);
  }
  for (const fs::path& folder : folders) {
    const fs::path path = project_.root() / folder / header;
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) {
      return path.lexically_normal();
    }
  }
  return std::nullopt;
}

std::vector<const SourceFile*> IncludeFinder::files_named_like(const std::string& header) const {
  std::vector<const SourceFile*> found;
  const auto [first, last] = files_.equal_range(to_lower(last_part_of(header)));
  for (auto entry = first; entry != last; ++entry) {
    found.push_back(entry->second);
  }
  return found;
}

/// A build may write a config.h into a tree that has a Config.h.
bool IncludeFinder::may_be_generated(const std::string& header) const {
  const std::string name = last_part_of(header);
  const auto has_that_name = [&](const SourceFile* one) { return one->path.ends_with(name); };
  const auto names_it = [&](const SourceFile& file) {
    // A target's list of sources makes nothing.
    const bool is_listed_source =
        file.kind == FileKind::cmake && !matches(file.text(), writes_files);
    return file.is_build_file() && !is_listed_source && contains(file.text(), name);
  };
  return !is_from_visual_studio_ && std::ranges::none_of(files_named_like(header), has_that_name) &&
         std::ranges::any_of(project_.files(), names_it);
}

}  // namespace cuweld
