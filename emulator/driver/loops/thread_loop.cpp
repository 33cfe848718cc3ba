#include "driver/loops/thread_loop.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cuweld::driver::loops {

ThreadLoop::ThreadLoop(const Analysis& analysis, int number)
    : analysis_(analysis),
      end_label_(fmt::format("cuweld_next_thread_{}", number)),
      writer_(analysis, needs_, end_label_) {}

void ThreadLoop::add(const Statement& statement) {
  body_ += writer_.write(statement);
  has_return_ = has_return_ || contains_kind(statement, Statement::Kind::returns);
}

// They are taken from the last declared to the first, since each may name earlier ones.
std::string ThreadLoop::fetch_variables() {
  const ExpressionWriter& expressions = writer_.expressions();
  std::vector<const Variable*> in_order;
  in_order.reserve(analysis_.kernel.variables.size());
  for (const Variable& variable : analysis_.kernel.variables) {
    in_order.push_back(&variable);
  }
  std::ranges::sort(in_order, std::greater(), [&](const Variable* variable) {
    return analysis_.uses.at(variable).declaration->span.first;
  });
  std::string text;
  for (const Variable* const variable : in_order) {
    if (!needs_.named.contains(variable)) {
      continue;
    }
    const std::string name = expressions.name_of(*variable);
    const std::string type = expressions.type_of(*variable);
    const Storage storage = analysis_.plan.storage_of(*variable);
    if (storage == Storage::recomputed) {
      const Use& use = analysis_.uses.at(variable);
      std::string value = expressions.write(*own_expression(*use.declaration));
      if (!use.writes.empty()) {
        value = fmt::format("{}shifted<{}>({}, {}_shift)", library, type, value, name);
      }
      text.insert(0, fmt::format("{} {} = {};\n", type, name, value));
    } else if (storage == Storage::slots && analysis_.plan.is_plain(*variable)) {
      text.insert(0, fmt::format("auto {0} = {0}_slots[cuweld_rank];\n", name));
    } else if (storage == Storage::slots) {
      text.insert(0, fmt::format("{0}& {1} = {1}_slots[cuweld_rank];\n", type, name));
    }
  }
  return text;
}

std::string ThreadLoop::store_variables() const {
  std::string text;
  for (const Variable& variable : analysis_.kernel.variables) {
    if (needs_.changed.contains(&variable) && analysis_.plan.is_plain(variable) &&
        analysis_.plan.storage_of(variable) == Storage::slots) {
      text +=
          fmt::format("{0}_slots[cuweld_rank] = {0};\n", writer_.expressions().name_of(variable));
    }
  }
  return text;
}

std::string ThreadLoop::finish(const Ending& ending) {
  std::string text = fmt::format("for (const {}Run cuweld_run : {}) {{\n", library, ending.threads);
  if (analysis_.file.is_from_clang()) {
    // Left to itself, clang takes up to 64 threads at a time, and most rows are shorter.
    text += "#pragma clang loop interleave_count(1) unroll(disable)\n";
  }
  text +=
      "for (int cuweld_x = cuweld_run.first; cuweld_x < cuweld_run.end; ++cuweld_x) {\n"
      "const ::uint3 threadIdx = {unsigned(cuweld_x), cuweld_run.y, cuweld_run.z};\n"
      "const long cuweld_rank = long(cuweld_run.rank) + cuweld_x;\n";
  if (ending.tells_index) {
    text += "::threadIdx = threadIdx;\n";
  }
  text += fetch_variables();
  if (has_return_) {
    text += fmt::format("bool cuweld_has_returned = false;\n{{\n{}}}\n{}:;\n", body_, end_label_);
  } else {
    text += body_;
  }
  if (ending.notes_returns) {
    text += "cuweld_returned.of[cuweld_rank] = cuweld_has_returned;\n";
  }
  return text + store_variables() + "}\n}\n";
}

}  // namespace cuweld::driver::loops
