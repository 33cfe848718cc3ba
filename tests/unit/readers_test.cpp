// Every reader of users' files takes any bytes. The build for unit tests has sanitizers on.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "diagnose/diagnose.hpp"
#include "source/c_types.hpp"

namespace cuweld {
namespace {

std::string made_of(std::string_view pieces) {
  std::string text;
  for (const std::string& piece :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(split(pieces, '|')))) {
    text += piece;
  }
  return text;
}

std::size_t line_count(const std::string& text) { return std::ranges::count(text, '\n') + 1; }

}  // namespace

RC_GTEST_PROP(Readers, AnOutlinePointsIntoItsText, ()) {
  const std::string text = made_of(
      "\n#if 0\n|\n#else\n|\n#endif\n|\n#ifndef A\n|\n#define A cudaFree\n|\n#include "
      "<a>\n|namespace |extern \"C\" |template |class |typedef |__device__ |void |f|A "
      "|::|<|>|<<<|(|)|{|}|[|]|;|,|=|&|\n");
  for (const Function& function : read_outline(text).functions) {
    RC_ASSERT(function.line <= line_count(text));
    RC_ASSERT(contains(text, function.text));
  }
}

RC_GTEST_PROP(Readers, FortranLinesExist, ()) {
  const std::string text = made_of(
      "subroutine |function |end |interface|module |use |real|, value|::|bind(c|name=|call "
      "|f|(|)|,|&|!|;|'|\n|     1|c|external ");
  for (const FortranProcedure& procedure :
       read_fortran(text, *rc::gen::arbitrary<bool>()).procedures) {
    RC_ASSERT(procedure.line <= line_count(text));
  }
}

RC_GTEST_PROP(Readers, ScriptWordsKnowTheirLines, ()) {
  const std::string text = made_of(
      "A|=|:=|+=|:|$(A)|$A|${|$(|)|$^|nvcc | |\t|\n|\\\n|\"|'|#|%|;|ifeq |endif|$(patsubst "
      "|,|<<|`");
  for (const auto& commands : {read_makefile(text, "/nowhere"), read_shell_script(text)}) {
    for (const ScriptCommand& command : commands) {
      RC_ASSERT(std::ranges::all_of(
          command, [&](const ScriptWord& word) { return word.line <= line_count(text); }));
    }
  }
}

RC_GTEST_PROP(Readers, AQuotedCMakeArgumentIsOneArgument, (const std::string& value)) {
  const std::string text = "set(a " + cmake_quoted(value) + " b) #[[ ) ]]";
  const CMakeFile file = read_cmake(text);
  RC_ASSERT(!file.broken_line);
  RC_ASSERT(file.commands.at(0).arguments.size() == 3U);
}

RC_GTEST_PROP(Readers, ALogMeansTheSameInUtf16WithCrlf, ()) {
  const std::string text =
      "log\n" +
      made_of(
          "a.cu|:12:|(3)|: error|: warning|undefined reference to |`cudaFree'|LNK2019|\"|CMake "
          "Error at |  |\n|\x1b[0m|‘|<|(.text)| 1 | -lcudart|g++ ");
  const Log plain = read_log(text);
  const Log wide =
      read_log(convert(replace_all(text, "\n", "\r\n"), "UTF-8", "UTF-16").value_or(""));
  RC_ASSERT(std::ranges::equal(plain.messages, wide.messages, {}, &Message::text, &Message::text));
  RC_ASSERT(explain(plain, Project({}, {})).size() <= plain.messages.size());
}

RC_GTEST_PROP(Readers, ALogOfAnyBytesStaysSmall, (const std::string& bytes)) {
  RC_ASSERT(read_log(bytes).messages.size() <= line_count(bytes));
}

TEST(Readers, CTypesHaveOneSpelling) {
  EXPECT_EQ(read_c_type("const unsigned long int * __restrict__").base, "unsigned long");
  EXPECT_EQ(read_c_type("std::size_t").number->in_fortran(), "integer(c_size_t)");
}

}  // namespace cuweld
