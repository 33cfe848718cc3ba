#include "scaffold/templates.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "scaffold/jinja.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

fs::path templates_folder() { return data_folder("share/cuweld/templates"); }

Template load_template(const fs::path& folder) {
  const fs::path file = folder / "template.toml";
  try {
    const toml::table settings = toml::parse(read_file(file));
    return {.name = folder.filename().string(),
            .description = settings["description"].value_or(""),
            .parent = settings["extends"].value_or(""),
            .folder = folder};
  } catch (const toml::parse_error& error) {
    throw Error(
        fmt::format("{}:{}: {}", file.string(), error.source().begin.line, error.description()),
        "correct that line");
  }
}

Template find_kind(const std::string& name) {
  std::vector<std::string> names;
  for (const Template& kind : list_kinds()) {
    if (kind.name == name) {
      return kind;
    }
    names.push_back(kind.name);
  }
  const std::optional<std::string> guess = nearest(name, names);
  throw Error(fmt::format("there is no kind called '{}'", name),
              fmt::format("{}the kinds are {}", guess ? "did you mean --kind " + *guess + "? " : "",
                          fmt::join(names, ", ")));
}

/// Adds a template to the request after its parents, so that its files replace theirs.
void add_template(const Template& source, RenderRequest& request) {
  if (!source.parent.empty()) {
    add_template(load_template(templates_folder() / source.parent), request);
  }
  for (const fs::path& file : files_below(source.folder)) {
    const std::string name = source.name + "/" + file.generic_string();
    request.sources[name] = read_file(source.folder / file);
    if (*file.begin() == "files") {
      fs::path output = file.lexically_relative("files");
      if (output.extension() == ".j2") {
        output.replace_extension();
      }
      request.outputs[output.generic_string()] = name;
    }
  }
}

}  // namespace

std::vector<Template> list_kinds() {
  std::vector<Template> kinds;
  for (const fs::directory_entry& entry : fs::directory_iterator(templates_folder())) {
    if (Template kind = load_template(entry.path()); !kind.description.empty()) {
      kinds.push_back(std::move(kind));
    }
  }
  std::sort(kinds.begin(), kinds.end(),
            [](const Template& left, const Template& right) { return left.name < right.name; });
  return kinds;
}

FileSet render_kind(const std::string& kind, const Variables& variables) {
  RenderRequest request{.sources = {}, .outputs = {}, .variables = variables};
  add_template(find_kind(kind), request);
  return render(request);
}

}  // namespace cuweld
