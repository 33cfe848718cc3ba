#include "build/tracing/authors_paths.hpp"

#include "cuda/libraries.hpp"
#include "support/edits.hpp"
#include "support/environment.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

const Pattern& absolute_path() {
  static const Pattern path(R"re((?x) (?: (?<![^\s="'(,:]) | (?<=-[IL]) )
      (?: ~ | \$[({]HOME[)}] | / [\w.+-]+ ) (?: / [\w.+-]+ )+ )re");
  return path;
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool is_of_another_machine(const std::string& path) {
  const std::string here = pattern(R"(^(~|\$.HOME.))").replace(path, environment_variable("HOME"));
  return !matches(path, "^/(usr|lib|lib64|bin|etc|dev|proc|sys|System|Library)/") &&
         !is_in_toolkit(path) && !is_there(here);
}

/// Any library has folders of these names, so they do not show that a path meant this tree.
bool is_common_name(std::string_view name) {
  return is_any_of(to_lower(name), {"include", "inc", "lib", "lib64", "bin", "common", "build",
                                    "obj", "share", "cuda", ".", ".."});
}

/// The text's absolute paths, and those that it makes by adding to a variable that holds one.
std::set<std::string> paths_in(const std::string& text) {
  std::set<std::string> paths;
  for (const Match& path : absolute_path().find_all(text)) {
    paths.insert(path[0]);
  }
  std::map<std::string, std::string> variables;
  for (const Match& set :
       pattern(R"re((?m)^[\w \t]*?(\w+)\s*[:?]?=[ \t]*"?([^\s"]+?)/?"?[ \t]*$)re").find_all(text)) {
    if (paths.contains(set[2])) {
      variables[set[1]] = set[2];
    }
  }
  for (const Match& use : pattern(R"(\$[({](\w+)[)}]/?([\w.+-]+(?:/[\w.+-]+)*))").find_all(text)) {
    if (const auto variable = variables.find(use[1]); variable != variables.end()) {
      paths.insert((fs::path(variable->second) / use[2]).generic_string());
    }
  }
  return paths;
}

}  // namespace

/// The evidence is that the rest of the path is in the tree, or that the folders have one name.
void AuthorsPaths::look_for_twin(const std::string& path, const fs::path& folder,
                                 Twins& twins) const {
  const std::string whole = path + "/";
  for (std::size_t end = whole.find('/', 1); end != std::string::npos;
       end = whole.find('/', end + 1)) {
    const std::string start = path.substr(0, end);
    const std::string rest = end < path.size() ? path.substr(end + 1) : "";
    const std::string name = to_lower(fs::path(start).filename().string());
    for (fs::path own = tree_ / folder / "Makefile"; own != tree_;) {
      own = own.parent_path();
      const bool has_same_name = to_lower(own.filename().string()) == name && !is_common_name(name);
      const bool has_telling_rest = !rest.empty() && !is_common_name(rest);
      if ((has_same_name || has_telling_rest) && is_there(own / rest)) {
        twins.emplace(start, own.lexically_relative(tree_));
        return;
      }
    }
  }
}

std::string AuthorsPaths::led_into_copy(const std::string& text, const fs::path& folder) {
  Twins twins;
  for (const std::string& path : paths_in(text)) {
    if (is_of_another_machine(path)) {
      look_for_twin(path, folder, twins);
    }
  }
  Edits edits(text);
  for (const Match& path : absolute_path().find_all(text)) {
    for (const auto& [authors, own] : twins) {
      const fs::path rest = fs::path(path[0]).lexically_relative(authors);
      if (is_inside(path[0], authors) && is_there(tree_ / own / rest)) {
        edits.replace(path.view(0).substr(0, authors.size()),
                      (own == "." ? copy_ : copy_ / own).generic_string());
        folders_.insert(authors);
        break;
      }
    }
  }
  return edits.result();
}

}  // namespace cuweld
