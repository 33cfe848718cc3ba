// Flags and copies of DLLs that a project has with no condition, as it was built on one platform.

#include <fmt/format.h>

#include <array>

#include "adopt/cmake_flag_words.hpp"
#include "adopt/cmake_passes.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct ForeignFlag {
  std::string_view words;
  /// The test under which the flag stays.
  std::string_view test;
  /// What other compilers get in its place, with $1 for the pattern's group.
  std::string_view elsewhere = {};
  bool has_value_after_it = false;
};

constexpr std::array foreign_flags = std::to_array<ForeignFlag>({
    {R"(^/([DU]\w+(=.*)?|O2)$)", "MSVC", "-$1"},
    {"^/Ox$", "MSVC", "-O2"},
    {"^(-Xcompiler=|)/openmp$", "MSVC", "$1-fopenmp"},
    {R"(^/std:(c\+\+\d\d)$)", "MSVC", "-std=$1"},
    {"^/w[de]$", "MSVC", "", true},
    {R"re((?x) ^ (-Xcompiler=)? (\\")? / (
         W[0-4X]-? | Wall | w[de]\ ?\d+ | MP\d* | EH[sca]+ | O[12bditxy]\d?-? | M[DT]d? | Z[iI7] | Zm\d+
       | G[FLRSmsy]-? | RTC\w+ | FS | bigobj | nologo | permissive- | utf-8 | sdl | LTCG | DEBUG
       | (arch|fp|Zc|std|SUBSYSTEM|STACK|ENTRY|FORCE|OPT|MACHINE|INCREMENTAL):[^/]+
       | NODEFAULTLIB(:[^/]+)? | LARGEADDRESSAWARE ) ([,\ ].*)? (\\")? $)re",
     "MSVC"},
    {"^-framework$", "APPLE", "", true},
    {"^-mmacosx-version-min=", "APPLE"},
    {R"(^-(xHost|x(SSE|AVX|CORE)\S*|ipo?|no-prec-div|q?opt-report\S*|vec-report\S*)$)",
     "CMAKE_CXX_COMPILER_ID MATCHES Intel"},
    {"^-q?(openmp)$", "CMAKE_CXX_COMPILER_ID MATCHES Intel", "-f$1"},
    {R"(^(-Xcompiler=)?-stdlib=lib(std)?c\+\+$)", "CMAKE_CXX_COMPILER_ID MATCHES Clang"},
});

/// Gives the tests under which the words must stay as they were.
std::vector<std::string_view> take_out_foreign_flags(std::vector<std::string>& words) {
  std::vector<std::string_view> tests;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto* const row = std::ranges::find_if(
        foreign_flags, [&](const ForeignFlag& one) { return matches(words[i], one.words); });
    if (row == foreign_flags.end()) {
      continue;
    }
    add_once(tests, row->test);
    if (!row->elsewhere.empty()) {
      words[i] = replace_all(row->elsewhere, "$1", search(words[i], row->words)[1]);
      continue;
    }
    words[i].clear();
    if (row->has_value_after_it && i + 1 < words.size()) {
      words[i + 1].clear();
    }
    if (i > 0 && is_any_of(words[i - 1], {"-Xcompiler", "--compiler-options", "-Xlinker"})) {
      words[i - 1].clear();
    }
  }
  return tests;
}

void guard_foreign_flags(CommandEdit& command, CMakeEdits& edits) {
  const std::optional<Assignment> assignment = assignment_in(command.old);
  if ((assignment && !matches(assignment->variable, "^(CMAKE|CUDA)_.*FLAGS")) ||
      contains(command.old.text, "$<")) {
    return;
  }
  CommandEdit elsewhere = command;
  FlagWords flags(elsewhere);
  const std::vector<std::string_view> tests = take_out_foreign_flags(flags.words);
  if (tests.empty()) {
    return;
  }
  flags.write_back();
  const bool does_nothing = matches(
      elsewhere.text(),
      R"re(^\w+\(((?i:APPEND) \w+|(\w+) "?\$\{\2\}"?|\S+ (PUBLIC|PRIVATE|INTERFACE))?\)$)re");
  command.put_under_test(fmt::format("{}", fmt::join(tests, " OR ")),
                         does_nothing ? "" : elsewhere.text());
  edits.note(command, "flags that GCC does not have are now kept from it");
}

/// Whether all that the command does is to copy DLLs.
bool copies_only_dlls(const CommandEdit& command) {
  const CMakeCommand& old = command.old;
  const auto is_dll = [](const CMakeArgument& one) { return matches(one.value, R"((?i)\.dll$)"); };
  const auto dlls = std::ranges::count_if(old.arguments, is_dll);
  if (old.name == "file" && old.value(0) == "COPY") {
    return dlls > 0 && static_cast<std::size_t>(dlls) + 1 == command.index_of("DESTINATION");
  }
  if (old.name == "add_custom_command" && old.value(0) == "TARGET") {
    return dlls > 0 && dlls >= std::ranges::count(old.arguments, "COMMAND", &CMakeArgument::text);
  }
  return old.name == "configure_file" && dlls > 0;
}

/// The folder, as it is written, if all that the command does is to copy one that the tree lacks.
std::string absent_folder_copied_by(const CommandEdit& command, const SourceFile& file,
                                    const SourceTree& tree) {
  const CMakeCommand& old = command.old;
  const std::size_t at = command.index_of("copy_directory");
  const Match folder = search(old.value(at + 1), R"(^\$\{\w+_SOURCE_DIR\}/([\w./-]+)$)");
  if (old.name != "add_custom_command" || old.value(0) != "TARGET" || !folder ||
      at + 3 != old.arguments.size() ||
      std::ranges::count(old.arguments, "COMMAND", &CMakeArgument::text) != 1) {
    return {};
  }
  const bool is_there =
      is_present(tree.root() / folder[1]) || is_present(tree.root() / file.folder() / folder[1]);
  return is_there ? "" : command.value(at + 1);
}

}  // namespace

void guard_other_platforms(CMakeEdits& edits, const CMakeFacts& facts) {
  for (CommandEdit& command : edits.commands()) {
    if (command.replacement || facts.on_linux(command.old) != OnLinux::always) {
      continue;
    }
    const std::string absent = absent_folder_copied_by(command, edits.file(), *facts.tree);
    if (!absent.empty()) {
      command.put_under_test(fmt::format("EXISTS \"{}\"", absent), "");
      edits.note(command, absent + " is not there, and is now copied only if it is");
    } else if (copies_only_dlls(command)) {
      command.put_under_test("WIN32", "");
      edits.note(command, "DLLs are now copied on Windows only");
    } else {
      guard_foreign_flags(command, edits);
    }
  }
}

}  // namespace cuweld
