#include "build/msbuild/solution.hpp"

#include <fmt/format.h>

#include "build/msbuild/evaluator.hpp"
#include "build/msbuild/paths.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

std::vector<ListedProject> list_projects(const SourceTree& tree, Build& build) {
  std::map<std::string, ListedProject> projects;
  const auto add = [&](ListedProject project) {
    const std::string key =
        pattern(R"((?i)[_.-]?(vs|vc)_?\d+(?=\.)|\.vcx?proj$)").replace(project.file->path, "");
    if (!projects.contains(key) ||
        std::pair(projects[key].file->path.ends_with("xproj"), projects[key].file->path) <
            std::pair(project.file->path.ends_with("xproj"), project.file->path)) {
      projects[key] = std::move(project);
    }
  };
  for (const SourceFile& solution : tree.files()) {
    if (!to_lower(solution.path).ends_with(".sln")) {
      continue;
    }
    const std::string text = as_utf8(solution.text());
    if (const Match cut = search(text, R"((?ms)^Project\((?:(?!EndProject\b).)*+\z)")) {
      throw Error(fmt::format("{}:{}: this project's entry has no end", solution.path,
                              std::count(text.data(), cut.view(0).data(), '\n') + 1),
                  "restore the file from version control");
    }
    for (
        const Match& entry :
        pattern(
            R"re((?s)Project\("[^"]*"\)\s*=\s*"[^"]*",\s*"([^"]*proj)",\s*"([^"]*)"(.*?)EndProject\b)re")
            .find_all(text)) {
      const SourceFile* const file = tree.at(find_on_disk(tree, solution.folder(), entry[1]));
      if (contains(text, ".Build.0") &&
          !matches(text, "(?i)\\Q" + entry[2] + R"(\E\..*\.Build\.0)")) {
        add_once(build.notes,
                 fmt::format("{} does not build {}, and CMake will", solution.path, entry[1]));
      }
      if (file != nullptr) {
        add({file, solution.folder(), to_lower(entry[2]), to_lower(entry[3])});
      } else {
        add_once(build.notes, fmt::format("{} lists {}, which is missing or is not a C++ project",
                                          solution.path, entry[1]));
      }
    }
  }
  const bool has_solution = !projects.empty();
  for (const SourceFile& file : tree.files()) {
    if (!has_solution && matches(file.path, R"((?i)\.vcx?proj$)")) {
      add({&file, file.folder(), "none", {}});
    }
  }
  std::vector<ListedProject> listed;
  std::ranges::transform(projects, std::back_inserter(listed),
                         [](const auto& entry) { return entry.second; });
  return listed;
}

}  // namespace cuweld
