#include "adopt/cmake_source_needs.hpp"

#include <fmt/format.h>

#include "adopt/include_walk.hpp"
#include "build/traced_text.hpp"
#include "cuda/libraries.hpp"
#include "source/tokens.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

PortedSource as_walked_source(const BuildSource& source, bool takes_uncertain_defines) {
  PortedSource walked{source.path, source.language};
  for (const Flag& flag : source.compile->flags) {
    if (flag.role == Role::include_folder) {
      walked.settings.push_back({Setting::Kind::include, flag.value});
    } else if (flag.role == Role::define && (flag.is_certain || takes_uncertain_defines)) {
      walked.settings.push_back({Setting::Kind::define, flag.value});
    }
  }
  return walked;
}

bool has_authors_folder(const PortedSource& source) {
  return std::ranges::any_of(source.settings, [](const Setting& one) {
    return one.kind == Setting::Kind::include && is_authors_path(one.value);
  });
}

/// MSVC looks for a header's includes beside the source too. Where some folder of the project is
/// not known, that may be the one.
bool is_searched_only_by_msvc(const std::string& folder, const BuildSource& source) {
  const auto is_unknown_folder = [](const Flag& flag) {
    return flag.role == Role::include_folder && has_unknown(flag.value);
  };
  const fs::path own = fs::path(source.path).parent_path();
  return fs::path(folder) == (own.empty() ? fs::path(".") : own) &&
         source.compile->find(is_unknown_folder) == nullptr && source.compile->doubt.empty();
}

class NeedFinder {
 public:
  explicit NeedFinder(const SourceTree& tree) : tree_(tree), walker_(tree) {}

  void read(const BuildSource& source) {
    const PortedSource walked = as_walked_source(source, false);
    const Reading reading = walker_.read(walked);
    for (const ReadInclude& include : reading.includes) {
      if (const HostLibrary* const library = library_of(include)) {
        add(*library, include);
      }
      has_gl_loader_ = has_gl_loader_ || is_gl_loader(include);
    }
    files_.insert(reading.files.begin(), reading.files.end());
    for (const std::string& folder : reading.missing_folders) {
      if (has_authors_folder(walked) || is_searched_only_by_msvc(folder, source)) {
        add_once(needs_.folders, folder);
      }
    }
  }

  SourceNeeds finish() {
    std::set<std::string_view> names;
    for (const SourceFile& file : tree_.files()) {
      if (files_.contains(&file)) {
        add_cuda_libraries(file);
        add_called_names(file, names);
      }
    }
    for (auto& [library, use] : needs_.libraries) {
      const Pattern calls(pattern_for_calls(*library));
      // A loader finds OpenGL's functions as the program runs.
      use.is_called = !(has_gl_loader_ && library->title == "OpenGL") &&
                      std::ranges::any_of(names, [&](auto name) { return calls.is_in(name); });
    }
    return std::move(needs_);
  }

 private:
  /// Where the tree has no whole glad, --fix has the sources call OpenGL directly.
  [[nodiscard]] bool is_gl_loader(const ReadInclude& read) const {
    if (contains(read.include->text, "glad")) {
      const auto has_body = [](const Definition& one) { return one.function->has_body; };
      return read.header != nullptr && std::ranges::any_of(tree_.functions("gladLoadGL"), has_body);
    }
    return matches(read.include->text, "gl3w|epoxy|gl_core");
  }

  [[nodiscard]] bool is_in_tree(const HostLibrary& library, const ReadInclude& reason) const {
    const auto has_body = [](const Definition& one) { return one.function->has_body; };
    const bool is_known_by_function =
        library.form != HostLibrary::Form::headers_only && !library.function.empty();
    if (!is_known_by_function) {
      return reason.header != nullptr;
    }
    const auto names_function = [&](const SourceFile* file) {
      return contains(file->text(), library.function);
    };
    const bool is_namesake =
        reason.header != nullptr && std::ranges::none_of(reach(*reason.header), names_function);
    return is_namesake || std::ranges::any_of(tree_.functions(library.function), has_body);
  }

  void add(const HostLibrary& library, const ReadInclude& reason) {
    if (needs_.libraries.contains(&library) || is_in_tree(library, reason)) {
      return;
    }
    const std::string_view header = reason.include->text;
    const bool may_have_folder = library.form == HostLibrary::Form::compiled_with_folder ||
                                 library.form == HostLibrary::Form::headers_only;
    needs_.libraries[&library] = {
        .reason = fmt::format("{} includes {}", reason.from->path, header),
        .needs_installed_headers = reason.header == nullptr,
        .needs_folder = reason.header == nullptr && may_have_folder && !library.package.empty() &&
                        split(header, '/')[0] != split(library.installed_header, '/')[0],
        .folder = reason.header == nullptr ? folder_to_add(library, header) : ""};
    if (!library.brings.empty()) {
      add(host_library(library.brings), {reason.from, reason.include, nullptr});
    }
  }

  void add_cuda_libraries(const SourceFile& file) {
    for (const Mention& word : file.outline.cuda_words) {
      const Library* const library = library_with_function(word.text);
      if (library != nullptr && library->source != Library::Source::runtime &&
          !word.condition.is_uncertain && !tree_.declares(word.text)) {
        needs_.cuda_libraries.try_emplace(std::string(library->link_name),
                                          fmt::format("{} calls {}", file.path, word.text));
      }
    }
  }

  /// A copy of a library's header declares its functions, and so does not count.
  static void add_called_names(const SourceFile& file, std::set<std::string_view>& names) {
    if (matches(file.path, "(^|/)(GL|GLFW|CL|SDL2?)/")) {
      return;
    }
    Lexer lexer(file.text());
    std::string_view previous;
    while (const std::optional<Token> token = lexer.next()) {
      if (token->text == "(") {
        names.insert(previous);
      }
      previous = token->text;
    }
  }

  const SourceTree& tree_;
  IncludeWalker walker_;
  SourceNeeds needs_;
  std::set<const SourceFile*> files_;
  bool has_gl_loader_ = false;
};

PortedSource with_new_folders(const BuildSource& source, const CMakeFacts& facts,
                              const std::vector<std::string>& new_folders) {
  PortedSource walked = as_walked_source(source, true);
  for (Setting& setting : walked.settings) {
    if (setting.kind == Setting::Kind::include && is_authors_path(setting.value)) {
      const std::string ending = ending_in_tree(setting.value, facts);
      setting.value = ending.empty() ? setting.value : ending;
    }
  }
  for (const std::string& folder : new_folders) {
    walked.settings.push_back({Setting::Kind::include, folder});
  }
  return walked;
}

/// A copy is of no use under any of the project's options, so this takes them all to be on.
/// `new_folders` are those that the project is about to get.
UnusableCopies find_unusable_copies(const CMakeFacts& facts,
                                    const std::vector<std::string>& new_folders) {
  std::map<std::string, PortedSource> sources;
  Settings all_folders;
  for (const BuildTarget& target : facts.targets) {
    for (const BuildSource& source : target.sources) {
      if (source.compile) {
        sources.try_emplace(source.path, with_new_folders(source, facts, new_folders));
      }
    }
  }
  for (const auto& [path, source] : sources) {
    for (const Setting& setting : source.settings) {
      if (setting.kind == Setting::Kind::include) {
        add_once(all_folders, setting);
      }
    }
  }
  // What cuda_compile compiles is in no target.
  for (const SourceFile& file : facts.tree->files()) {
    if (facts.compiles_with_find_cuda && file.kind == FileKind::cuda && !file.is_included) {
      sources.try_emplace(file.path, PortedSource{file.path, Language::cuda, all_folders});
    }
  }
  IncludeWalker walker(*facts.tree);
  UnusableCopies copies;
  for (const auto& [path, source] : sources) {
    copies.merge(walker.read(source).unusable_copies);
  }
  return copies;
}

}  // namespace

SourceNeeds find_source_needs(const CMakeFacts& facts) {
  NeedFinder finder(*facts.tree);
  for (const BuildTarget& target : facts.targets) {
    for (const BuildSource& source : target.sources) {
      if (source.is_certain && source.compile) {
        finder.read(source);
      }
    }
  }
  SourceNeeds needs = finder.finish();
  needs.unusable_copies = find_unusable_copies(facts, needs.folders);
  return needs;
}

}  // namespace cuweld
