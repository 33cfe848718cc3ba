#pragma once

#include <clang-c/Index.h>

#include <memory>
#include <string>
#include <vector>

#include "support/shared_library.hpp"

namespace cuweld {

/// Throws, with the command that installs it, if there is none.
const SharedLibrary& libclang();

/// One of libclang's functions, by its name without clang_. The library is never linked.
#define CUWELD_CLANG(name) libclang().find<decltype(clang_##name)>("clang_" #name)

/// Headers such as stddef.h come with a compiler, and libclang may be installed without clang's.
std::vector<std::string> compiler_header_flags();

std::string text_of(CXString text);
std::string name_of(CXCursor cursor);
std::vector<CXCursor> children_of(CXCursor cursor);
/// Empty for what is built in.
std::string file_of(CXCursor cursor);

/// A header parsed as C, with `extra` after it.
class ParsedHeader {
 public:
  ParsedHeader(const std::string& header, const std::vector<std::string>& flags,
               const std::string& extra = {});

  [[nodiscard]] std::vector<CXCursor> declarations() const;
  [[nodiscard]] std::vector<std::string> tokens_of(CXCursor cursor) const;
  [[nodiscard]] bool includes_system_header(CXCursor inclusion) const;
  /// As a compiler would print it; empty if there is none.
  [[nodiscard]] std::string first_error() const;

 private:
  std::unique_ptr<void, decltype(&clang_disposeIndex)> index_;
  std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)> unit_;
};

}  // namespace cuweld
