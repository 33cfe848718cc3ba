#include "bind/derived_types.hpp"

#include <fmt/format.h>

#include "bind/types.hpp"
#include "emulate/emulate.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view probe_prefix = "cuweld_probe_";

FortranForm form_of(CXType type, TypeBinder& binder) {
  try {
    return {binder.value_type(type), "", CUWELD_CLANG(Type_getSizeOf)(type),
            binder.is_over_aligned(type)};
  } catch (const Unbindable& failure) {
    return {"", failure.reason};
  }
}

}  // namespace

BoundTypes bind_types(const std::string& declarations, const std::vector<std::string>& types,
                      const std::vector<std::string>& flags) {
  const TemporaryFolder folder;
  const fs::path header = folder.path() / "types.h";
  std::string text = declarations;
  for (std::size_t i = 0; i < types.size(); ++i) {
    text += fmt::format("extern {} {}{};\n", types[i], probe_prefix, i);
  }
  write_file(header, text);

  // The emulator's headers lay the toolkit's types out as NVIDIA's do, and are always at hand.
  std::vector<std::string> all_flags = {"-I" + emulator_headers().string()};
  for (const std::vector<std::string>& more : {flags, compiler_header_flags()}) {
    all_flags.insert(all_flags.end(), more.begin(), more.end());
  }
  const ParsedHeader parsed(header.string(), all_flags);

  BoundTypes result;
  FortranNames names;
  TypeBinder binder(names, TypeBinder::Use::copied);
  std::vector<CXCursor> probes;
  for (const CXCursor cursor : parsed.declarations()) {
    if (cursor.kind == CXCursor_TypedefDecl) {
      binder.suggest_name(CUWELD_CLANG(getTypedefDeclUnderlyingType)(cursor), name_of(cursor));
    } else if (name_of(cursor).starts_with(probe_prefix)) {
      probes.push_back(cursor);
    }
  }
  // A header may also have what libclang cannot read here, such as an #include of mpi.h. That
  // matters only where it leaves one of these types in doubt.
  result.forms.assign(types.size(), {"", "its header is not C: " + parsed.first_error()});
  for (const CXCursor probe : probes) {
    const CXType type = CUWELD_CLANG(getCursorType)(probe);
    if (CUWELD_CLANG(isInvalidDeclaration)(probe) == 0 && CUWELD_CLANG(Type_getSizeOf)(type) > 0 &&
        CUWELD_CLANG(isInvalidDeclaration)(CUWELD_CLANG(getTypeDeclaration)(canonical(type))) ==
            0) {
      result.forms.at(leading_number(name_of(probe).substr(probe_prefix.size()))) =
          form_of(type, binder);
    }
  }
  result.definitions = binder.definitions();
  return result;
}

}  // namespace cuweld
