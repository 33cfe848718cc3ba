#include "kernel/python_binding.hpp"

#include <fmt/format.h>

#include "kernel/formatting.hpp"
#include "source/tokens.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

PythonModule find_python_module(const SourceTree& tree) {
  for (const SourceFile& file : tree.files()) {
    if (!file.is_code()) {
      continue;
    }
    if (const Match start =
            search(file.text(), R"(\bNB_MODULE\s*\(\s*\w+\s*,\s*(\w+)\s*\)\s*\{)")) {
      return {&file, start[1]};
    }
  }
  return {};
}

bool is_bound_in_python(const SourceTree& tree, const std::string& name) {
  const SourceFile* const file = find_python_module(tree).file;
  return file != nullptr && matches(file->text(), R"re(\bdef\s*\(\s*")re" + name + '"');
}

void add_python_binding(const SourceTree& tree, const std::string& include,
                        const std::string& binding, ProjectEdits& edits) {
  const std::string include_line = fmt::format("#include \"{}\"\n", include);
  const SourceFile* const file = find_python_module(tree).file;
  if (file == nullptr || file->outline.includes.empty()) {
    edits.leave_to_the_user("to the file with NB_MODULE", include_line + binding);
    return;
  }
  const Tokens tokens(file->text());
  Index macro = 0;
  while (macro < tokens.size() && tokens[macro] != "NB_MODULE") {
    ++macro;
  }
  const Index closing_brace = tokens.partner(tokens.after(macro + 1));
  edits.insert_before(*file, tokens[closing_brace].text,
                      "\n" + formatted_statements(binding, tree.root(), file->path));
  edits.insert_before(*file, file->line(file->outline.includes.back().line + 1), include_line);
}

}  // namespace cuweld
