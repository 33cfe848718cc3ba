#include "bind/clang.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/packages.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "toolchain/visual_studio.hpp"

namespace cuweld {
namespace {

std::vector<std::string> libclang_on_linux() {
  std::vector<std::string> names = {"libclang.so"};
  for (int version = 30; version >= 11; --version) {
    names.insert(names.end(), {fmt::format("libclang-{}.so.1", version),
                               fmt::format("libclang-{0}.so.{0}", version),
                               fmt::format("libclang.so.{}", version)});
  }
  return names;
}

/// Whole paths, since Windows would look for a bare name in the current folder too.
std::vector<std::string> libclang_on_windows() {
  std::vector<std::string> folders = split(environment_variable("PATH"), path_list_separator);
  folders.push_back(environment_variable("ProgramFiles") + R"(\LLVM\bin)");
  for (const VisualStudio& studio : find_visual_studios()) {
    folders.push_back(studio.folder.string() + R"(\VC\Tools\Llvm\x64\bin)");
  }
  std::vector<std::string> names;
  for (const fs::path folder : folders) {
    if (folder.is_absolute()) {
      names.push_back((folder / "libclang.dll").make_preferred().string());
    }
  }
  return names;
}

}  // namespace

const SharedLibrary& libclang() {
  static const SharedLibrary library = [] {
    std::vector<std::string> names = {environment_variable("CUWELD_LIBCLANG")};
    if (names[0].empty()) {
      names = on_windows ? libclang_on_windows() : libclang_on_linux();
    }
    for (const std::string& name : names) {
      if (const SharedLibrary found(name); found.find<void()>("clang_Cursor_Evaluate") != nullptr) {
        return found;
      }
    }
    throw Error("cuweld gives C's types their Fortran forms with libclang, which was not found",
                how_to_install(Package::libclang) + ", or set CUWELD_LIBCLANG to its file");
  }();
  return library;
}

std::vector<std::string> compiler_header_flags() {
  // There libclang finds Visual Studio's headers by itself.
  if (on_windows) {
    return {};
  }
  const Outcome gcc = run_process({{"gcc", "-print-file-name=include"}});
  if (gcc.status != 0) {
    return {};
  }
  return {"-idirafter", std::string(trim(gcc.output))};
}

std::string text_of(CXString text) {
  const char* const letters = CUWELD_CLANG(getCString)(text);
  std::string copy = letters != nullptr ? letters : "";
  CUWELD_CLANG(disposeString)(text);
  return copy;
}

std::string name_of(CXCursor cursor) {
  // Newer versions describe an unnamed type where older ones say nothing.
  const std::string name = text_of(CUWELD_CLANG(getCursorSpelling)(cursor));
  return name.find(' ') == std::string::npos ? name : "";
}

std::vector<CXCursor> children_of(CXCursor cursor) {
  std::vector<CXCursor> children;
  const auto collect = [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(child);
    return CXChildVisit_Continue;
  };
  CUWELD_CLANG(visitChildren)(cursor, collect, &children);
  return children;
}

std::string file_of(CXCursor cursor) {
  CXFile file = nullptr;
  CUWELD_CLANG(getExpansionLocation)
  (CUWELD_CLANG(getCursorLocation)(cursor), &file, nullptr, nullptr, nullptr);
  return text_of(CUWELD_CLANG(getFileName)(file));
}

ParsedHeader::ParsedHeader(const std::string& header, const std::vector<std::string>& flags,
                           const std::string& extra)
    : index_(CUWELD_CLANG(createIndex)(0, 0), CUWELD_CLANG(disposeIndex)),
      unit_(nullptr, CUWELD_CLANG(disposeTranslationUnit)) {
  std::vector<const char*> arguments = {"-xc", "-w", "-ferror-limit=0", "-include", header.c_str()};
  std::ranges::transform(flags, std::back_inserter(arguments), &std::string::c_str);
  CXUnsavedFile text{"cuweld-bind.c", extra.c_str(), static_cast<unsigned long>(extra.size())};
  unit_.reset(CUWELD_CLANG(parseTranslationUnit)(index_.get(), text.Filename, arguments.data(),
                                                 static_cast<int>(arguments.size()), &text, 1,
                                                 CXTranslationUnit_DetailedPreprocessingRecord));
  if (unit_ == nullptr) {
    throw Error("libclang could not read " + header, "check the -I and -D flags");
  }
}

std::vector<CXCursor> ParsedHeader::declarations() const {
  return children_of(CUWELD_CLANG(getTranslationUnitCursor)(unit_.get()));
}

std::vector<std::string> ParsedHeader::tokens_of(CXCursor cursor) const {
  CXToken* tokens = nullptr;
  unsigned count = 0;
  CUWELD_CLANG(tokenize)(unit_.get(), CUWELD_CLANG(getCursorExtent)(cursor), &tokens, &count);
  std::vector<std::string> words;
  for (unsigned i = 0; i < count; ++i) {
    if (CUWELD_CLANG(getTokenKind)(tokens[i]) != CXToken_Comment) {
      words.push_back(text_of(CUWELD_CLANG(getTokenSpelling)(unit_.get(), tokens[i])));
    }
  }
  CUWELD_CLANG(disposeTokens)(unit_.get(), tokens, count);
  return words;
}

bool ParsedHeader::includes_system_header(CXCursor inclusion) const {
  CXFile file = CUWELD_CLANG(getIncludedFile)(inclusion);
  const CXSourceLocation start = CUWELD_CLANG(getLocationForOffset)(unit_.get(), file, 0);
  return CUWELD_CLANG(Location_isInSystemHeader)(start) != 0;
}

std::string ParsedHeader::first_error() const {
  std::string text;
  for (unsigned i = 0; i < CUWELD_CLANG(getNumDiagnostics)(unit_.get()) && text.empty(); ++i) {
    CXDiagnostic diagnostic = CUWELD_CLANG(getDiagnostic)(unit_.get(), i);
    if (CUWELD_CLANG(getDiagnosticSeverity)(diagnostic) >= CXDiagnostic_Error) {
      text =
          text_of(CUWELD_CLANG(formatDiagnostic)(diagnostic, CXDiagnostic_DisplaySourceLocation));
    }
    CUWELD_CLANG(disposeDiagnostic)(diagnostic);
  }
  return text;
}

}  // namespace cuweld
