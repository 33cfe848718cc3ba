#include "build/tracing/traced_targets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace cuweld {
namespace {

std::string description_of(const Step& step) {
  std::string text(step.program.name);
  for (const Flag& flag : step.flags) {
    text += fmt::format("\n{} {}", flag.text, flag.value);
  }
  return text;
}

/// Two targets are the same if this is.
std::string description_of(const BuildTarget& target, const std::string& path) {
  std::string text =
      fmt::format("{}\n{}\n{}", path, description_of(*target.link), fmt::join(target.uses, " "));
  std::set<const Step*> described = {target.link.get()};
  for (const BuildSource& source : target.sources) {
    text += "\n" + source.path;
    if (described.insert(source.compile.get()).second) {
      text += description_of(*source.compile);
    }
  }
  return text;
}

/// Whether a file's relative includes still lead only from `old_path`. Nobody has then built it
/// where it lies now, as with a copy in an archive.
bool was_put_away(const SourceFile& file, const fs::path& old_path, const SourceTree& tree) {
  return std::ranges::any_of(file.outline.includes, [&](const Include& include) {
    const auto leads_from = [&](const fs::path& folder) {
      return tree.at((folder / include.text).lexically_normal().generic_string()) != nullptr;
    };
    return include.text.starts_with('.') && !leads_from(file.folder()) &&
           leads_from(old_path.parent_path());
  });
}

}  // namespace

bool is_source_there(const std::string& path, const SourceTree& tree, const Build& build) {
  return build.generated_files.contains(path) || is_present(tree.root() / path);
}

std::size_t TracedTargets::add(BuildTarget target, const TracedStep& link) {
  const std::string& path = link.outputs[0];
  if (!target.folder.empty() && !is_inside(target.folder, ".")) {
    target.folder = link.folder == "." || !is_inside(link.folder, ".") ? "" : link.folder;
  }
  const auto [entry, is_new] =
      by_description_.try_emplace(description_of(target, path), linked_.size());
  if (is_new) {
    target.is_only_for_tests = is_linking_for_tests_;
    // A link to /dev/null only tries whether the compiler takes a flag.
    linked_.push_back({std::move(target), path, !path.starts_with("/dev/")});
  }
  by_label_[label_of_output(link.stamp, 0)] = entry->second;
  latest_[path] = entry->second;
  return entry->second;
}

/// Where each link's file is now. One that was moved comes under its new name, and one that was
/// overwritten or removed is left out.
std::map<std::size_t, std::string> TracedTargets::places_of_round() const {
  std::map<std::size_t, std::string> places;
  const auto look_at = [&](const std::string& path) {
    const auto found = by_label_.find(label_in(scratch_.root() / path));
    if (found != by_label_.end() && found->second >= first_of_round_) {
      places.try_emplace(found->second, path);
    }
  };
  for (const auto& [path, number] : latest_) {
    look_at(path);
  }
  if (places.size() < linked_.size() - first_of_round_) {
    for (const fs::path& file : files_below(scratch_.root())) {
      look_at(file.generic_string());
    }
  }
  return places;
}

void TracedTargets::end_round() {
  const std::map<std::size_t, std::string> places = places_of_round();
  for (std::size_t number = first_of_round_; number < linked_.size(); ++number) {
    Linked& one = linked_[number];
    const auto place = places.find(number);
    if (place == places.end()) {
      one.is_wanted = one.is_wanted && latest_[one.path] == number;
    } else if (place->second != one.path) {
      one.path = place->second;
      // A program is known by the name that the Makefile leaves it under.
      if (one.target.type == BuildTarget::Type::program) {
        one.target.name = fs::path(one.path).filename().string();
      }
    }
    one.is_wanted = one.is_wanted && !taken_paths_.contains(one.path);
  }
  for (const Linked& one : std::span(linked_).subspan(first_of_round_)) {
    taken_paths_.insert(one.path);
  }
  first_of_round_ = linked_.size();
  latest_.clear();
}

bool TracedTargets::add_test(const std::string& label, BuildTest test) {
  const auto found = by_label_.find(label);
  if (found == by_label_.end()) {
    return false;
  }
  test.target = found->second;
  tests_.push_back(std::move(test));
  return true;
}

std::set<std::string> TracedTargets::all_sources() const {
  std::set<std::string> sources;
  for (const Linked& one : linked_) {
    for (const BuildSource& source : one.target.sources) {
      sources.insert(source.path);
    }
  }
  return sources;
}

std::string TracedTargets::absent_input_of(const BuildTarget& target, const Build& build) const {
  for (const BuildSource& source : target.sources) {
    if (!is_source_there(source.path, tree_, build)) {
      return source.path;
    }
  }
  for (const std::size_t used : target.uses) {
    if (!linked_[used].absent_input.empty()) {
      return linked_[used].absent_input;
    }
  }
  const Flag* const object = target.link->find([&](const Flag& flag) {
    return flag.role == Role::input && !flag.is_made_here && flag.value.ends_with(".o") &&
           !is_present(tree_.root() / flag.value);
  });
  return object != nullptr ? object->value : "";
}

/// A source that is not there may have been moved since, if just one file has its name.
void TracedTargets::find_moved_sources(const Build& build) {
  std::multimap<fs::path, const SourceFile*> by_name;
  for (const SourceFile& file : tree_.files()) {
    by_name.emplace(fs::path(file.path).filename(), &file);
  }
  for (Linked& one : linked_) {
    for (BuildSource& source : one.target.sources) {
      const fs::path name = fs::path(source.path).filename();
      if (!is_source_there(source.path, tree_, build) && by_name.count(name) == 1 &&
          !was_put_away(*by_name.find(name)->second, source.path, tree_)) {
        source.file = by_name.find(name)->second;
        source.path = source.file->path;
        remarks_.add(Remark::moved_source, source.path);
      }
    }
  }
}

/// Whether each is kept. A target comes after all that it uses.
std::vector<bool> TracedTargets::choose(const Build& build) {
  std::vector<bool> is_kept;
  for (Linked& one : linked_) {
    // CMake would refuse the whole project for one source that is not there.
    one.absent_input = absent_input_of(one.target, build);
    is_kept.push_back(one.is_wanted && one.absent_input.empty());
    if (one.is_wanted && !one.absent_input.empty()) {
      remarks_.add(Remark::absent_input, fmt::format("{} ({})", one.path, one.absent_input));
    }
  }
  for (const BuildTest& test : tests_) {
    Linked& one = linked_[test.target];
    if (!is_kept[test.target] && one.absent_input.empty()) {
      is_kept[test.target] = true;
      one.target.name += "_for_test";
      remarks_.add(Remark::renamed_for_test, one.target.name);
    }
  }
  for (std::size_t number = linked_.size(); number-- > 0;) {
    for (const std::size_t used : linked_[number].target.uses) {
      is_kept[used] = is_kept[used] || is_kept[number];
    }
  }
  return is_kept;
}

void TracedTargets::finish(Build& build) {
  find_moved_sources(build);
  const std::vector<bool> is_kept = choose(build);
  std::map<std::size_t, std::size_t> indices;
  for (std::size_t number = 0; number < linked_.size(); ++number) {
    if (is_kept[number]) {
      indices[number] = build.targets.size();
      for (std::size_t& used : build.targets.emplace_back(linked_[number].target).uses) {
        used = indices.at(used);
      }
    }
  }
  std::set<std::tuple<std::size_t, std::vector<std::string>, std::string>> seen;
  for (const BuildTest& test : tests_) {
    if (is_kept[test.target] && seen.emplace(test.target, test.arguments, test.folder).second) {
      build.tests.push_back({indices.at(test.target), test.arguments, test.folder});
    }
  }
}

}  // namespace cuweld
