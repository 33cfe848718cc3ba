#include "driver/loops/proof.hpp"

#include <fmt/format.h>

#include <optional>
#include <set>

#include "driver/assembly_text.hpp"
#include "driver/loops/builtins.hpp"
#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

/// run_in_loops of cuweld/loops.h, up to its first arguments: `tells_index` and `joins_blocks`.
constexpr std::string_view start_of_copy = "_ZN6cuweld8emulator12run_in_loopsI";
constexpr std::string_view fallback = "cuweld_run_on_fibers";

/// The functions of the runtime that never wait, and do not care which thread calls them.
constexpr std::string_view harmless_in_runtime =
    "run_with_loops begin_next_part Threads::keep Votes::count dynamic_shared_memory calculate "
    "fetch sample sample_cubemap gather surface_address before_compare_and_swap trap "
    "jumped refuse_empty_direction_vectors";
constexpr std::string_view harmless_in_c_library =
    "memcpy memmove memset memcmp bcmp strlen __tls_get_addr __stack_chk_fail __memcpy_chk "
    "__memset_chk __popcountdi2 __mulsc3 __muldc3 __divsc3 __divdc3 __divti3 __udivti3 __modti3 "
    "__umodti3 _Unwind_Resume __cxa_begin_catch _ZSt9terminatev cuweld_clock64 clock";

struct Function {
  /// All the symbols that its instructions name, and those of them that it calls or jumps to.
  std::set<std::string_view> named;
  std::set<std::string_view> called;
  bool calls_through_pointer = false;
};
using Functions = std::map<std::string_view, Function>;

// The file is compiled without jump tables, so any jump through a pointer is a call.
void note_instruction(const Line& line, Function& function) {
  std::vector<std::string_view> symbols = symbols_in(line);
  for (std::string_view& symbol : symbols) {
    // clang calls f through its alias .Lf$local.
    if (symbol.starts_with(".L") && symbol.ends_with("$local")) {
      symbol = symbol.substr(2, symbol.rfind('$') - 2);
    }
  }
  function.named.insert(symbols.begin(), symbols.end());
  const bool is_x86_jump = line.operation.starts_with("call") || line.operation.starts_with('j') ||
                           line.operation == "notrack";
  if ((!is_x86_jump && !is_listed(line.operation, "b bl br blr")) ||
      contains(line.text, "@TLSCALL") || contains(line.text, "@tlscall")) {
    return;
  }
  const bool is_direct = !contains(line.text, "*") || contains(line.text, "@GOTPCREL");
  if (!is_direct || symbols.empty()) {
    function.calls_through_pointer = true;
  } else if (!symbols.front().starts_with(".L") || line.operation.starts_with("call") ||
             line.operation == "bl") {
    function.called.insert(symbols.front());
  }
}

Functions read_functions(std::string_view assembly) {
  Functions functions;
  Function* current = nullptr;
  for_each_line(assembly, [&](const Line& line) {
    if (line.operation == ".type" && contains(line.text, "function") &&
        !line.operand.starts_with(".L")) {
      // GCC moves the rare paths of f to f.cold.
      current = &functions[line.operand.substr(0, line.operand.find(".cold"))];
    } else if (line.operation == ".set") {
      const std::vector<std::string_view> symbols = symbols_in(line);
      if (symbols.size() == 2 && symbols[1].starts_with("_Z")) {
        functions[symbols[0]] = {{symbols[1]}, {symbols[1]}};
      }
    } else if (current != nullptr && !line.operation.empty() && !line.operation.starts_with('.') &&
               !line.is_label() && !line.is_comment()) {
      note_instruction(line, *current);
    }
  });
  return functions;
}

std::string plain_name_of(std::string_view symbol) {
  const std::string name = demangled(std::string(symbol));
  return replace_all(name.substr(0, name.find('(')), "cuweld::emulator::", "");
}

bool is_harmless(std::string_view symbol, bool tells_index) {
  if (symbol.starts_with("_ZN6cuweld8emulator")) {
    return is_listed(plain_name_of(symbol), harmless_in_runtime);
  }
  return is_math_function(symbol) || is_listed(symbol, harmless_in_c_library) ||
         (tells_index && symbol == "__assert_fail");
}

/// The copy, and all the functions of the file that it may lead to, as if they were one.
Function all_reached_from(std::string_view copy, const Functions& functions) {
  Function all;
  for (std::vector<std::string_view> unread = {copy}; !unread.empty();) {
    const Function& function = functions.at(unread.back());
    unread.pop_back();
    all.called.insert(function.called.begin(), function.called.end());
    all.calls_through_pointer = all.calls_through_pointer || function.calls_through_pointer;
    for (const std::string_view symbol : function.named) {
      if (all.named.insert(symbol).second && functions.contains(symbol)) {
        unread.push_back(symbol);
      }
    }
  }
  return all;
}

std::optional<std::string> objection_to(std::string_view copy, const Functions& functions) {
  // Lb1E is `true`, and Lb0E is `false`.
  const std::string_view arguments = copy.substr(start_of_copy.size());
  const bool tells_index = arguments.starts_with("Lb1E");
  const bool joins_blocks = arguments.starts_with("Lb0ELb1E");
  const Function all = all_reached_from(copy, functions);
  bool is_read_to_its_end = false;
  for (const std::string_view callee : all.called) {
    const std::string name = plain_name_of(callee);
    if (name == "unproven") {
      return "one of its types is not what its spelling suggests, or is too large";
    }
    if (!functions.contains(callee) && !is_harmless(callee, tells_index)) {
      return "it leads to a call of " + name;
    }
    is_read_to_its_end = is_read_to_its_end || name == "begin_next_part";
  }
  if (all.calls_through_pointer) {
    return "it makes a call through a pointer";
  }
  if (!tells_index && all.named.contains("threadIdx")) {
    return "a function that it does not name reads threadIdx";
  }
  if (joins_blocks && all.named.contains("blockIdx")) {
    return "a function that it does not name reads blockIdx";
  }
  // Every copy makes that call, so without it the assembly has been misread.
  if (!is_read_to_its_end) {
    return "its assembly is not understood";
  }
  return std::nullopt;
}

/// The name of a copy has that of the kernel's instance, as its fifth argument.
std::string kernel_of(std::string_view copy) {
  const std::string name = demangled(std::string(copy));
  const std::size_t end = name.find("::cuweld_kernel");
  std::size_t first = 0;
  for (int comma = 0; comma < 4 && end != std::string::npos; ++comma) {
    first = name.find(", ", first) + 2;
  }
  return name.substr(first, std::min(end, name.find('(', first + 1)) - first);
}

}  // namespace

std::string text_for_proof() {
  return fmt::format(
      "\nstatic void {0}(::cuweld::emulator::Grid&) __asm__(\"{0}\") __attribute__((used));\n"
      "static void {0}(::cuweld::emulator::Grid& grid) {{ "
      "::cuweld::emulator::run_with_this_runtime(grid); }}\n",
      fallback);
}

Proof prove_copies(const std::string& assembly) {
  const Functions functions = read_functions(assembly);
  Proof proof;
  Renames failed;
  for (const auto& [name, function] : functions) {
    if (!name.starts_with(start_of_copy)) {
      continue;
    }
    if (const std::optional<std::string> objection = objection_to(name, functions)) {
      failed.emplace(name, fallback);
      proof.verdicts.push_back(
          fmt::format("{} keeps its fibers, because {}", kernel_of(name), *objection));
    } else {
      proof.verdicts.push_back(kernel_of(name) + " runs in loops");
    }
  }
  for_each_line(assembly, [&](const Line& line) {
    proof.assembly +=
        failed.empty() || line.defines() ? std::string(line.text) : renamed(line, failed);
    proof.assembly += '\n';
  });
  return proof;
}

}  // namespace cuweld::driver::loops
