#include "scaffold/project_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "cuda/libraries.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

// Fortran allows 63 characters, and generated names add to the project's.
constexpr std::size_t longest_name = 40;

using Ground = Objection::Ground;

constexpr std::string_view windows_devices =
    "aux com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 con lpt0 lpt1 lpt2 lpt3 "
    "lpt4 lpt5 lpt6 lpt7 lpt8 lpt9 nul prn";

struct ReservedWords {
  Ground ground;
  std::string_view reason;
  std::string_view words;
};

constexpr std::array reserved_in_any_case = {
    ReservedWords{
        Ground::code, "is a keyword of C or C++",
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t "
        "char32_t char8_t class co_await co_return co_yield compl concept const const_cast "
        "consteval constexpr constinit continue decltype default delete do double dynamic_cast "
        "else enum explicit export extern false float for friend goto if inline int long mutable "
        "namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
        "register reinterpret_cast requires restrict return short signed sizeof static "
        "static_assert static_cast struct switch template this thread_local throw true try typedef "
        "typeid typename typeof union unsigned using virtual void volatile wchar_t while xor "
        "xor_eq"},
    ReservedWords{Ground::code, "is taken in every C and C++ program", "main std"},
    ReservedWords{Ground::build, "is a name that CMake keeps for its own targets and files",
                  "all all_build clean cmakefiles continuous default_target depend edit_cache "
                  "experimental help install install_manifest list_install_components makefile "
                  "gnumakefile nightly package package_source preinstall rebuild_cache run_tests "
                  "test testing zero_check cmake_force cmake_check_build_system codegen"},
    ReservedWords{Ground::build, "has a meaning of its own in CMake's commands",
                  "debug general ignore n no notfound off on optimized y yes"},
    ReservedWords{Ground::files,
                  "is a folder of the project, which the program's file would clash with",
                  "app bench lib src tests"},
    ReservedWords{Ground::build, "is a library that the program is linked with",
                  "c dl gcc gcc_s gfortran gmock gtest gtest_main m pthread quadmath rt"},
    ReservedWords{Ground::build, "is the start of cuweld's own names",
                  "cuweld cuweld_test_launcher"},
    ReservedWords{Ground::files, "is a device on Windows, where no file can have that name",
                  windows_devices},
};

constexpr std::string_view cmake_keywords =
    "ALIAS COMMAND COMMAND_EXPAND_LISTS COMPAT_VERSION CONFIGURATIONS DESCRIPTION EXCLUDE_FROM_ALL "
    "HOMEPAGE_URL IMPORTED INTERFACE LANGUAGES LIBRARIES MACOSX_BUNDLE NAME PROPERTIES PROPERTY "
    "SEPARABLE SPDX_LICENSE TARGETS VERSION WIN32 WORKING_DIRECTORY";

/// A project's library or folder of headers would hide CUDA's of the same name.
bool is_cudas_name(const std::string& name) {
  const auto has_that_folder = [&](const Library& library) {
    return has_item(library.header_folders, name + "/");
  };
  const Library* const linked = library_linked_as(name);
  return (linked != nullptr && linked->source != Library::Source::separate) ||
         std::ranges::any_of(cuda_libraries(), has_that_folder) ||
         is_any_of(name, {"cooperative_groups", "crt", "cuda_runtime", "nvcc"});
}

bool is_letter(char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; }
bool is_separator(char letter) { return letter == '-' || letter == '_'; }
bool is_word_character(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

/// Replaces the accented letters of Latin-1, which UTF-8 writes as 0xC3 and one more byte.
std::string without_accents(std::string_view text) {
  constexpr std::string_view plain =
      "AAAAAAACEEEEIIIIDNOOOOO-OUUUUYTsaaaaaaaceeeeiiiidnooooo-ouuuuyty";
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool accented = text[i] == '\xC3' && i + 1 < text.size();
    result += accented ? plain[static_cast<unsigned char>(text[++i]) % plain.size()] : text[i];
  }
  return result;
}

/// The runs of letters and digits in `text`, with `separator` between them.
std::string join_words(std::string_view text, char separator) {
  std::string result;
  bool in_gap = false;
  for (const char letter : text) {
    if (is_word_character(letter)) {
      if (in_gap && !result.empty()) {
        result += separator;
      }
      result += letter;
    }
    in_gap = !is_word_character(letter);
  }
  return result;
}

}  // namespace

std::optional<Objection> objection_to_name(std::string_view name) {
  if (!std::all_of(name.begin(), name.end(),
                   [](char letter) { return is_word_character(letter) || is_separator(letter); })) {
    return Objection{Ground::spelling, "may hold only ASCII letters, digits, '-' and '_'"};
  }
  if (name.empty() || !is_letter(name.front())) {
    return Objection{Ground::spelling, "must start with a letter, as names in C and Fortran do"};
  }
  if (name.size() > longest_name) {
    return Objection{
        Ground::spelling,
        fmt::format("is longer than {} characters, too long for Fortran's names", longest_name)};
  }
  for (const ReservedWords& group : reserved_in_any_case) {
    if (is_listed(identifier_for(name), group.words)) {
      return Objection{group.ground, std::string(group.reason)};
    }
  }
  if (is_cudas_name(identifier_for(name))) {
    return Objection{Ground::code, "belongs to CUDA's own headers and libraries"};
  }
  if (is_listed(name, cmake_keywords) || name.ends_with("-NOTFOUND")) {
    return Objection{Ground::build, "is a keyword of CMake"};
  }
  return std::nullopt;
}

std::string suggest_name(std::string_view name) {
  constexpr std::string_view prefix = "my-";
  const std::string words = join_words(to_lower(without_accents(name)), '-');
  std::string stem = join_words(words.substr(0, longest_name - prefix.size()), '-');
  if (!objection_to_name(stem)) {
    return stem;
  }
  return std::string(prefix) + (stem.empty() ? "project" : stem);
}

std::string identifier_for(std::string_view name) { return join_words(to_lower(name), '_'); }

bool is_windows_device(std::string_view name) { return is_listed(to_lower(name), windows_devices); }

bool is_keyword(std::string_view name) {
  return is_listed(name, reserved_in_any_case[0].words) ||
         is_listed(name, reserved_in_any_case[1].words);
}

}  // namespace cuweld
