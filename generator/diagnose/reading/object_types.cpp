#include "diagnose/reading/object_types.hpp"

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace cuweld {
namespace {

struct FoundDeclaration {
  Spot name;
  Span type;
};

/// The members and the variables outside functions that have this name.
std::vector<FoundDeclaration> outer_declarations(OldSources& sources, const Spot& use) {
  std::vector<FoundDeclaration> found;
  for (const SourceFile* const file : sources.companions_of(use.file())) {
    if (!contains(file->text(), use.text())) {
      continue;
    }
    const OldFile& old_file = sources.read(*file);
    const Passage& code = old_file.passages().front();
    for (const DeclaredName& declared : code.declarations_of(use.text())) {
      const Passage::Scope scope = code.scope_at(declared.name);
      if (scope == Passage::Scope::type || (scope == Passage::Scope::file && !use.is_member())) {
        found.push_back({{&old_file, &code, declared.name}, declared.type});
      }
    }
  }
  return found;
}

class TypeMatcher {
 public:
  TypeMatcher(OldSources& sources, const Words& wanted) : sources_(sources), wanted_(wanted) {}

  TypeMatch of_name(const Spot& name) {
    if (!followed_.insert(name.text().data()).second) {
      return TypeMatch::undeclared;
    }
    if (is_macro_parameter(name)) {
      return TypeMatch::generic;
    }
    if (const DeclaredName* const declared = declaration_in_scope(name)) {
      return of_type(name, declared->type);
    }
    std::set<TypeMatch> matches;
    for (const FoundDeclaration& declared : outer_declarations(sources_, name)) {
      matches.insert(of_type(declared.name, declared.type));
    }
    if (matches.empty()) {
      return TypeMatch::undeclared;
    }
    return matches.size() == 1 ? *matches.begin() : TypeMatch::unclear;
  }

 private:
  static bool is_macro_parameter(const Spot& name) {
    return name.is_in_macro() && name.tokens().mentions({2, name.passage->body()}, name.text());
  }

  TypeMatch of_type(const Spot& name, Span type) {
    if (name.tokens().mentions_any(type, wanted_)) {
      return TypeMatch::wanted;
    }
    const Spot word = name.moved_to(type.first);
    if (name.function() != nullptr && has_item(name.function()->template_parameters, word.text())) {
      return TypeMatch::generic;
    }
    if (const TypeMatch of_alias = of_name(word); of_alias != TypeMatch::undeclared) {
      return of_alias;
    }
    const bool is_own =
        std::ranges::any_of(sources_.companions_of(name.file()), [&](const SourceFile* file) {
          return has_item(file->outline.types, word.text()) ||
                 file->outline.outer_names.contains(word.text());
        });
    return is_own || word.text() == "auto" ? TypeMatch::unclear : TypeMatch::other;
  }

  OldSources& sources_;
  const Words& wanted_;
  /// Keeps typedefs that name each other from being followed for ever.
  std::set<const char*> followed_;
};

}  // namespace

const DeclaredName* declaration_in_scope(const Spot& name) {
  if (name.is_member()) {
    return nullptr;
  }
  const std::vector<DeclaredName>& all = name.passage->declarations_of(name.text());
  const auto nearest = std::find_if(all.rbegin(), all.rend(), [&](const DeclaredName& one) {
    return one.name <= name.at && name.at <= one.scope_end;
  });
  return nearest != all.rend() ? &*nearest : nullptr;
}

TypeMatch match_type(OldSources& sources, const Spot& name, const Words& wanted) {
  return TypeMatcher(sources, wanted).of_name(name);
}

TypeMatch match_object_type(OldSources& sources, const Spot& member, const Words& wanted) {
  const Index access = member.at - 1;
  const Tokens& tokens = member.tokens();
  const Span object = member.passage->object_before(access);
  const bool may_be_cast = tokens[object.first] == "(" || tokens[object.first + 1] == "<";
  if (may_be_cast && tokens[access - 1] == ")" && tokens.mentions_any(object, wanted)) {
    return TypeMatch::wanted;
  }
  const Index name = member.passage->name_before(access);
  if (!tokens.is_word(name)) {
    return TypeMatch::other;
  }
  if (tokens[name - 1] == "##") {
    return TypeMatch::generic;
  }
  return match_type(sources, member.moved_to(name), wanted);
}

bool has_own_member_like(OldSources& sources, const Spot& member) {
  return !outer_declarations(sources, member).empty();
}

}  // namespace cuweld
