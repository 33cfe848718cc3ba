#include "bind/types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "source/c_types.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::string spelling_of(CXType type) { return text_of(CUWELD_CLANG(getTypeSpelling)(type)); }
CXCursor declaration_of(CXType type) { return CUWELD_CLANG(getTypeDeclaration)(canonical(type)); }
std::string key_of(CXType type) {
  return text_of(CUWELD_CLANG(getCursorUSR)(declaration_of(type)));
}
bool is_array(CXType type) {
  return canonical(type).kind == CXType_ConstantArray ||
         canonical(type).kind == CXType_IncompleteArray ||
         canonical(type).kind == CXType_VariableArray;
}
bool is_function(CXType type) {
  return canonical(type).kind == CXType_FunctionProto ||
         canonical(type).kind == CXType_FunctionNoProto;
}
bool is_const(CXType type) {
  return contains(spelling_of(canonical(type)).substr(spelling_of(canonical(type)).rfind('*') + 1),
                  "const");
}

/// Follows typedefs one at a time, so that size_t keeps its own kind on every platform.
const NumberType* number_for(CXType type) {
  for (int depth = 0; depth < 32; ++depth) {
    if (const CType named = read_c_type(spelling_of(type));
        named.number != nullptr && named.pointers == 0) {
      return named.number;
    }
    const CXCursor declaration = CUWELD_CLANG(getTypeDeclaration)(type);
    if (declaration.kind == CXCursor_TypedefDecl) {
      type = CUWELD_CLANG(getTypedefDeclUnderlyingType)(declaration);
    } else {
      type = declaration.kind == CXCursor_EnumDecl
                 ? CUWELD_CLANG(getEnumDeclIntegerType)(declaration)
                 : canonical(type);
    }
  }
  return nullptr;
}

/// An array's element, keeping its typedef, and its extents in Fortran's order. 0 is an unknown
/// one.
std::pair<CXType, std::vector<long long>> unwrap_array(CXType type) {
  std::vector<long long> extents;
  while (is_array(type)) {
    type = CUWELD_CLANG(getArrayElementType)(type).kind == CXType_Invalid ? canonical(type) : type;
    extents.insert(extents.begin(), std::max(0LL, CUWELD_CLANG(getArraySize)(type)));
    type = CUWELD_CLANG(getArrayElementType)(type);
  }
  return {type, extents};
}

}  // namespace

CXType canonical(CXType type) { return CUWELD_CLANG(getCanonicalType)(type); }

void TypeBinder::suggest_name(CXType type, const std::string& name) {
  if (canonical(type).kind == CXType_Record) {
    suggested_.try_emplace(key_of(type), name);
  }
}

std::string TypeBinder::value_type(CXType type) {
  const CXType plain = canonical(type);
  if (plain.kind == CXType_Pointer || is_function(type)) {
    return is_function(type) || is_function(CUWELD_CLANG(getPointeeType)(plain)) ? "type(c_funptr)"
                                                                                 : "type(c_ptr)";
  }
  if (plain.kind == CXType_Record) {
    if (CUWELD_CLANG(Type_getAlignOf)(type) != CUWELD_CLANG(Type_getAlignOf)(plain)) {
      throw Unbindable{spelling_of(type) + " is over-aligned"};
    }
    return fmt::format("type({})", bind_struct(plain));
  }
  const NumberType* const number =
      number_for(plain.kind == CXType_Complex ? CUWELD_CLANG(getElementType)(plain) : type);
  if (number == nullptr || plain.kind == CXType_Vector) {
    throw Unbindable{spelling_of(type) + " has no Fortran type"};
  }
  return plain.kind == CXType_Complex ? fmt::format("complex({}_complex)", number->kind)
                                      : number->in_fortran();
}

std::string TypeBinder::bind_struct(CXType type) {
  const std::string key = key_of(type);
  if (!bound_.contains(key)) {
    const std::string fields = write_fields(type);
    std::string wanted = suggested_.contains(key) ? suggested_[key] : name_of(declaration_of(type));
    wanted += is_listed(to_lower(wanted), "integer real complex logical character doubleprecision")
                  ? "_t"
                  : "";
    type_names_.push_back(bound_[key] = names_.claim(wanted.empty() ? "unnamed_struct" : wanted));
    definitions_ += fmt::format("\n  type, bind(c) :: {}\n{}  end type\n", bound_[key], fields);
  }
  return bound_[key];
}

// Fortran lays fields out in the plain way, so the struct is bound only if C does the same.
std::string TypeBinder::write_fields(CXType type) {
  const std::string name = suggested_.contains(key_of(type))       ? suggested_[key_of(type)]
                           : name_of(declaration_of(type)).empty() ? "an unnamed member"
                                                                   : name_of(declaration_of(type));
  if (declaration_of(type).kind == CXCursor_UnionDecl || CUWELD_CLANG(Type_getSizeOf)(type) <= 0) {
    throw Unbindable{name + (declaration_of(type).kind == CXCursor_UnionDecl
                                 ? " is a union"
                                 : " is opaque or empty")};
  }
  std::vector<CXCursor> fields;
  const auto collect = [](CXCursor field, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(field);
    return CXVisit_Continue;
  };
  CUWELD_CLANG(Type_visitFields)(type, collect, &fields);
  FortranNames names;
  std::string text;
  long long end = 0;
  long long widest = 1;
  for (const CXCursor field : fields) {
    const CXType whole = CUWELD_CLANG(getCursorType)(field);
    const auto [element, extents] = unwrap_array(whole);
    if (CUWELD_CLANG(Cursor_isBitField)(field) != 0 || std::ranges::count(extents, 0) > 0) {
      throw Unbindable{
          name + (extents.empty() ? " has a bit-field" : " ends in an array of no fixed size")};
    }
    text += wrapped(
        4, fmt::format("{} :: {}{}", value_type(element),
                       names.claim(name_of(field).empty() ? "unnamed" : name_of(field)),
                       extents.empty() ? "" : fmt::format("({})", fmt::join(extents, ", "))));
    const long long alignment = CUWELD_CLANG(Type_getAlignOf)(canonical(element));
    end = (end + alignment - 1) / alignment * alignment;
    if (CUWELD_CLANG(Cursor_getOffsetOfField)(field) != 8 * end) {
      throw Unbindable{name + " is packed or over-aligned"};
    }
    end += CUWELD_CLANG(Type_getSizeOf)(whole);
    widest = std::max(widest, alignment);
  }
  if (CUWELD_CLANG(Type_getAlignOf)(type) != widest) {
    throw Unbindable{name + " is packed or over-aligned"};
  }
  return text;
}

/// The type of a variable to pass by reference, or nothing where the address is to be a c_ptr.
std::optional<std::string> TypeBinder::pointed_to(CXType pointee) {
  const CXTypeKind kind = canonical(pointee).kind;
  if (name_of(declaration_of(pointee)) == "_IO_FILE") {
    return std::nullopt;
  }
  try {
    return kind == CXType_Pointer || kind == CXType_Enum || kind == CXType_Record
               ? std::optional(value_type(pointee))
               : std::nullopt;
  } catch (const Unbindable&) {
    return std::nullopt;
  }
}

std::pair<std::string, std::string> TypeBinder::argument(CXType type, const std::string& name) {
  const auto intent = [](CXType target) {
    return is_const(target) ? ", intent(in)" : ", intent(inout)";
  };
  if (contains(spelling_of(canonical(type)), "__va_list")) {
    throw Unbindable{"it takes a va_list"};
  }
  if (is_array(type)) {
    auto [element, extents] = unwrap_array(type);
    if (canonical(element).kind == CXType_Pointer) {
      return {"type(c_ptr), value", ""};
    }
    const bool is_flat = std::count(extents.begin(), extents.end() - 1, 0) > 0;
    extents.pop_back();
    return {value_type(element) + intent(type),
            is_flat || extents.empty() ? "(*)" : fmt::format("({}, *)", fmt::join(extents, ", "))};
  }
  if (canonical(type).kind == CXType_Pointer) {
    const CXType pointee = CUWELD_CLANG(getPointeeType)(canonical(type));
    // Behind a typedef, a pointer is a handle, whatever it points to.
    const bool is_handle = CUWELD_CLANG(getTypeDeclaration)(type).kind == CXCursor_TypedefDecl;
    if (pointee.kind != CXType_Pointer &&
        matches(name, "^(d|dev|device|gpu)_|_(d|dev|device|gpu)$") && pointee.kind != CXType_Enum) {
      return {value_type(type) + ", value", ""};
    }
    if (pointee.kind == CXType_Char_S || pointee.kind == CXType_Char_U) {
      return {std::string("character(kind=c_char)") + intent(pointee), "(*)"};
    }
    if (const std::optional<std::string> target = is_handle ? std::nullopt : pointed_to(pointee)) {
      return {*target + intent(pointee), ""};
    }
  }
  return {value_type(type) + ", value", ""};
}

}  // namespace cuweld
