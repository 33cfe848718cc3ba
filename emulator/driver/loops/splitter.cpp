#include "driver/loops/splitter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/loops/block_writer.hpp"
#include "driver/loops/builtins.hpp"
#include "driver/loops/fresh_variables.hpp"
#include "driver/loops/joining.hpp"
#include "driver/loops/parser.hpp"
#include "driver/loops/statement_writer.hpp"

namespace cuweld::driver::loops {
namespace {

// These keep the time that a second copy takes to compile within bounds.
constexpr Index most_tokens_in_body = 6000;
constexpr Index most_tokens_inlined = 6000;

/// The copy has a threadIdx of its own, which serves for all but calls.
bool calls_for_thread_index(const Tokens& tokens, Span body) {
  for (Index at = body.first; at < body.end; ++at) {
    if (tokens[at] != "threadIdx" && suggests_thread_index(tokens[at].text)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Splitter::Splitter(const Preprocessed& file, const VolatileNames& volatile_names,
                   const std::set<Index>& watched_loops, bool uses_avx2)
    : file_(file),
      tokens_(file.tokens()),
      volatile_names_(volatile_names),
      watched_loops_(watched_loops),
      uses_avx2_(uses_avx2),
      types_(tokens_),
      callees_(file, types_) {}

std::string Splitter::split(const Source& source) {
  const Span body{source.kernel.body.value_or(0), source.kernel.span.end};
  if (body.end - body.first > most_tokens_in_body) {
    throw KeepsFibers{"it is too long to be compiled twice", source.kernel.name};
  }
  const Callees::Reach reach = callees_.reach_of(body);
  if (reach.needs_fibers) {
    throw KeepsFibers{
        fmt::format("a function that it calls uses {}", tokens_[*reach.needs_fibers].text),
        *reach.needs_fibers};
  }

  Kernel kernel = parse_kernel(tokens_, types_, source.kernel.parameters, body.first);
  make_fresh_variables(kernel, find_uses(kernel, callees_));
  const Uses uses = find_uses(kernel, callees_);
  const Spreads spreads(tokens_, kernel, callees_, uses);
  const Meetings meetings(
      {tokens_, kernel, callees_, uses, spreads, volatile_names_, watched_loops_});
  const bool has_meetings = std::ranges::any_of(
      kernel.body, [&](const Statement& statement) { return meetings.has_any(statement); });
  const bool inlines_all = reach.tokens <= most_tokens_inlined;
  if (!has_meetings && !inlines_all) {
    throw KeepsFibers{"its time goes to the functions that it calls", source.kernel.name};
  }
  const Shapes shapes(uses, callees_, spreads);
  const Plan plan(kernel, callees_, uses, spreads, meetings, shapes);

  const bool tells_index = reach.reads_thread_index || calls_for_thread_index(tokens_, body);
  const std::string blocks = write_blocks({file_, tokens_, kernel, callees_, uses, spreads,
                                           meetings, shapes, plan, volatile_names_.is_used()},
                                          tells_index);
  const bool joins_blocks =
      !has_meetings && !tells_index && !reach.reads_block_index && can_join_blocks(tokens_, kernel);
  std::vector<std::string> types = source.types;
  types.insert(types.begin(), "cuweld_loops");
  // The copy counts as a system header, so that the kernel's warnings are not given twice.
  return fmt::format(
      "\n{marker}\n{members}static constexpr {library}RunGrid cuweld_run_grid() {{ return "
      "&{library}run_in_loops<{tells_index}, {joins_blocks}, {has_meetings}, {whole_warps}, "
      "{types}>; }}\n{back}\n",
      fmt::arg("marker", file_.line_marker(body.first, true)),
      fmt::arg("members", write_members(source, blocks, inlines_all)), fmt::arg("library", library),
      fmt::arg("tells_index", tells_index), fmt::arg("joins_blocks", joins_blocks),
      fmt::arg("has_meetings", has_meetings), fmt::arg("whole_warps", meetings.needs_whole_warps()),
      fmt::arg("types", fmt::join(types, ", ")),
      fmt::arg("back", file_.line_marker(body.end - 1, false)));
}

std::string Splitter::write_members(const Source& source, const std::string& body,
                                    bool inlines_all) const {
  std::string types;
  std::string parameters;
  auto type = source.types.begin();
  for (const Declarator& parameter : read_parameters(tokens_, source.kernel.parameters)) {
    types += fmt::format("typedef {} {};\n", *type++, type_of_argument(parameter.name));
    parameters += fmt::format(", {}Parameter<{}> {}", library, type_of_argument(parameter.name),
                              argument_for(parameter.name));
  }
  std::string attributes = inlines_all ? "noinline, flatten" : "noinline";
  std::string has_features = "true";
  if (uses_avx2_) {
    // AVX-512 was no faster, and with it GCC 12 can write code for threadIdx that does not link.
    attributes += R"(, target("avx2,fma"))";
    has_features = R"(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))";
  }
  return fmt::format(
      "struct cuweld_loops {{\n{types}"
      "static bool cuweld_suits_processor() {{ return {has_features}; }}\n"
      "__attribute__(({attributes}))\n"
      "static void {name}({library}Part& cuweld_part{parameters}) {{\n{body}}}\n"
      "static constexpr decltype(&cuweld_loops::{name}) cuweld_body() {{ "
      "return &cuweld_loops::{name}; }}\n}};\n",
      fmt::arg("types", types), fmt::arg("has_features", has_features),
      fmt::arg("attributes", attributes), fmt::arg("name", source.name),
      fmt::arg("library", library), fmt::arg("parameters", parameters), fmt::arg("body", body));
}

}  // namespace cuweld::driver::loops
