#include "adopt/include_walk.hpp"

#include <map>
#include <unordered_set>

#include "diagnose/includes.hpp"
#include "source/directives.hpp"
#include "source/if_values.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The text of each macro that is defined.
using Macros = std::map<std::string, std::string, std::less<>>;

/// The depth is limited, since a macro may name itself.
TestValue value_with_macros(std::string_view text, const Macros& macros, int depth = 0) {
  constexpr int deepest = 3;
  const auto look_up = [&](std::string_view name, MacroQuestion question) -> TestValue {
    const auto macro = macros.find(name);
    if (macro == macros.end()) {
      return name == "true" ? 1 : 0;
    }
    if (question == MacroQuestion::is_defined) {
      return 1;
    }
    return depth < deepest ? value_with_macros(macro->second, macros, depth + 1) : std::nullopt;
  };
  const Tokens tokens(text);
  return value_of_if_test(tokens, {0, tokens.size()}, look_up);
}

Macros macros_of(const PortedSource& source, When::Configuration configuration) {
  Macros macros = {{"__GNUC__", "12"}, {"CUDART_VERSION", "13000"}, {"CUDA_VERSION", "13000"}};
  for (const char* const name :
       {"__linux__", "__linux", "linux", "__unix__", "__unix", "unix", "__x86_64__", "__STDC__"}) {
    macros[name] = "1";
  }
  if (source.language != Language::c) {
    macros["__cplusplus"] = "201703";
  }
  if (source.language == Language::cuda) {
    macros.insert({{"__CUDACC__", "1"}, {"__NVCC__", "1"}, {"__CUDACC_VER_MAJOR__", "13"}});
  }
  if (source.has_openmp) {
    macros["_OPENMP"] = "201511";
  }
  for (const Setting& setting : source.settings) {
    if (setting.kind == Setting::Kind::define && setting.when.holds_on_linux(configuration)) {
      const Match parts = search(setting.value, R"((?s)^(\w*)[^=]*(=(.*))?)");
      macros[parts[1]] = parts[2].empty() ? "1" : parts[3];
    }
  }
  return macros;
}

/// Which lines of one file are read, by the #if lines above them.
class OpenIfs {
 public:
  [[nodiscard]] bool is_read() const { return open_.empty() || open_.back() == State::taken; }

  /// False if the directive is no part of an #if.
  bool follow(std::string_view keyword, std::string_view test, const Macros& macros) {
    const IfPart part = if_part_of(keyword);
    if (part == IfPart::none) {
      return false;
    }
    if (part == IfPart::first_branch) {
      open_.push_back(is_read() ? State::waiting : State::done);
    }
    if (open_.empty()) {
      return true;
    }
    if (part == IfPart::end) {
      open_.pop_back();
    } else if (open_.back() != State::waiting) {
      open_.back() = State::done;
    } else if (holds(keyword, test, macros)) {
      open_.back() = State::taken;
    }
    return true;
  }

 private:
  enum class State { waiting, taken, done };

  static bool holds(std::string_view keyword, std::string_view test, const Macros& macros) {
    if (keyword.ends_with("def")) {
      return macros.contains(search(test, R"(\w+)").view(0)) != keyword.ends_with("ndef");
    }
    return keyword == "else" || value_with_macros(test, macros) != 0;
  }

  std::vector<State> open_;
};

}  // namespace

const HostLibrary* library_of(const ReadInclude& read) {
  std::string_view name = read.include->text;
  const HostLibrary* library = host_library_with_header(name);
  if (library != nullptr || !is_third_party_header(name) || is_cccl_header(name) ||
      (read.header == nullptr && is_header_installed(name))) {
    return library;
  }
  while (library == nullptr && name.find_first_of("/\\") != std::string_view::npos) {
    name.remove_prefix(name.find_first_of("/\\") + 1);
    library = host_library_with_header(name);
  }
  if (library == nullptr || library->form == HostLibrary::Form::per_language) {
    return nullptr;
  }
  // Only a library's known function tells a copy of its header from a namesake.
  return read.header == nullptr || !library->function.empty() ? library : nullptr;
}

class IncludeWalker::Walk {
 public:
  Walk(IncludeWalker& walker, const PortedSource& source, When::Configuration configuration)
      : walker_(walker),
        tree_(walker.tree_),
        language_(source.language),
        macros_(macros_of(source, configuration)) {
    for (const Setting& setting : source.settings) {
      if (setting.kind == Setting::Kind::include && setting.when.holds_on_linux(configuration)) {
        folders_.push_back(setting.value);
      }
    }
  }

  /// A file is read once, as if every header had a guard.
  void enter(const SourceFile* file, int depth = 0) {
    constexpr int deepest = 200;
    if (file == nullptr || depth > deepest || !entered_.insert(file).second) {
      return;
    }
    reading.files.push_back(file);
    OpenIfs ifs;
    for (const Token& directive : walker_.directives_of(*file)) {
      const Match parts = search(directive.text, R"((?s)^#\s*(\w+)\s*((\w*)(.*)))");
      const bool is_part_of_if = ifs.follow(parts.view(1), parts.view(2), macros_);
      if (is_part_of_if && file == reading.files[0]) {
        reading.is_read_from[directive.line] = ifs.is_read();
      }
      if (is_part_of_if || !ifs.is_read()) {
        continue;
      }
      if (parts.view(1) == "define") {
        macros_[parts[3]] = parts[4];
      } else if (parts.view(1) == "undef") {
        macros_.erase(parts[3]);
      } else if (parts.view(1) == "include") {
        enter(follow_include(*file, directive.line), depth + 1);
      }
    }
  }

  Reading reading;

 private:
  const SourceFile* follow_include(const SourceFile& file, unsigned line) {
    const std::vector<Include>& includes = file.outline.includes;
    const auto include = std::ranges::lower_bound(includes, line, {}, &Include::line);
    if (include == includes.end() || include->line != line) {
      return nullptr;
    }
    const std::string name = replace_all(include->text, "\\", "/");
    const SourceFile* header = on_search_path(file, *include, name);
    const bool is_off_the_path = header == nullptr && may_be_anywhere(name);
    if (is_off_the_path) {
      const auto index = static_cast<std::size_t>(include - includes.begin());
      header = elsewhere(file, file.included[index], name);
    }
    if (is_in_unusable_copy(file, *include, name, header)) {
      header = nullptr;
    }
    reading.includes.push_back({&file, &*include, header, is_off_the_path});
    return header;
  }

  bool is_in_unusable_copy(const SourceFile& file, const Include& include, const std::string& name,
                           const SourceFile* header) {
    const std::string path = header != nullptr ? header->path : path_of_unread_header(name);
    // No order of folders can hide a header that lies beside the file that includes it in quotes.
    const bool is_beside = !include.is_angled && path == (file.folder() / name).generic_string();
    return !path.empty() && !is_beside &&
           walker_.copies_.gives_way(path, name, language_, reading.unusable_copies);
  }

  /// A header with no ending, such as Eigen/Core, is not among the tree's sources.
  [[nodiscard]] std::string path_of_unread_header(const std::string& name) const {
    if (!contains(name, "/") || contains(name, ".")) {
      return {};
    }
    for (const std::string& folder : folders_) {
      std::error_code unreadable;
      if (!folder.starts_with('/') && fs::exists(tree_.root() / folder / name, unreadable)) {
        return (fs::path(folder) / name).lexically_normal().generic_string();
      }
    }
    return {};
  }

  /// Windows takes a name in any letter case.
  [[nodiscard]] const SourceFile* in_folder(const fs::path& folder, const std::string& name) const {
    const std::string path = (folder / name).lexically_normal().generic_string();
    if (const SourceFile* const exact = tree_.at(path)) {
      return exact;
    }
    const SourceFile* const likest = tree_.nearest_to(path);
    return likest != nullptr && to_lower(likest->path) == to_lower(path) ? likest : nullptr;
  }

  [[nodiscard]] const SourceFile* on_search_path(const SourceFile& file, const Include& include,
                                                 const std::string& name) const {
    const SourceFile* found = include.is_angled ? nullptr : in_folder(file.folder(), name);
    for (auto folder = folders_.begin(); found == nullptr && folder != folders_.end(); ++folder) {
      found = in_folder(*folder, name);
    }
    return found;
  }

  /// False for a header that the compiler finds outside the tree.
  [[nodiscard]] bool may_be_anywhere(const std::string& name) const {
    const HostLibrary* const library = host_library_with_header(name);
    const bool is_of_package = library != nullptr && contains(name, "/") &&
                               library->form != HostLibrary::Form::headers_only;
    const auto has_it = [&](const std::string& folder) {
      std::error_code unreadable;
      return fs::exists(tree_.root() / folder / name, unreadable);
    };
    return is_third_party_header(name) && !is_cccl_header(name) && !is_of_package &&
           !(library == nullptr && is_header_installed(name)) &&
           std::ranges::none_of(folders_, has_it);
  }

  /// The old build found it through a folder of its author's machine, or beside another includer,
  /// where MSVC looks too.
  const SourceFile* elsewhere(const SourceFile& file, const SourceFile* likeliest,
                              const std::string& name) {
    const SourceFile* header = likeliest;
    if (header == nullptr) {
      header = tree_.nearest_to((file.folder() / name).generic_string());
    }
    if (header == nullptr || !to_lower("/" + header->path).ends_with(to_lower("/" + name))) {
      return nullptr;
    }
    const std::size_t length = header->path.size() - name.size();
    folders_.push_back(length > 0 ? header->path.substr(0, length - 1) : ".");
    reading.missing_folders.push_back(folders_.back());
    return header;
  }

  IncludeWalker& walker_;
  const SourceTree& tree_;
  Language language_;
  Macros macros_;
  std::vector<std::string> folders_;
  std::unordered_set<const SourceFile*> entered_;
};

Reading IncludeWalker::read(const PortedSource& source, When::Configuration configuration) {
  Walk walk(*this, source, configuration);
  const SourceFile* const file = tree_.at(source.path);
  if (file != nullptr && file->is_code()) {
    walk.enter(file);
    for (const Setting& setting : source.settings) {
      if (setting.kind == Setting::Kind::forced_include) {
        walk.enter(tree_.at(setting.value));
      }
    }
  }
  return std::move(walk.reading);
}

const std::vector<Token>& IncludeWalker::directives_of(const SourceFile& file) {
  const auto [known, is_new] = directives_.try_emplace(&file);
  if (is_new) {
    Lexer lexer(file.text());
    while (const std::optional<Token> token = lexer.next()) {
      if (token->kind == TokenKind::directive) {
        known->second.push_back(*token);
      }
    }
  }
  return known->second;
}

}  // namespace cuweld
