#include "scaffold/new_project.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/journal.hpp"
#include "scaffold/kind_facts.hpp"
#include "scaffold/managed_files.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/python_names.hpp"
#include "scaffold/python_support.hpp"
#include "scaffold/samples.hpp"
#include "scaffold/templates.hpp"
#include "support/encoding.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::string checked_name(const NewProject& request, const fs::path& root) {
  std::string name = request.name.value_or(root.filename().string());
  if (const std::optional<Objection> objection = objection_to_name(name)) {
    throw Error(
        fmt::format("a project cannot be called '{}': the name {}", name, objection->reason),
        "use --name " + suggest_name(name));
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
  const Manifest manifest{sample, "sample"};
  add_managed_files(plan, only_merged_files(render_kind(manifest)), manifest);
  return {plan, fmt::format("the {} sample", sample), {}};
}

void require_python_name(const Manifest& manifest) {
  if (read_kind_facts(manifest).has_python() && is_taken_in_python(identifier_for(manifest.name))) {
    throw Error(fmt::format("a Python package cannot be called '{}': Python has that name, or a "
                            "tool that the package needs does",
                            manifest.name),
                "use --name my-" + manifest.name);
  }
}

/// A team's own file may still list a file of its parent's demonstration.
void require_no_leftovers(const Template& source, const Template& parent, const Plan& plan) {
  for (const auto& [path, text] : plan.written_files()) {
    for (const fs::path dropped : parent.demonstration) {
      const std::string name = dropped.filename().string();
      if (path.ends_with("CMakeLists.txt") && contains(text, name) &&
          !plan.changes().contains(dropped.generic_string())) {
        throw Error(fmt::format("{} cannot be bare: its {} names {}, which --bare leaves out",
                                source.folder.string(), path, name),
                    "in the template, put that under {% if not bare %}, or leave out --bare");
      }
    }
  }
}

PlannedProject render_project(const NewProject& request, const fs::path& root) {
  const std::string name = checked_name(request, root);
  const Template source =
      request.template_folder ? load_template(*request.template_folder) : find_kind(request.kind);
  const bool has_kind = !source.parent.empty() && source.parent != "base";
  Manifest manifest{name, source.name, fill_variables(source, read_settings(request.settings))};
  if (request.template_folder) {
    manifest.kind = has_kind ? source.parent : "custom";
    manifest.kernel = source.kernel;
  }
  if (request.is_bare) {
    manifest.variables[bare_variable] = "true";
  }
  require_python_name(manifest);

  Plan plan(root);
  render_template(source, manifest, request.is_bare, plan);
  if (!request.template_folder) {
    record_python_support(plan.written_files(), manifest);
    add_managed_files(plan, only_merged_files(plan.written_files()), manifest);
    return {plan, source.title, source.next};
  }
  const Template parent = has_kind ? find_kind(source.parent) : Template();
  if (request.is_bare) {
    require_no_leftovers(source, parent, plan);
  }
  // With cuweld's own files as the bases, `update` keeps a template's changes as it does a user's.
  const FileSet of_kind = render_kind(manifest);
  record_python_support(of_kind, manifest);
  add_managed_files(plan, only_merged_files(of_kind), manifest);
  return {plan, "a project from " + source.folder.string(),
          source.next.empty() ? parent.next : source.next};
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
  if (on_windows) {
    throw Error(cause,
                "choose another folder, or give this one a drive letter and work there: "
                "subst X: " +
                    shell_quoted(fs::path(culprit).make_preferred().string()));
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
