#include "build/msbuild/symbols.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "source/lexer.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld::msbuild {
namespace {

using SymbolNames = std::set<std::string>;

bool have_any_in_common(const SymbolNames& few, const SymbolNames& many) {
  return std::ranges::any_of(few, [&](const std::string& name) { return many.contains(name); });
}

/// What some sources, with all that they include, give to other files and take from them.
class Symbols {
 public:
  void add(const SourceFile& source) {
    for (const SourceFile* const file : reach(source)) {
      if (seen_.insert(file).second) {
        add_file(*file);
      }
    }
  }

  void add(const BuildTarget& target) {
    for (const BuildSource& source : target.sources) {
      if (source.file != nullptr) {
        add(*source.file);
      }
    }
  }

  [[nodiscard]] bool has_main() const { return has_main_; }

  [[nodiscard]] bool needs(const Symbols& other) const {
    return std::ranges::any_of(other.defined_, [&](const std::string& name) {
      return declared_.contains(name) && !defined_.contains(name);
    });
  }

  [[nodiscard]] bool shares_device_code_with(const Symbols& other) const {
    return have_any_in_common(other.on_device_, on_device_);
  }

 private:
  void add_file(const SourceFile& file) {
    has_main_ = has_main_ || file.outline.has_main();
    for (const Function& function : file.outline.functions) {
      const std::string name = fmt::format("{}::{}", function.owner, function.text);
      if (!function.has_body) {
        declared_.insert(name);
      } else if (!function.is_local) {
        defined_.insert(name);
        if ((function.is_kernel || function.is_device) && !function.is_template) {
          on_device_.insert(name);
        }
      }
    }
    for (const std::string_view name : file.outline.outer_names) {
      declared_.emplace(name);
    }
    for (const std::string_view name : file.outline.variables) {
      defined_.emplace(name);
    }
  }

  std::set<const SourceFile*> seen_;
  SymbolNames declared_;
  SymbolNames defined_;
  SymbolNames on_device_;
  bool has_main_ = false;
};

bool has_separable_code(const BuildTarget& target) {
  return std::ranges::any_of(target.sources, [](const BuildSource& source) {
    return source.compile->find(makes_separable_code) != nullptr;
  });
}

bool is_idle_and_clashes(const Build& build, const BuildTarget& program, std::size_t library) {
  const BuildTarget& suspect = build.targets[library];
  if (!suspect.is_static() || !has_separable_code(suspect)) {
    return false;
  }
  BuildTarget without = program;
  std::erase(without.uses, library);
  const std::vector<const BuildTarget*> rest = build.parts_of(without);
  Symbols others;
  for (const BuildTarget* const part : rest) {
    others.add(*part);
  }
  Symbols its;
  for (const BuildTarget* const part : build.parts_of(suspect)) {
    if (!has_item(rest, part)) {
      its.add(*part);
    }
  }
  return others.shares_device_code_with(its) && !others.needs(its);
}

}  // namespace

std::set<std::string> libraries_in_pragmas(const BuildTarget& target) {
  static const Pattern pragma(R"re((?xi) ^\#\s*pragma \s+ comment \s* \( \s* lib \s* , \s*
      " (?: [^"]* [/\\] )? ([^"/\\]+?) (?: \.lib )? " )re");
  std::set<const SourceFile*> files;
  for (const BuildSource& source : target.sources) {
    if (source.file != nullptr) {
      std::ranges::copy(reach(*source.file), std::inserter(files, files.end()));
    }
  }
  std::set<std::string> names;
  for (const SourceFile* const file : files) {
    if (!contains(file->text(), "comment")) {
      continue;
    }
    Lexer lexer(file->text());
    while (const std::optional<Token> token = lexer.next()) {
      if (token->kind == TokenKind::directive && pragma.is_in(token->text)) {
        names.insert(pragma.find(token->text)[1]);
      }
    }
  }
  return names;
}

std::vector<const SourceFile*> needed_among(std::vector<const SourceFile*> idle,
                                            const BuildTarget& target) {
  Symbols compiled;
  compiled.add(target);
  const auto has_main = [](const SourceFile* file) { return file->outline.has_main(); };
  const bool lacks_main = target.type == BuildTarget::Type::program && !compiled.has_main();
  if (!lacks_main || std::ranges::count_if(idle, has_main) > 1) {
    std::erase_if(idle, has_main);
  }
  const auto is_needed = [&](const SourceFile* file) {
    Symbols its;
    its.add(*file);
    return has_main(file) || compiled.needs(its);
  };
  // Each file that is taken may need others in turn.
  std::vector<const SourceFile*> needed;
  for (auto next = std::ranges::find_if(idle, is_needed); next != idle.end();
       next = std::ranges::find_if(idle, is_needed)) {
    compiled.add(**next);
    needed.push_back(*next);
    idle.erase(next);
  }
  return needed;
}

void drop_clashing_libraries(Build& build, BuildTarget& program) {
  if (program.is_static()) {
    return;
  }
  const std::vector<std::size_t> libraries = program.uses;
  for (const std::size_t library : libraries) {
    if (is_idle_and_clashes(build, program, library)) {
      std::erase(program.uses, library);
      build.notes.push_back(fmt::format(
          "{}: {} is no longer linked: nothing of it is called, and it repeats device code",
          program.place.path(), build.targets[library].name));
    }
  }
}

}  // namespace cuweld::msbuild
