// The translator of inline PTX. What the instructions do is tested in tests/conformance.

#include "driver/ptx/forms.hpp"
#include "driver/ptx/matching.hpp"
#include "driver/ptx/refusal.hpp"
#include "driver/ptx/translate.hpp"
#include "driver/ptx/values.hpp"
#include "helpers.hpp"

namespace cuweld::driver::ptx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string with_asm_translated(std::string_view text) {
  Preprocessed file(text);
  for (Index at = 0; at < file.tokens().size(); ++at) {
    if (file.tokens()[at] == "asm") {
      translate_assembly(file, at);
    }
  }
  return file.edits().result();
}

std::string translation_of(std::string_view ptx) {
  return with_asm_translated(fmt::format(R"cpp(asm(R"({})" : "=r"(x) : "l"(y));)cpp", ptx));
}

Match form_of(std::string_view instruction) {
  return find_form(parse(instruction).at(0), [](std::string_view word) { return word == "p"; });
}

constexpr std::string_view ptx_pieces =
    "add.u32 |mov.b64 |ld.shared.v2.f32 |setp.lt.s32 |vadd4.u32.u32.u32 |bra "
    "|cp.async.ca.shared.global "
    "|.reg .b32 |.reg .pred |.reg .v2 .b128 |.pragma "
    "|%0|%1|%7|%%|%=|%%laneid|a|a.x|%1.b0|a<2>|a1|_|,|, |;|;|"
    "{|}|[|]|(|)|+|-|!|@|:|::|<|>|1|0x|0f3F800000|1.5e-|99999999999999999999|//|/*|*/"
    "|\"|\\|\n|.|\xff";

}  // namespace

TEST(Ptx, StatementsAndTheirArguments) {
  const std::vector<Statement> statements = parse(
      "{ .reg.v2 .f32 a, r<4>; L: @!%%p ld.v2.f32 {a, _}, [%1 + -4]; /* ; */ shfl a|p, 1e-3;}");
  ASSERT_EQ(statements.size(), 7U);
  EXPECT_EQ(statements[2].name, "r<4>");
  EXPECT_EQ(statements[2].type, "f32");
  EXPECT_EQ(statements[2].length, 2);
  EXPECT_EQ(statements[3].kind, Statement::Kind::label);
  EXPECT_THAT(statements[4].guard, ElementsAre("!", "%p"));
  EXPECT_EQ(statements[4].arguments[0].shape, Argument::Shape::vector);
  EXPECT_THAT(statements[4].arguments[1].parts[0], ElementsAre("%1", "+", "-", "4"));
  EXPECT_EQ(statements[5].arguments[0].shape, Argument::Shape::pair);
  EXPECT_THAT(statements[5].arguments[1].parts[0], ElementsAre("1e-3"));
}

TEST(Ptx, NumeralsTakeTheTypeOfTheirInstruction) {
  EXPECT_EQ(bits_of_numeral("017", "u32"), 15U);
  EXPECT_EQ(bits_of_numeral("0xfeU", "u32"), 254U);
  EXPECT_EQ(bits_of_numeral("1", "s64", true), ~0ULL);
  EXPECT_EQ(bits_of_numeral("1.0", "f32", true), 0xbf800000U);
  EXPECT_EQ(bits_of_numeral("0f3F800000", "f64"), 0x3ff0000000000000U);
  EXPECT_EQ(bits_of_numeral("0f7F800001", "b32"), 0x7f800001U);
  EXPECT_THROW(bits_of_numeral("09", "u32"), Refusal);
}

TEST(Ptx, ModifiersComeInAnyOrderButForTheTypes) {
  EXPECT_THAT(form_of("dp2a.s32.hi.u32 d, a, b, c;").template_arguments,
              ElementsAre("dot_hi", "s32", "u32"));
  EXPECT_THAT(form_of("ld.global.nc.L2::128B.u8 d, [a];").template_arguments,
              ElementsAre("dot_none", "dot_global", "u8"));
  EXPECT_EQ(form_of("cp.async.ca.shared::cta.global [a], [b], 4, p;").form->function,
            "copy_or_clear_shared");
  EXPECT_EQ(form_of("cp.async.ca.shared::cta.global [a], [b], 4, n;").form->function,
            "copy_to_shared");
}

TEST(Ptx, EachCapitalWordOfAFormIsAVocabulary) {
  for (const Form& form : all_forms()) {
    std::string words(form.syntax);
    std::ranges::replace_if(words, [](char letter) { return contains(".[]~", {&letter, 1}); }, '|');
    for (const std::string& word : split(words, '|')) {
      if (word.size() > 2 && word == to_upper(word)) {
        EXPECT_NE(std::ranges::find(all_vocabularies(), word, &Vocabulary::name),
                  all_vocabularies().end())
            << form.syntax;
      }
    }
  }
}

TEST(Ptx, ARefusalNamesItsCause) {
  const std::map<std::string_view, std::string_view> causes = {
      {"elect.sync %0|_, -1;", "instruction elect.sync is not emulated"},
      {"ld.v4.u64 {%1, %1, %1, %1}, [%1];", "instruction ld.v4.u64 is not emulated"},
      {"add.u32 %0, %0;", "add.u32 is not emulated with these operands"},
      {"mov.u32 %0, %%clusterid.x;", "name %clusterid.x is not emulated"},
      {"{ .reg .u32 t; } mov.u32 %0, t;", "name t is not emulated"},
      {".reg .u32 t<2>; mov.u32 %0, t2;", "name t2 is not emulated"},
      {"{ inner: } bra inner;", "branch to inner"},
      {".shared .u32 x;", "directive .shared is not emulated"},
      {"mov.u32 %0, %2;", "no operand %2"},
      {"mov.u32 1, %0;", "cannot write to 1"},
      {"mov.u32 %0 1;", "in mov.u32, the PTX has '1' where ';' should be"}};
  for (const auto& [ptx, cause] : causes) {
    EXPECT_THAT(translation_of(ptx), HasSubstr(cause)) << ptx;
  }
}

TEST(Ptx, OnlyADeclarationOutsideClosedBracesReachesLaterStatements) {
  const std::string use = R"(asm("mov.u32 %0, t;" : "=r"(x));)";
  EXPECT_THAT(with_asm_translated(R"(asm("{ .reg .u32 t;");)" + use), Not(HasSubstr("error")));
  EXPECT_THAT(with_asm_translated(R"(asm("{ .reg .u32 t; }");)" + use), HasSubstr("error"));
}

RC_GTEST_PROP(Ptx, AnyTextKeepsItsLinesAndItsOperands, ()) {
  const std::string ptx = made_of(ptx_pieces);
  RC_PRE(!contains(ptx, ")\""));
  const std::string code = translation_of(ptx);
  RC_ASSERT(std::ranges::count(code, '\n') == std::ranges::count(ptx, '\n'));
  const Tokens tokens(code);
  RC_ASSERT(tokens.partner(1) == tokens.size() - 6);
  for (const std::string_view operand : {"x", "y"}) {
    int mentions = 0;
    for (Index at = 0; at < tokens.size(); ++at) {
      mentions += tokens[at - 1] == "(" && tokens[at] == operand ? 1 : 0;
    }
    RC_ASSERT(mentions == 1);
  }
}

RC_GTEST_PROP(Ptx, SpacesAndCommentsChangeNothing, ()) {
  const std::vector<std::string> words = split(
      "{ .reg .pred p ; L : setp.ne.u32 p , %0 , ( 1 << 2 ) ; @ ! p bra L ; "
      "st.v2.u32 [ %1 + 8 ] , { %0 , %0 } ; }",
      ' ');
  std::string spread;
  for (const std::string& word : words) {
    spread += word + " " + made_of(" |\t|\n|/* } ; */|// add.u32 %0;\n");
  }
  const auto without_blanks = [](const std::string& code) {
    return replace_all(replace_all(code, " ", ""), "\n", "");
  };
  const std::string plain = translation_of(fmt::format("{}", fmt::join(words, " ")));
  RC_ASSERT(contains(plain, "goto"));
  RC_ASSERT(without_blanks(translation_of(spread)) == without_blanks(plain));
}

RC_GTEST_PROP(Ptx, AnyAsmStatementIsReadOrRefused, ()) {
  const std::string text =
      "asm " + made_of(R"(volatile|(|)|"mov.u32 %0, %1;"|""|"=r"|"C"|R"(|(x)|:|::|,|;|[|x[] = "a")"
                       "|\n");
  std::string code = text;
  refusal_of([&] { code = with_asm_translated(text); });
  RC_ASSERT(std::ranges::count(code, '\n') == std::ranges::count(text, '\n'));
}

}  // namespace cuweld::driver::ptx
