#include "diagnose/catalogue.hpp"

#include <algorithm>

#include "diagnose/links.hpp"
#include "source/declarations.hpp"

namespace cuweld {
namespace {

Place link_of_target(const Project& project, const std::string& name) {
  for (const BuildTarget& target : project.build().targets) {
    if (target.project != nullptr && target.name == name) {
      return target.link->place;
    }
  }
  return {};
}

/// Puts the project's or the target's own name into a fix's CMake command.
std::string with_own_names(std::string fix, const Place& place) {
  if (!place.is_in_tree()) {
    return fix;
  }
  for (const CMakeCommand& command : place.file->cmake.commands) {
    if (command.line == place.line && matches(command.name, "^(project|add_(exec|lib)|target_)")) {
      fix = replace_all(fix, command.name == "project" ? "(NAME" : "(TARGET",
                        "(" + std::string(command.value(0)));
    }
  }
  return fix;
}

}  // namespace

Place Evidence::place() const {
  // A toolkit's or the system's file may share its name with one of the project's.
  const SourceFile* const file =
      is_system_file(message.file) ? nullptr : project.nearest_to(message.file);
  return {file, message.line, file == nullptr ? replace_all(message.file, "\\", "/") : ""};
}

Place Evidence::link_place() const {
  if (const Match target = search_log(R"(CMakeFiles/([\w.+-]+)\.dir/)")) {
    // A static library should name what it needs itself.
    const std::string archive = search_log(R"(\blib([\w.+-]+)\.a\()")[1];
    const SourceFile* const source =
        project.nearest_to(search_log(R"(\.dir/(?:__/)*(\S+?)\.o\b)")[1]);
    Place place =
        first_known({link_of_target(project, archive), link_of_target(project, target[1])});
    if (place.is_in_tree()) {
      return place;
    }
    if (source != nullptr && !project.uses_of(*source).empty()) {
      return compile_place(project, source);
    }
  }
  const Match recipe = search_log(R"(\*\*\* \[(?:\S*/)?([^/:\s]+):(\d+): )");
  const SourceFile* const user = project.nearest_to(search_log(R"(([\w./+-]+):\(\.)")[1]);
  const auto likelihood = [&](const Link& link) {
    const Place& place = link.step->place;
    const auto is_user = [&](const Use& part) { return part.source->file == user; };
    return std::tuple(
        link.is_written_by_hand(),
        recipe && place.path().ends_with(recipe[1]) && std::to_string(place.line) == recipe[2],
        std::ranges::any_of(link.parts, is_user), &link);
  };
  const std::vector<Link> links = links_of(project);
  const auto likeliest = std::ranges::max_element(links, {}, likelihood);
  if (likeliest != links.end() &&
      (likeliest->is_written_by_hand() || std::get<2>(likelihood(*likeliest)))) {
    return likeliest->step->place;
  }
  return cuweld::link_place(project);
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
    for (const auto& table : {
             // The emulator says itself what it lacks, after the errors that this has led to.
             emulator_causes(),
             // A wrong compiler or toolkit breaks sound code in any way at all.
             machine_causes(),
             // A name that is gone looks like a missing header.
             removed_causes(),
             // Settings of the build come before what they do to the sources.
             flag_causes(),
             cmake_causes(),
             // Code in the wrong file also lacks its declarations.
             placement_causes(),
             header_causes(),
             device_code_causes(),
             // Undefined symbols go from those that are CUDA's to those that could be anyone's.
             library_causes(),
             template_causes(),
             linkage_causes(),
             fortran_causes(),
         }) {
      all.insert(all.end(), table.begin(), table.end());
    }
    return all;
  }();
  return causes;
}

std::string any_sign_of(const Cause& cause) {
  std::string joined;
  for (const Sign& sign : cause.signs) {
    joined += fmt::format("{}(?:{})", joined.empty() ? "" : "|", sign.pattern);
  }
  return joined;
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
  if (finding.message.empty()) {
    finding.message = replace_all(cause.summary, "{0}", finding.subject);
  }
  if (finding.fix.empty()) {
    finding.fix = replace_all(cause.fix, "{0}", finding.subject);
  }
  finding.fix = with_own_names(std::move(finding.fix), finding.place);
  return finding;
}

std::string function_name(std::string_view symbol) {
  const Tokens tokens(symbol);
  return std::string(tokens[tokens.size() == 1 ? 0 : read_declaration(tokens, 0).name].text);
}

}  // namespace cuweld
