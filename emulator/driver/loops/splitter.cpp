#include "driver/loops/splitter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/loops/block_writer.hpp"
#include "driver/loops/builtins.hpp"
#include "driver/loops/fresh_variables.hpp"
#include "driver/loops/inliner.hpp"
#include "driver/loops/joining.hpp"
#include "driver/loops/parser.hpp"
#include "driver/loops/statement_writer.hpp"
#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

constexpr std::string_view start_of_file_of_copy = "<copy of kernel ";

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

std::string file_of_copy(const Declaration& kernel) {
  return fmt::format("{}{}>", start_of_file_of_copy, kernel.name);
}

bool names_a_copy(std::string_view errors) { return contains(errors, start_of_file_of_copy); }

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
  const Declaration& kernel = source.kernel;
  if (kernel.span.end - kernel.parameters > most_tokens_in_body) {
    throw KeepsFibers{"it is too long to be compiled twice", kernel.name};
  }
  KernelText text(tokens_, {kernel.parameters, kernel.span.end});
  Copy copy;
  try {
    inline_waiting_callees(text, tokens_, kernel, types_, callees_, most_tokens_in_body);
    copy = write_copy(text);
  } catch (KeepsFibers& obstacle) {
    obstacle.at = text.origin_of(obstacle.at);
    throw;
  }
  // The 3 makes the copy count as a system header, so that the kernel's warnings are not given
  // twice.
  const std::string marker_before = fmt::format("\n# 1 \"{}\" 3\n", file_of_copy(kernel));
  const std::string marker_after = file_.line_marker(kernel.span.end - 1) + "\n";
  return marker_before + write_struct(source, copy) + write_run_grid(source, copy) + marker_after;
}

// This hides the member of cuweld_head that sends each launch to the fibers.
std::string Splitter::write_run_grid(const Source& source, const Copy& copy) {
  std::string arguments = fmt::format("{}, {}, {}, {}, cuweld_loops", copy.tells_index,
                                      copy.joins_blocks, copy.has_meetings, copy.needs_whole_warps);
  for (const std::string& type : source.types) {
    arguments += ", " + type;
  }
  return fmt::format(
      "static constexpr {0}RunGrid cuweld_run_grid() {{ return &{0}run_in_loops<{1}>; }}\n",
      library, arguments);
}

Splitter::Copy Splitter::write_copy(const KernelText& text) {
  const Tokens& tokens = text.tokens();
  const Span body{text.body(), tokens.size()};
  std::set<Index> volatile_names;
  std::set<Index> watched_loops;
  for (Index at = body.first; at < body.end; ++at) {
    if (const std::optional<Index> cause = callees_.reach_of(tokens[at].text).wait) {
      throw KeepsFibers{fmt::format("this call of {} cannot be inlined, and leads to {}",
                                    tokens[at].text, tokens_[*cause].text),
                        at};
    }
    if (tokens.is_word(at) && volatile_names_.has(text.origin_of(at))) {
      volatile_names.insert(at);
    }
    if (watched_loops_.contains(text.origin_of(at))) {
      watched_loops.insert(at);
    }
  }

  Kernel kernel = parse_kernel(tokens, types_, 0, body.first);
  make_fresh_variables(kernel, find_uses(kernel, callees_));
  const Uses uses = find_uses(kernel, callees_);
  const Spreads spreads(tokens, kernel, callees_, uses);
  const Meetings meetings({tokens, kernel, callees_, uses, spreads, volatile_names, watched_loops});
  const Callees::Reach reach = callees_.reach_of(tokens, body);

  Copy copy;
  copy.has_meetings = std::ranges::any_of(
      kernel.body, [&](const Statement& statement) { return meetings.are_in(statement); });
  copy.inlines_all = reach.tokens <= most_tokens_inlined;
  if (!copy.has_meetings && !copy.inlines_all) {
    throw KeepsFibers{"its time goes to the functions that it calls", 0};
  }
  copy.needs_whole_warps = meetings.needs_whole_warps();
  copy.tells_index = reach.reads_thread_index || calls_for_thread_index(tokens, body);
  copy.joins_blocks = !copy.has_meetings && !copy.tells_index && !reach.reads_block_index &&
                      can_join_blocks(tokens, kernel);

  const Shapes shapes(tokens, uses, callees_, spreads);
  const Plan plan(kernel, callees_, uses, spreads, meetings, shapes);
  copy.body = write_blocks({file_, tokens, kernel, callees_, uses, spreads, meetings, shapes, plan,
                            volatile_names_.is_used()},
                           copy.tells_index);
  return copy;
}

std::string Splitter::write_struct(const Source& source, const Copy& copy) const {
  std::string types;
  std::string parameters;
  auto type = source.types.begin();
  for (const Declarator& parameter : read_parameters(tokens_, source.kernel.parameters)) {
    // The kernel's own tokens count from its parameters.
    const Index name = parameter.name - source.kernel.parameters;
    types += fmt::format("typedef {} {};\n", *type++, type_of_argument(name));
    parameters +=
        fmt::format(", {}Parameter<{}> {}", library, type_of_argument(name), argument_for(name));
  }
  std::string attributes = copy.inlines_all ? "noinline, flatten" : "noinline";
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
      fmt::arg("library", library), fmt::arg("parameters", parameters),
      fmt::arg("body", copy.body));
}

}  // namespace cuweld::driver::loops
