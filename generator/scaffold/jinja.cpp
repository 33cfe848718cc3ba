#include "scaffold/jinja.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/packages.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using nlohmann::json;

std::vector<fs::path> interpreters() {
  if (const std::string chosen = environment_variable("CUWELD_PYTHON"); !chosen.empty()) {
    return {fs::path(chosen).has_parent_path() ? fs::absolute(chosen) : fs::path(chosen)};
  }
  // Installed from a wheel, cuweld lies beside the Python that its Jinja2 was installed for.
  std::vector<fs::path> found;
  if (fs::exists(this_program().parent_path() / "../pyvenv.cfg")) {
    found.push_back(this_program().parent_path() / "python3");
  }
  for (const std::string_view name : {"python3", "python", "py"}) {
    const std::vector<fs::path> programs = programs_on_path(name);
    found.insert(found.end(), programs.begin(), programs.end());
  }
  // A version manager's shim is a shell script that takes longer to start than the rendering takes.
  std::stable_partition(found.begin(), found.end(), [](const fs::path& program) {
    return program.parent_path().filename() != "shims";
  });
  return found;
}

/// PYTHONPATH is how clusters provide Jinja2, so it stays, but without the current folder.
std::string safe_python_path() {
  std::vector<std::string> folders = split(environment_variable("PYTHONPATH"), path_list_separator);
  std::erase_if(folders, [](const fs::path& folder) {
    std::error_code ignored;
    return !folder.is_absolute() || fs::equivalent(folder, ".", ignored);
  });
  return fmt::format("{}", fmt::join(folders, std::string(1, path_list_separator)));
}

[[noreturn]] void throw_no_jinja(const std::vector<fs::path>& tried) {
  const std::string usual_way = how_to_install(Package::jinja);
  if (tried.empty()) {
    throw Error("cuweld renders projects with Python and Jinja2, and no Python is on PATH",
                on_windows
                    ? "install Python 3, then: " + usual_way
                    : usual_way + "   (or install Python 3, then: python3 -m pip install jinja2)");
  }
  std::vector<std::string> names(tried.size());
  std::transform(tried.begin(), tried.end(), names.begin(),
                 [](const fs::path& program) { return program.string(); });
  throw Error(
      fmt::format("cuweld renders projects with Jinja2, and no Python has it (tried {})",
                  fmt::join(names, ", ")),
      fmt::format("{}   (or: {} -m pip install jinja2)", usual_way, shell_quoted(names[0])));
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RenderRequest::Output, path, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RenderedFile, path, text)

namespace {

json ask_python(const RenderRequest& request) {
  const fs::path folder = data_folder("share/cuweld/python");
  const json message = {{"sources", request.sources},
                        {"origins", request.origins},
                        {"outputs", request.outputs},
                        {"variables", request.variables}};
  const std::string input = message.dump(-1, ' ', false, json::error_handler_t::replace);
  const std::vector<fs::path> candidates = interpreters();
  for (const fs::path& python : candidates) {
    const Outcome outcome = run_process({.arguments = {python.string(), "render.py"},
                                         .folder = folder,
                                         .environment = {{"PYTHONPATH", safe_python_path()}},
                                         .input = input,
                                         .time_limit = std::chrono::seconds(30)});
    // Start-up files may print, so the reply is the last line.
    json reply = json::parse(split(trim(outcome.output), '\n').back(), nullptr, false);
    if (reply.contains("files")) {
      return reply;
    }
    if (reply.contains("error")) {
      throw Error(reply["error"].get<std::string>(), "correct that line of the template");
    }
    if (!outcome.trouble.empty() && outcome.status != 127) {
      throw Error(fmt::format("rendering with {} took more than 30 seconds", python.string()),
                  "look in the template for a loop that is too long");
    }
  }
  throw_no_jinja(candidates);
}

}  // namespace

std::vector<RenderedFile> render(const RenderRequest& request) {
  return ask_python(request)["files"];
}

std::string describe_python() { return ask_python({{}, {}, {}, json::object()})["python"]; }

}  // namespace cuweld
