#include <fmt/format.h>

#include "diagnose/reading/convergence.hpp"
#include "diagnose/repairs/removed_api.hpp"
#include "support/pattern.hpp"

namespace cuweld {
namespace {

/// Its groups are any predicate, the instruction, the rest of its name with the operands, and the
/// semicolon, if the same string has it.
constexpr std::string_view old_instruction =
    R"((@!?%?\w+\s+)?(?:(?<=\\[nt])|\b)(shfl|vote))"
    R"((\.(?:up|down|bfly|idx|ballot|any|all|uni)\.(?:b32|pred)[^;]*)(;?))";

Finding finding_of_instruction(const Spot& string, const Match& instruction) {
  Finding finding = string.finding(
      fmt::format("the GPUs of CUDA 13 have no {} without .sync", instruction[2]),
      fmt::format("write {}.sync, with the mask of the lanes that take part as its last operand",
                  instruction[2]));
  finding.subject = instruction[2] == "shfl" ? "__shfl" : "__ballot";
  if (instruction.view(1).empty() && !instruction.view(4).empty()) {
    const std::string replacement =
        fmt::format("{{ .reg .b32 lanes; activemask.b32 lanes; {}.sync{}, lanes; }}",
                    instruction[2], instruction[3]);
    finding.repair = {.edits = {{&string.file(), instruction.view(0), replacement}},
                      .warning = std::string(active_lanes_warning)};
  }
  return finding;
}

}  // namespace

void find_warp_instructions(OldSources& sources, Findings& findings) {
  const Files files = sources.files_matching(R"((?:shfl|vote)\.(?!sync))");
  for (const Spot& statement : sources.find({"asm", "__asm", "__asm__"}, files)) {
    const Tokens& tokens = statement.tokens();
    const Index open = statement.at + (tokens.is_word(statement.at + 1) ? 2 : 1);
    for (Index at = open + 1; tokens[at].kind == TokenKind::string; ++at) {
      const Spot string = statement.moved_to(at);
      if (!string.compiled().for_gpu()) {
        continue;
      }
      for (const Match& instruction : pattern(old_instruction).find_all(string.text())) {
        findings.push_back(finding_of_instruction(string, instruction));
      }
    }
  }
}

}  // namespace cuweld
