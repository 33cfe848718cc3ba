#include "adopt/starting.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>

#include "source/tokens.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// A string in a source that is the relative path of a file which exists.
struct NamedFile {
  const SourceFile* source;
  Token literal;
  /// With forward slashes.
  std::string path;
  /// The folder from which the path leads to the file. It is empty for the tree's root.
  fs::path start;
};

/// Those in code and in macros. An #include names no file that the program opens.
std::vector<Token> strings_in(const SourceFile& source) {
  std::vector<Token> strings;
  const auto gather = [&](const Tokens& tokens) {
    for (Index at = 0; at < tokens.size(); ++at) {
      if (tokens[at].kind == TokenKind::string) {
        strings.push_back(tokens[at]);
      }
    }
  };
  std::vector<Token> directives;
  gather(Tokens(source.text(), &directives));
  for (const Token& directive : directives) {
    if (const Tokens words = words_of_directive(directive); words[0] == "define") {
      gather(words);
    }
  }
  return strings;
}

/// The root if that will do, and otherwise the nearest folder around the source.
std::optional<fs::path> start_for(const SourceTree& tree, const SourceFile& source,
                                  const std::string& path) {
  std::error_code unreadable;
  if (fs::is_regular_file(tree.root() / path, unreadable)) {
    return fs::path();
  }
  for (fs::path folder = source.folder(); folder.has_filename(); folder = folder.parent_path()) {
    if (fs::is_regular_file(tree.root() / folder / path, unreadable)) {
      return folder;
    }
  }
  return std::nullopt;
}

std::vector<NamedFile> files_named_by(const SourceTree& tree, const BuildTarget& program) {
  static const Pattern relative_path(R"re(^"([\w.](?:[\w ./-]|\\\\)*\.\w+)"$)re");
  std::vector<NamedFile> named;
  for (const BuildSource& source : program.sources) {
    if (source.file == nullptr || !source.file->is_code()) {
      continue;
    }
    for (const Token& literal : strings_in(*source.file)) {
      const Match written = relative_path.find(literal.text);
      if (!written) {
        continue;
      }
      const std::string path = replace_all(written[1], "\\\\", "/");
      if (const std::optional<fs::path> start = start_for(tree, *source.file, path)) {
        named.push_back({source.file, literal, path, *start});
      }
    }
  }
  return named;
}

const NamedFile* first_outside_root(const std::vector<NamedFile>& named) {
  for (const NamedFile& file : named) {
    if (!file.start.empty()) {
      return &file;
    }
  }
  return nullptr;
}

void note_named_files(const SourceTree& tree, const BuildTarget& program,
                      std::vector<std::string>& notes) {
  const std::vector<NamedFile> named = files_named_by(tree, program);
  if (const NamedFile* const file = first_outside_root(named)) {
    notes.push_back(fmt::format("run {} in the folder {}/, where it finds {}", program.name,
                                file->start.generic_string(), file->path));
  }
  for (const NamedFile& file : named) {
    if (!on_windows && contains(file.literal.text, "\\")) {
      add_once(notes, fmt::format(R"({}:{}: only Windows finds {}; write "{}")", file.source->path,
                                  file.literal.line, file.literal.text, file.path));
    }
  }
}

/// Visual Studio keeps them beside the project, in NAME.vcxproj.user.
void note_debugger_arguments(const SourceTree& tree, const SourceFile& project,
                             std::vector<std::string>& notes) {
  const std::string path = project.path + ".user";
  pugi::xml_document settings;
  if (!fs::is_regular_file(tree.root() / path) ||
      !settings.load_file((tree.root() / path).c_str())) {
    return;
  }
  for (const pugi::xml_node group : settings.child("Project").children("PropertyGroup")) {
    const std::string_view arguments = trim(group.child_value("LocalDebuggerCommandArguments"));
    if (!arguments.empty()) {
      notes.push_back(
          fmt::format("{} has arguments for the program, which cuweld run takes after "
                      "--: {}",
                      path, arguments));
      return;
    }
  }
}

}  // namespace

std::optional<fs::path> folder_to_start_in(const SourceTree& tree, const BuildTarget& program) {
  const std::vector<NamedFile> named = files_named_by(tree, program);
  const NamedFile* const file = first_outside_root(named);
  return file != nullptr ? std::optional(file->start) : std::nullopt;
}

std::vector<std::string> notes_on_starting(const SourceTree& tree, const Build& build) {
  std::vector<std::string> notes;
  for (const BuildTarget& target : build.targets) {
    if (target.type == BuildTarget::Type::program) {
      note_named_files(tree, target, notes);
    }
  }
  for (const SourceFile& file : tree.files()) {
    if (file.path.ends_with(".vcxproj")) {
      note_debugger_arguments(tree, file, notes);
    }
  }
  return notes;
}

}  // namespace cuweld
