#include "diagnose/catalogue.hpp"

#include <algorithm>

#include "source/declarations.hpp"

namespace cuweld {

Place Evidence::place() const {
  // A toolkit's or the system's file may share its name with one of the project's.
  const SourceFile* const file =
      is_system_file(message.file) ? nullptr : project.nearest_to(message.file);
  return {file, message.line, file == nullptr ? replace_all(message.file, "\\", "/") : ""};
}

Place Evidence::link_place() const {
  if (const Match target = search_log(R"(CMakeFiles/([\w.+-]+)\.dir/)")) {
    // A static library should name what it needs itself.
    for (const std::string& name : {search_log(R"(\blib([\w.+-]+)\.a\()")[1], target[1]}) {
      if (Place place = project.cmake_link_of(name); place.file != nullptr) {
        return place;
      }
    }
    const SourceFile* const source =
        project.nearest_to(search_log(R"(\.dir/(?:__/)*(\S+?)\.o\b)")[1]);
    if (source != nullptr && project.cmake_listing(*source).file != nullptr) {
      return project.cmake_listing(*source);
    }
  }
  const Match recipe = search_log(R"(\*\*\* \[(?:\S*/)?([^/:\s]+):(\d+): )");
  const SourceFile* const user = project.nearest_to(search_log(R"(([\w./+-]+):\(\.)")[1]);
  const auto likelihood = [&](const Invocation& link) {
    return std::tuple(
        link.links(),
        recipe && link.file->path.ends_with(recipe[1]) && std::to_string(link.line) == recipe[2],
        std::ranges::count(project.linked_by(link), user, &Linked::source) > 0, &link);
  };
  const auto likeliest = std::ranges::max_element(project.invocations(), {}, likelihood);
  return likeliest != project.invocations().end() && likeliest->links() ? likeliest->place()
                                                                        : project.link_place();
}

Match Evidence::search_log(std::string_view expression) const {
  for (const Message& one : log.messages) {
    if (Match match = search(one.text, expression)) {
      return match;
    }
  }
  return log.commands.empty() ? Match() : search(log.commands.back(), expression);
}

std::string Evidence::source_line() const {
  const SourceFile* const file = place().file;
  return file != nullptr && message.excerpt.empty() ? std::string(file->line(message.line))
                                                    : message.excerpt;
}

const std::vector<Cause>& catalogue() {
  static const std::vector<Cause> causes = [] {
    std::vector<Cause> all;
    for (const auto& table :
         {machine_causes(), removed_causes(), flag_causes(), cmake_causes(), placement_causes(),
          header_causes(), device_code_causes(), library_causes(), template_causes(),
          linkage_causes(), fortran_causes()}) {
      all.insert(all.end(), table.begin(), table.end());
    }
    return all;
  }();
  return causes;
}

const Cause& find_cause(std::string_view id) {
  std::vector<std::string> ids;
  for (const Cause& cause : catalogue()) {
    ids.emplace_back(cause.id);
  }
  require_choice("cause", std::string(id), ids);
  return *std::ranges::find(catalogue(), id, &Cause::id);
}

Finding completed(const Cause& cause, Finding finding) {
  finding.cause = cause.id;
  finding.message = finding.message.empty() ? replace_all(cause.summary, "{0}", finding.subject)
                                            : finding.message;
  finding.fix = finding.fix.empty() ? replace_all(cause.fix, "{0}", finding.subject) : finding.fix;
  for (const CMakeCommand& command : finding.place.file != nullptr
                                         ? std::span(finding.place.file->cmake.commands)
                                         : std::span<const CMakeCommand>()) {
    if (command.line == finding.place.line &&
        matches(command.name, "^(project|add_(exec|lib)|target_)")) {
      finding.fix = replace_all(finding.fix, command.name == "project" ? "(NAME" : "(TARGET",
                                "(" + std::string(command.value(0)));
    }
  }
  return finding;
}

std::string function_name(std::string_view symbol) {
  const Tokens tokens(symbol);
  return std::string(tokens[tokens.size() == 1 ? 0 : read_declaration(tokens, 0).name].text);
}

}  // namespace cuweld
