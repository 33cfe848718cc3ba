#include "cli/commands.hpp"
#include "diagnose/catalogue.hpp"
#include "scaffold/samples.hpp"
#include "scaffold/templates.hpp"
#include "support/installation.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Each shell's script, by its place in the installation's share folder.
const std::map<std::string, std::string> scripts = {{"bash", "bash-completion/completions/cuweld"},
                                                    {"powershell", "cuweld/completion/cuweld.ps1"},
                                                    {"zsh", "zsh/vendor-completions/_cuweld"}};

/// What can follow `words`. Nothing means that a file's name can.
std::vector<std::string> candidates(const CLI::App& app, const std::vector<std::string>& words,
                                    bool wants_flag) {
  std::vector<std::string> found;
  const std::string last = words.empty() ? "" : words.back();
  const auto add_all = [&](const auto& items, auto field) {
    for (const auto& item : items) {
      found.emplace_back(item.*field);
    }
  };
  if (last == "--kind") {
    add_all(list_kinds(), &Template::name);
  } else if (last == "--sample") {
    add_all(list_samples(), &Sample::name);
  } else if (last == "--cause") {
    add_all(catalogue(), &Cause::id);
  } else if (last == "--on") {
    found = {"gpu", "cpu"};
  } else if (words.size() == 1 && last == "add") {
    found = {"kernel"};
  } else if (words.size() == 1 && last == "completion") {
    for (const auto& [shell, script] : scripts) {
      found.push_back(shell);
    }
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    if (words.empty()) {
      found.push_back(command->get_name());
    } else if (wants_flag && command->get_name() == words[0]) {
      for (const CLI::Option* option :
           command->get_options([](const CLI::Option* one) { return one->nonpositional(); })) {
        found.push_back(option->get_name());
      }
    }
  }
  return found;
}

}  // namespace

Action define_completion(CLI::App& command) {
  CLI::Option* shell = command.add_option("SHELL", "bash, powershell or zsh")
                           ->required()
                           ->check(CLI::IsMember(scripts));
  add_words(command, passed_on,
            "For the scripts: after --, the words typed so far, whose completions it lists");
  return [shell, &command] {
    std::vector<std::string> words = command.get_option(passed_on)->results();
    if (words.empty()) {
      print_result(read_file(data_folder("share") / scripts.at(shell->results()[0])));
      return 0;
    }
    const std::string begun(trim(words.back()));
    words.pop_back();
    for (const std::string& word :
         candidates(*command.get_parent(), words, begun.starts_with('-'))) {
      if (word.starts_with(begun)) {
        print_result(word + "\n");
      }
    }
    return 0;
  };
}

}  // namespace cuweld
