#include "driver/ptx/translate.hpp"

namespace cuweld::driver {

void translate_assembly(Preprocessed& file, Index at) {
  const Tokens& tokens = file.tokens();
  const Index open = tokens.find_outside(at, "( ;");
  const bool is_empty = tokens[open + 1] == "\"\"" && tokens[open + 2].kind != TokenKind::string;
  file.replace(at, is_empty ? R"(asm("":::"memory"))" : "cuweld_inline_ptx()");
  file.blank({at + 1, tokens.after(open)});
}

}  // namespace cuweld::driver
