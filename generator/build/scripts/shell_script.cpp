#include "build/scripts/script.hpp"
#include "build/scripts/shell_words.hpp"
#include "build/scripts/variables.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Says whether the line was an assignment and nothing more.
bool read_assignment(const TracedText& line, ScriptVariables& variables, Script& script) {
  const Match assignment =
      search(line.text(), R"re(^\s*(?:export\s+)?(\w+)(\+?)=(?|"([^"]*)"|'([^']*)'|(\S*))\s*$)re");
  if (!assignment) {
    return false;
  }
  const TracedText value = variables.expand(line.part(assignment.view(3)));
  if (assignment[2] == "+" || line.origin().is_conditional()) {
    variables.append(assignment[1], value);
  } else {
    variables.set(assignment[1], value);
  }
  script.variables.push_back({assignment[1], assignment[3], line.origin().place()});
  return true;
}

}  // namespace

Script read_shell_script(const SourceFile& file) {
  Script script;
  ScriptVariables variables(BuildSystem::script, {});
  int open_conditions = 0;
  // The word that ends a here-document, while one is being passed over.
  std::string document_end;
  for (TracedText& line : logical_lines(file.text(), &file)) {
    if (!document_end.empty()) {
      if (trim(line.text()) == document_end) {
        document_end.clear();
      }
      continue;
    }
    document_end = search(line.text(), R"((?<!<)<<-?\s*['"]?([A-Za-z_]\w*))")[1];
    if (matches(line.text(), R"(^\s*(if|case)\b)")) {
      ++open_conditions;
    }
    const Certainty certainty = open_conditions > 0 ? Certainty::conditional : Certainty::sure;
    line.weaken(certainty);
    if (const Match loop = search(line.text(), R"(^\s*for\s+(\w+)\s+in\s+([^;]*))")) {
      variables.set(loop[1], variables.expand(line.part(loop.view(2))));
    }
    if (!read_assignment(line, variables, script)) {
      TracedText expanded = variables.expand(line);
      expanded.weaken(certainty);
      add_commands(expanded, script.commands);
    }
    if (open_conditions > 0 && matches(line.text(), R"((^|;)\s*(fi|esac)\b)")) {
      --open_conditions;
    }
  }
  return script;
}

}  // namespace cuweld
