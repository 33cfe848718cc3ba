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

std::vector<CXCursor> fields_of(CXType type) {
  std::vector<CXCursor> fields;
  const auto collect = [](CXCursor field, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(field);
    return CXVisit_Continue;
  };
  CUWELD_CLANG(Type_visitFields)(type, collect, &fields);
  return fields;
}

long long rounded_up(long long bytes, long long alignment) {
  return (bytes + alignment - 1) / alignment * alignment;
}

}  // namespace

CXType canonical(CXType type) { return CUWELD_CLANG(getCanonicalType)(type); }

void TypeBinder::suggest_name(CXType type, const std::string& name) {
  if (canonical(type).kind == CXType_Record || canonical(type).kind == CXType_Enum) {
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
    if (use_ == Use::shared &&
        CUWELD_CLANG(Type_getAlignOf)(type) != CUWELD_CLANG(Type_getAlignOf)(plain)) {
      throw Unbindable{spelling_of(type) + " is over-aligned"};
    }
    return fmt::format("type({})", bind_struct(plain).name);
  }
  const NumberType* const number =
      number_for(plain.kind == CXType_Complex ? CUWELD_CLANG(getElementType)(plain) : type);
  if (number == nullptr || plain.kind == CXType_Vector) {
    throw Unbindable{spelling_of(type) + " has no Fortran type"};
  }
  if (plain.kind == CXType_Enum && use_ == Use::copied) {
    bind_enum(plain, number->in_fortran());
  }
  return plain.kind == CXType_Complex ? fmt::format("complex({}_complex)", number->kind)
                                      : number->in_fortran();
}

bool TypeBinder::is_over_aligned(CXType type) {
  return canonical(type).kind == CXType_Record &&
         bind_struct(canonical(type)).alignment != CUWELD_CLANG(Type_getAlignOf)(type);
}

/// Empty for an unnamed type that no typedef names.
std::string TypeBinder::c_name_of(CXType type) const {
  const auto suggested = suggested_.find(key_of(type));
  return suggested != suggested_.end() ? suggested->second : name_of(declaration_of(type));
}

const TypeBinder::BoundStruct& TypeBinder::bind_struct(CXType type) {
  const std::string key = key_of(type);
  if (!bound_.contains(key)) {
    DerivedType definition;
    const long long alignment = write_fields(type, definition);
    std::string wanted = c_name_of(type);
    if (is_listed(to_lower(wanted), "integer real complex logical character doubleprecision")) {
      wanted += "_t";
    }
    definition.name = names_.claim(wanted.empty() ? "unnamed_struct" : wanted);
    definition.text =
        fmt::format("  type, bind(c) :: {}\n{}  end type\n", definition.name, definition.text);
    bound_[key] = {definition.name, alignment};
    definitions_.push_back(std::move(definition));
  }
  return bound_[key];
}

// Fortran lays fields out in the plain way, so the struct is bound only if that can match C's.
long long TypeBinder::write_fields(CXType type, DerivedType& definition) {
  const std::string name = c_name_of(type).empty() ? "an unnamed member" : c_name_of(type);
  if (declaration_of(type).kind == CXCursor_UnionDecl) {
    throw Unbindable{name + " is a union"};
  }
  if (CUWELD_CLANG(Type_getSizeOf)(type) <= 0) {
    throw Unbindable{name + " is opaque or empty"};
  }
  FortranNames names;
  long long end = 0;
  long long widest = 1;
  const auto advance_to = [&](long long offset, long long alignment) {
    const long long plain_offset = rounded_up(end, alignment);
    if (offset < plain_offset || offset % alignment != 0 ||
        (offset > plain_offset && use_ == Use::shared)) {
      throw Unbindable{name + " is packed or over-aligned"};
    }
    if (offset > plain_offset) {
      definition.text += fmt::format("    integer(c_int8_t) :: {}({}) = 0_c_int8_t\n",
                                     names.claim("padding"), offset - end);
    }
    end = offset;
  };
  for (const CXCursor field : fields_of(type)) {
    const CXType whole = CUWELD_CLANG(getCursorType)(field);
    const auto [element, extents] = unwrap_array(whole);
    if (CUWELD_CLANG(Cursor_isBitField)(field) != 0 || std::ranges::count(extents, 0) > 0) {
      throw Unbindable{
          name + (extents.empty() ? " has a bit-field" : " ends in an array of no fixed size")};
    }
    const std::string fortran_type = value_type(element);
    long long alignment = CUWELD_CLANG(Type_getAlignOf)(canonical(element));
    if (canonical(element).kind == CXType_Record) {
      const BoundStruct& member = bind_struct(canonical(element));
      alignment = member.alignment;
      add_once(definition.uses, member.name);
    }
    advance_to(CUWELD_CLANG(Cursor_getOffsetOfField)(field) / 8, alignment);
    definition.text += wrapped(
        4, fmt::format("{} :: {}{}", fortran_type,
                       names.claim(name_of(field).empty() ? "unnamed" : name_of(field)),
                       extents.empty() ? "" : fmt::format("({})", fmt::join(extents, ", "))));
    end += CUWELD_CLANG(Type_getSizeOf)(whole);
    widest = std::max(widest, alignment);
  }
  advance_to(CUWELD_CLANG(Type_getSizeOf)(type), widest);
  if (use_ == Use::shared && CUWELD_CLANG(Type_getAlignOf)(type) != widest) {
    throw Unbindable{name + " is packed or over-aligned"};
  }
  return widest;
}

void TypeBinder::bind_enum(CXType type, const std::string& fortran_type) {
  if (!bound_enums_.insert(key_of(type)).second) {
    return;
  }
  DerivedType definition;
  for (const CXCursor value : children_of(declaration_of(type))) {
    if (value.kind == CXCursor_EnumConstantDecl) {
      definition.constants.push_back(names_.claim(name_of(value)));
      const std::string literal = integer_literal(CUWELD_CLANG(getEnumConstantDeclValue)(value),
                                                  fortran_type, CUWELD_CLANG(Type_getSizeOf)(type));
      definition.text += wrapped(2, fmt::format("{}, parameter :: {} = {}", fortran_type,
                                                definition.constants.back(), literal));
    }
  }
  if (!definition.constants.empty()) {
    definition.name = c_name_of(type).empty() ? definition.constants[0] : c_name_of(type);
    definitions_.push_back(std::move(definition));
  }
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
