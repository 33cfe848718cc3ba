#include "build/cmake/state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/flags.hpp"

namespace cuweld {

const TracedText& property_in(const Properties& properties, std::string_view name) {
  static const TracedText unset;
  const auto found = properties.find(name);
  return found != properties.end() ? found->second : unset;
}

std::vector<CMakeTarget*> CMakeState::targets_named(const std::string& name) const {
  std::vector<CMakeTarget*> found;
  const auto [first, last] = targets_by_name.equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    found.push_back(entry->second);
  }
  return found;
}

void CMakeState::note_unread_code(const Place& place, std::string_view what) {
  if (!foreign_targets.is_in_tree()) {
    foreign_targets = place;
    project->language_doubt = fmt::format("{} uses {}, which may enable CUDA", place.text(), what);
  }
}

std::string CMakeState::whole_path(const std::string& path) const {
  if (path.starts_with('/') || path.starts_with(unknown_mark) || path.starts_with("$<")) {
    return path;
  }
  return fmt::format("{}/{}/{}", source_root, directory->folder, path);
}

const std::string& CMakeCall::word(std::size_t index) const {
  static const std::string none;
  return index < arguments.size() ? arguments[index].text() : none;
}

std::size_t CMakeCall::index_of(std::string_view keyword) const {
  const auto found = std::ranges::find(arguments, keyword, &TracedText::text);
  return static_cast<std::size_t>(found - arguments.begin());
}

TracedText CMakeCall::list(std::size_t first, std::size_t end) const {
  TracedText joined;
  for (std::size_t i = first; i < std::min(end, arguments.size()); ++i) {
    joined.add_item(arguments[i], ";");
  }
  return joined;
}

std::string tree_path(const std::string& whole_path) {
  if (!whole_path.starts_with(source_root)) {
    return whole_path;
  }
  return path_from({}, "." + whole_path.substr(source_root.size()));
}

}  // namespace cuweld
