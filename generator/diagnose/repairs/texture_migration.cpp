#include "diagnose/repairs/texture_migration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cuda/removed_names.hpp"
#include "diagnose/reading/object_types.hpp"
#include "diagnose/repairs/symbol_strings.hpp"
#include "diagnose/repairs/texture_declarations.hpp"
#include "diagnose/repairs/texture_settings.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_texture_template(const Spot& word) {
  const Tokens& tokens = word.tokens();
  const Index close = tokens.angle_partner(word.at + 1);
  const bool is_qualified = tokens[word.at - 1] == "::" && tokens.is_word(word.at - 2);
  return tokens[word.at + 1] == "<" && tokens[close] == ">" && !is_qualified &&
         !tokens.mentions({word.at, close}, "&& || ?") &&
         (word.text() == "texture" || tokens[word.at + 2] == "void");
}

bool is_texture_sign(const Spot& word) {
  if (word.is_member()) {
    return false;
  }
  if (is_any_of(word.text(), {"texture", "surface"})) {
    return is_texture_template(word);
  }
  const Tokens& tokens = word.tokens();
  return word.text().starts_with("cuda") || tokens.is_word(word.at + 1) ||
         tokens.is_any(word.at + 1, "* &");
}

/// All but the declarations and the settings.
class TextureUses {
 public:
  TextureUses(OldSources& sources, const Files& files, const TextureTypes& types,
              TextureMigration& migration)
      : sources_(sources), files_(files), types_(types), migration_(migration) {}

  void rename(const Spot& sign) {
    const std::string_view stand_in = find_texture_name(sign.text())->stand_in;
    if (sign.file().kind == FileKind::c) {
      migration_.refuse(sign, "move this code from C to the .cu file that has the reference");
    } else if (stand_in.empty()) {
      migration_.refuse(sign, fmt::format("do without {}", sign.text()));
    }
    migration_.repair.edits.push_back(sign.replaced_by(std::string(stand_in)));
    migration_.repair.uses.push_back(sign.use_of(stand_in));
    if (sign.text() == "cudaGetTextureReference" && sign.arguments().size() == 2) {
      name_directly(sign.moved_to(sign.arguments()[1].first));
    }
  }

  void follow_references() {
    Words names;
    for (const Spot& reference : migration_.references) {
      add_once(names, reference.text());
    }
    const bool has_untyped_pointers = any_mentions(files_, "textureReference");
    for (const Spot& use : sources_.find(names, files_)) {
      const bool is_address = use.passage->is_address_operator(use.at - 1);
      if (use.is_member() || use.tokens()[use.at + 1] == "." ||
          match_type(sources_, use, types_.names) != TypeMatch::wanted) {
        continue;
      }
      if (is_address && has_untyped_pointers) {
        point_to_settings(use);
      } else {
        check_callee(use);
      }
    }
  }

  /// A macro may paste a function's name together, as in `CHECKED(BindTexture(...))`.
  void define_pasted_names() {
    constexpr std::string_view prefix = "cuda";
    for (const TextureName& name : texture_names()) {
      if (!name.name.starts_with(prefix)) {
        continue;
      }
      for (const Spot& ending : sources_.find({name.name.substr(prefix.size())}, files_)) {
        if (ending.tokens()[ending.at - 1] == "(" && pastes(ending.moved_to(ending.at - 2))) {
          define_old_name(name, ending);
        }
      }
    }
  }

  void add_rarer_fetches() {
    const bool has_any = std::ranges::any_of(files_, [](const SourceFile* file) {
      return matches(file->text(), R"(\btex(?:Cubemap|[123]D(?:Layered|Lod|Grad)))");
    });
    if (has_any) {
      migration_.repair.uses.push_back({"cuweld_rarer_fetches"});
    }
  }

 private:
  bool pastes(const Spot& macro) {
    return std::ranges::any_of(sources_.definitions_of(macro.text(), files_), [](const Spot& one) {
      return one.tokens().mentions({0, one.tokens().size()}, "##");
    });
  }

  /// The macro goes below the first reference of the file.
  void define_old_name(const TextureName& name, const Spot& use) {
    const auto first = std::ranges::find(migration_.references, use.passage, &Spot::passage);
    if (name.stand_in.empty() || first == migration_.references.end() || first->at > use.at) {
      migration_.refuse(use, fmt::format("call {} by its whole name", name.name));
      return;
    }
    const Spot end = first->moved_to(use.tokens().find_outside(first->at, ";"));
    const std::string_view line_end = use.tokens()[end.at + 1].line == end.line() ? "\n" : "";
    migration_.repair.edits.push_back(
        end.followed_by(fmt::format("\n#define {} {}{}", name.name, name.stand_in, line_end)));
    migration_.repair.uses.push_back(end.use_of(name.stand_in));
  }

  void name_directly(const Spot& symbol) {
    const bool is_string = symbol.tokens()[symbol.at].kind == TokenKind::string;
    const bool is_variable =
        symbol.text() == "&" || match_type(sources_, symbol, types_.names) == TypeMatch::wanted;
    if (is_string && names_visible_variable(sources_, symbol)) {
      migration_.repair.edits.push_back(symbol.replaced_by(std::string(name_in_string(symbol))));
    } else if (!is_variable) {
      migration_.refuse(symbol, "pass the reference's own address, in the file that declares it");
    }
  }

  /// A textureReference was the part of a reference that the host could see.
  void point_to_settings(const Spot& use) {
    const Index open = use.passage->bracket_around(use.at);
    const bool is_whole_argument = use.tokens().is_any(use.at - 2, "( ,");
    if (is_whole_argument && find_texture_name(use.tokens()[open - 1].text) != nullptr) {
      return;
    }
    migration_.repair.edits.push_back(
        use.replaced_by(fmt::format("cuweld_settings({})", use.text())));
  }

  void check_callee(const Spot& use) {
    const Tokens& tokens = use.tokens();
    const Index open = use.passage->bracket_around(use.at);
    if (tokens[open] != "(" || !tokens.is_any(use.at + 1, ", )")) {
      return;
    }
    if (tokens[open - 1] == "tex2Dgather") {
      migration_.refuse(use, "read the four texels with tex2D");
    } else if (tokens[open - 1] == ">" && tokens[open - 2] == ">" && tokens[open - 3] == ">") {
      migration_.refuse(use, "name the reference in the kernel, and not as its argument");
    }
  }

  OldSources& sources_;
  const Files& files_;
  const TextureTypes& types_;
  TextureMigration& migration_;
};

/// The driver finds a reference in a module by its name, and would not find the new variable.
void check_for_driver_lookups(OldSources& sources, TextureMigration& migration) {
  if (migration.references.empty()) {
    return;
  }
  for (const Spot& call : sources.find({"cuModuleGetTexRef", "cuModuleGetSurfRef"})) {
    const std::vector<Span> arguments = call.arguments();
    if (!call.is_call() || arguments.size() != 3) {
      continue;
    }
    const Spot name = call.moved_to(arguments[2].first);
    const auto is_named = [&](const Spot& one) { return one.text() == name_in_string(name); };
    if (name.tokens()[name.at].kind == TokenKind::string &&
        std::ranges::any_of(migration.references, is_named)) {
      migration.refuse(call, "make an object with cuTexObjectCreate, and pass it to the kernel");
    }
  }
}

}  // namespace

std::vector<Spot> find_texture_signs(OldSources& sources) {
  Words names;
  for (const TextureName& name : texture_names()) {
    if (!name.name.starts_with("cuda") || !sources.tree().declares(name.name)) {
      names.push_back(name.name);
    }
  }
  // Many files say "texture" for reasons of their own, and those need not be read.
  const Files files = sources.files_matching(R"((?:texture|surface)(?:\s*<|Reference)|)"
                                             R"(cuda(?:Bind|Unbind|GetTexture|GetSurface))");
  std::vector<Spot> signs = sources.find(names, files);
  std::erase_if(signs, [](const Spot& word) { return !is_texture_sign(word); });
  return signs;
}

TextureMigration migrate_textures(OldSources& sources, const Files& files,
                                  const std::vector<Spot>& signs) {
  TextureMigration migration;
  const TextureTypes types = migrate_texture_declarations(sources, files, signs, migration);
  TextureUses uses(sources, files, types, migration);
  for (const Spot& sign : signs) {
    if (!is_any_of(sign.text(), {"texture", "surface"})) {
      uses.rename(sign);
    }
  }
  uses.follow_references();
  uses.define_pasted_names();
  uses.add_rarer_fetches();
  migrate_texture_settings(sources, files, types, migration);
  check_for_driver_lookups(sources, migration);
  return migration;
}

}  // namespace cuweld
