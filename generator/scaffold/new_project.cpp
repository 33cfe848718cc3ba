#include "scaffold/new_project.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/journal.hpp"
#include "scaffold/kind_facts.hpp"
#include "scaffold/managed_files.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/samples.hpp"
#include "scaffold/templates.hpp"
#include "support/encoding.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view python_names =
    "as assert async await def del elif except finally from global import in is lambda nonlocal "
    "pass raise with yield abc array cmath code collections copy csv ctypes cupy enum functools io "
    "json logging math numbers numpy operator os platform pytest queue random re select signal "
    "site socket statistics string struct sys time token torch types typing";

std::string checked_name(const NewProject& request, const fs::path& root) {
  std::string name = request.name.value_or(root.filename().string());
  if (const std::optional<Objection> objection = objection_to_name(name)) {
    throw Error(
        fmt::format("a project cannot be called '{}': the name {}", name, objection->reason),
        "use --name " + suggest_name(name));
  }
  if (read_kind_facts(request.kind, name).has_python() &&
      is_listed(identifier_for(name), python_names)) {
    throw Error(fmt::format("a Python package cannot be called '{}': Python has that name", name),
                "use --name my-" + name);
  }
  return name;
}

Variables read_settings(const std::vector<std::string>& settings) {
  Variables variables;
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos || !is_utf8(setting)) {
      throw Error(fmt::format("--set {} is not KEY=VALUE in UTF-8", as_utf8(setting)),
                  "write it as in: --set precision=double");
    }
    variables[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  return variables;
}

PlannedProject copy_sample(const std::string& sample, const fs::path& root) {
  Plan plan(root);
  for (const auto& [path, content] : read_sample(sample)) {
    plan.write(path, content);
  }
  add_managed_files(plan, only_merged_files(render_kind("sample", sample)), {sample, "sample"});
  return {plan, fmt::format("the {} sample", sample), {}};
}

PlannedProject render_project(const NewProject& request, const fs::path& root) {
  const std::string name = checked_name(request, root);
  const Template source =
      request.template_folder ? load_template(*request.template_folder) : find_kind(request.kind);
  const Variables own = fill_variables(source, read_settings(request.settings));
  Variables variables = variables_for(name);
  variables.insert(own.begin(), own.end());
  Plan plan(root);
  render_template(source, variables, plan);
  if (!request.template_folder) {
    add_managed_files(plan, only_merged_files(plan.written_files()), {name, source.name, own});
    return {plan, source.title, source.next};
  }
  // With cuweld's own files as the bases, `update` keeps a template's changes as it does a user's.
  const bool has_kind = !source.parent.empty() && source.parent != "base";
  add_managed_files(plan, only_merged_files(render_kind(source.parent, name)),
                    {name, has_kind ? source.parent : "custom", own});
  return {plan, "a project from " + source.folder.string(),
          source.next.empty() && has_kind ? find_kind(source.parent).next : source.next};
}

void require_free_folder(const Plan& plan, const fs::path& as_typed) {
  if (!fs::exists(fs::symlink_status(plan.root()))) {
    return;
  }
  if (!fs::is_directory(plan.root())) {
    throw Error(as_typed.string() + " exists and is not a folder", "choose another name");
  }
  const fs::directory_iterator entries(plan.root());
  const auto other = std::find_if(fs::begin(entries), fs::end(entries), [](const auto& entry) {
    return entry.path().filename() != ".git";
  });
  if (other != fs::end(entries) && !was_interrupted(plan)) {
    throw Error(fmt::format("{} is not empty: it holds {}", as_typed.string(),
                            other->path().filename().string()),
                fmt::format("choose a new folder, or give the code that is there a CUDA build "
                            "with: cuweld adopt {}",
                            shell_quoted(as_typed.string())));
  }
}

}  // namespace

/// cmake-modules/detail/paths.cmake refuses the same characters.
void require_buildable_path(const fs::path& root) {
  const std::string path = root.generic_string();
  // CMake's lists do not survive an unclosed bracket.
  const std::size_t at =
      std::min(path.find_first_of(",'$;\"`|\\\n"), path.find('[', path.rfind(']') + 1));
  if (at == std::string::npos) {
    return;
  }
  const std::string culprit = path.substr(0, path.find('/', at));
  const std::string cause = fmt::format("nvcc cannot build in {}: the path has the character {}",
                                        path, path[at] == '\n' ? "newline" : path.substr(at, 1));
  if (culprit == path && !fs::exists(root)) {
    throw Error(
        cause,
        "choose a folder without it, such as " +
            shell_quoted((root.parent_path() / suggest_name(root.filename().string())).string()));
  }
  throw Error(cause, fmt::format("choose another folder, or work through a plainly named symlink: "
                                 "ln -s {} ~/gpu-work && cd ~/gpu-work",
                                 shell_quoted(culprit)));
}

PlannedProject plan_new_project(const NewProject& request) {
  if (request.folder.empty()) {
    throw Error("the folder's name is empty", "name one, as in: cuweld new my-project");
  }
  const fs::path root = logical_path(request.folder);
  require_buildable_path(root);
  PlannedProject project =
      request.sample ? copy_sample(*request.sample, root) : render_project(request, root);
  require_free_folder(project.plan, request.folder);
  return project;
}

}  // namespace cuweld
