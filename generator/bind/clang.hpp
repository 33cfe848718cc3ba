#pragma once

#include <clang-c/Index.h>

#include <string>
#include <vector>

#include "support/shared_library.hpp"

namespace cuweld {

/// Throws, with the command that installs it, if there is none.
const SharedLibrary& libclang();

/// One of libclang's functions, by its name without clang_. The library is never linked.
#define CUWELD_CLANG(name) libclang().find<decltype(clang_##name)>("clang_" #name)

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
  ~ParsedHeader();
  ParsedHeader(const ParsedHeader&) = delete;
  ParsedHeader& operator=(const ParsedHeader&) = delete;

  [[nodiscard]] std::vector<CXCursor> declarations() const;
  [[nodiscard]] std::vector<std::string> tokens_of(CXCursor cursor) const;
  /// As a compiler would print it; empty if there is none.
  [[nodiscard]] std::string first_error() const;

 private:
  CXIndex index_;
  CXTranslationUnit unit_;
};

}  // namespace cuweld
