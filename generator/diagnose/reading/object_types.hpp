#pragma once

#include "diagnose/reading/old_sources.hpp"

// What type a name has, as far as the declarations around it tell.
namespace cuweld {

enum class TypeMatch {
  /// Directly, through a typedef, or as a template's argument.
  wanted,
  other,
  /// It is `auto`, or a macro or a class of the project, which may stand for any type.
  unclear,
  /// It is a template's or a macro's parameter.
  generic,
  undeclared,
};

/// The declaration in the same passage that a use of a name refers to, or null.
const DeclaredName* declaration_in_scope(const Spot& name);

TypeMatch match_type(OldSources& sources, const Spot& name, const Words& wanted);

/// The same for the object whose member is named at `member`.
TypeMatch match_object_type(OldSources& sources, const Spot& member, const Words& wanted);

/// Whether a class that is compiled with this use has a member of the same name.
bool has_own_member_like(OldSources& sources, const Spot& member);

}  // namespace cuweld
