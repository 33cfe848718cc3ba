#include "kernel/body_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "source/global_names.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

void require_own_indices(const Tokens& tokens, const KernelLaunch& launch) {
  if (launch.bounds.empty()) {
    return;
  }
  const std::string fix =
      fmt::format("leave out the lines that find and check the index: the body has {} already",
                  fmt::join(launch.indices, " and "));
  const bool has_own_thread = launch.origin == KernelLaunch::Origin::guessed;
  if (!has_own_thread && tokens.mentions({0, tokens.size()}, "threadIdx blockIdx")) {
    throw Error("the body reads threadIdx or blockIdx, and a thread may do several elements", fix);
  }
  for (Index at = 1; at < tokens.size(); at = tokens.after(at)) {
    if (has_item(launch.indices, tokens[at].text) && tokens.is_word(at - 1) &&
        !tokens.is_any(at - 1, "return else do") && tokens.is_any(at + 1, "= ; ,")) {
      throw Error(fmt::format("the body declares {}, which is one of its indices", tokens[at].text),
                  fix);
    }
  }
}

/// The work would be done again for each value of an index that the body leaves out.
void require_every_index(const Tokens& tokens, const KernelLaunch& launch) {
  std::vector<std::string> used;
  std::string unused;
  for (std::size_t axis = 0; axis < launch.indices.size(); ++axis) {
    if (tokens.mentions({0, tokens.size()}, launch.indices[axis])) {
      used.push_back(
          fmt::format("{}:{}", launch.indices[axis], without_spaces(launch.bounds[axis].text())));
    } else if (launch.bounds[axis].value({}) != 1) {
      unused = launch.indices[axis];
    }
  }
  if (!used.empty() && !unused.empty()) {
    throw Error(fmt::format("the body runs for each element of {}{} and never uses the index {}, "
                            "so it would repeat its work",
                            launch.array, shape_text(launch.bounds), unused),
                fmt::format("use {}, or add --over {}", unused,
                            shell_quoted(fmt::format("{}", fmt::join(used, ",")))));
  }
}

/// The emulator would compile these, and nvcc does not.
void require_device_functions(const Tokens& tokens) {
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == "std" && tokens[at - 1] != "::" &&
        tokens.is_any(at + 2, "clamp cout max min numeric_limits sort string swap vector")) {
      throw Error(fmt::format("the body has std::{}, which nvcc does not take in a kernel",
                              tokens[at + 2].text),
                  "use min(a, b), max(a, b), printf, and macros such as FLT_MAX and INFINITY");
    }
  }
}

}  // namespace

void require_closed(const std::string& body) {
  Lexer lexer(body);
  while (const std::optional<Token> token = lexer.next()) {
    const std::string_view text = token->text;
    const bool is_quoted = token->kind == TokenKind::string || token->kind == TokenKind::character;
    if (is_quoted && !matches(text, R"((?s)^\w*(R".*\)\w*"|(["'])(?:[^\\]|\\.)*\2)\w*\z)")) {
      throw Error(fmt::format("the body has a quote that is not closed: {}", text),
                  "close it; in a shell, put the body in single quotes");
    }
    if (text.starts_with("/*") && (text.size() < 4 || !text.ends_with("*/"))) {
      throw Error("the body has a comment that is not closed", "end it with */");
    }
  }
  if (body.ends_with('\\')) {
    throw Error("the body ends with a backslash", "remove it");
  }
  const Tokens tokens(body);
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens.is_any(at, "( ) [ ] { }") && tokens.partner(at) == at) {
      throw Error(
          fmt::format("the body has unbalanced {}: the {} in '{}' has no partner",
                      tokens.is_any(at, "{ }") ? "braces" : "brackets", tokens[at].text,
                      tokens.text({std::max<Index>(0, at - 6), std::min(tokens.size(), at + 4)})),
          "add its partner, or remove it");
    }
  }
}

void require_one_element(const Tokens& tokens, const KernelLaunch& launch) {
  require_own_indices(tokens, launch);
  require_device_functions(tokens);
  if (launch.origin == KernelLaunch::Origin::shape) {
    require_every_index(tokens, launch);
  }
  const bool is_reduction = !launch.reduction.empty();
  bool has_lambda = false;
  for (Index at = 0; at < tokens.size(); ++at) {
    if (matches(tokens[at].text, "^__(shared__|syncthreads|syncwarp|shfl|ballot)")) {
      throw Error(fmt::format("the body has {}, and it is the work for one element, which cannot "
                              "count on other threads",
                              tokens[at].text),
                  "use --reduce, or write the kernel in a .cu file and add it with --wrap");
    }
    has_lambda = has_lambda || (tokens[at] == "]" && tokens.is_any(at + 1, "( {"));
    if (tokens[at] != "return" || has_lambda || (tokens[at + 1] != ";") == is_reduction) {
      continue;
    }
    if (is_reduction) {
      throw Error("the body has a return with no value, and --reduce needs a term for each element",
                  "return a value that changes nothing, such as 0 for a sum");
    }
    throw Error("the body returns a value, which nothing would use",
                "assign it to an element, as in y[i] = ..., or add --reduce sum");
  }
}

void require_callable_on_device(const Tokens& tokens, const Includes& included) {
  std::multimap<std::string_view, Definition> functions;
  for (const SourceFile* const header : included.project) {
    for (const SourceFile* const file : reach(*header)) {
      for (const Function& function : file->outline.functions) {
        functions.emplace(function.text, Definition{file, &function});
      }
    }
  }
  const auto may_be_on_device = [](const auto& entry) {
    const Function& function = *entry.second.function;
    // A macro before its name may stand for __device__.
    return function.is_device || function.has_macro || entry.second.file->outline.has_opaque_macros;
  };
  for (Index at = 0; at < tokens.size(); ++at) {
    const auto [first, end] = functions.equal_range(tokens[at].text);
    if (first == end || tokens[at + 1] != "(" || std::any_of(first, end, may_be_on_device)) {
      continue;
    }
    const Definition& definition = first->second;
    // CUDA has functions of its own with some names, and a constructor may be the compiler's.
    if (!is_global_name(std::string(tokens[at].text)) &&
        definition.function->owner != tokens[at].text) {
      throw Error(fmt::format("the body calls {}, which {}:{} declares for the host alone",
                              tokens[at].text, definition.file->path, definition.function->line),
                  "define it in that header, with __host__ __device__ before it");
    }
  }
}

}  // namespace cuweld
