#include <fmt/format.h>

#include <map>
#include <memory>

#include "cli/commands.hpp"
#include "diagnose/catalogue.hpp"
#include "diagnose/diagnose.hpp"
#include "diagnose/report.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

Log read_named_log(const std::string& name) {
  if (name == "-") {
    if (is_terminal(stdin)) {
      throw Error(
          "there is no log to read",
          fmt::format("name a file, or pipe a build into this, as in: {} 2>&1 | cuweld explain",
                      on_windows ? "cmake --build build" : "make"));
    }
    return read_log(stdin);
  }
  if (fs::is_directory(name)) {
    throw Error(name + " is a folder, not a log", "name the log, and the project's folder with -C");
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(name.c_str(), "rb"),
                                                             std::fclose);
  if (!file) {
    throw file_error("read", name, {errno, std::generic_category()});
  }
  return read_log(file.get());
}

void print_pages(const std::string& id) {
  if (id != "all") {
    print_result(describe(find_cause(id)));
    return;
  }
  print_result(
      "# Causes\n\nWhat `explain`, `check` and `doctor` can find. This page is the output "
      "of\n`cuweld explain --cause all`. A name such as kernel.cu is an example, and a finding has "
      "your own\nin its place.\n");
  std::map<std::string, std::map<std::string, const Cause*>> topics;
  for (const Cause& cause : catalogue()) {
    topics[cause.topic][cause.id] = &cause;
  }
  for (const auto& [topic, causes] : topics) {
    const std::string heading = to_upper(topic.substr(0, 1)) + topic.substr(1);
    print_result(fmt::format("\n# {}\n", replace_all(heading, "-", " ")));
    for (const auto& entry : causes) {
      print_result(fmt::format("\n{}", describe(*entry.second)));
    }
  }
}

}  // namespace

Action define_explain(CLI::App& command) {
  struct Flags {
    std::string log = "-";
    std::string folder = ".";
    std::string cause;
  };
  const auto flags = std::make_shared<Flags>();
  CLI::Option* named =
      command
          .add_option("LOG", flags->log, "A build's or a program's output; - for standard input")
          ->capture_default_str();
  command.add_option("-C", flags->folder, "The project's folder")->capture_default_str();
  CLI::Option* cause =
      command.add_option("--cause", flags->cause, "Describe a cause by its id, or all of them")
          ->excludes(named);
  CLI::Option* json = add_json(command)->excludes(cause);

  return [=] {
    if (*cause) {
      print_pages(flags->cause);
      return 0;
    }
    if (!fs::is_directory(flags->folder)) {
      throw Error(fmt::format("-C {} is not a folder", flags->folder),
                  "name the folder that has the sources");
    }
    const Log log = read_named_log(flags->log);
    const Project project(flags->folder, {"."}, log.messages.empty() ? 0 : most_entries_to_explain);
    const Explained explained = explain(log, project);
    const Findings& findings = explained.findings;
    if (findings.empty() && !log.caveat.empty()) {
      print_progress("note: " + log.caveat);
    }
    const Message* first = log.first_error();
    if (first == nullptr && !findings.empty()) {
      first = &log.messages.front();
    }
    nlohmann::ordered_json report = to_json(findings);
    report["first_error"] = first != nullptr ? nlohmann::ordered_json(first->text) : nullptr;
    print_result(*json ? to_text(report) : account_of(log, explained, flags->folder));
    return may_have_failed(log, findings) ? 1 : 0;
  };
}

}  // namespace cuweld
