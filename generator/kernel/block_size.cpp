#include "kernel/block_size.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "source/launch_syntax.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Empty unless each item is one word or number that stands for a constant.
BlockSize constants_in(const std::vector<Span>& items, const Tokens& code,
                       const ExistingKernel& existing) {
  BlockSize block;
  for (const Span item : items) {
    const std::string constant = constant_for(code[item.first].text, code, existing);
    if (item.end != item.first + 1 || constant.empty()) {
      return {};
    }
    block.push_back(constant);
  }
  return block;
}

/// `argument` is a launch's second, such as `256`, `dim3(16, 16)` or a dim3's name.
BlockSize block_in(Span argument, const Tokens& code, const ExistingKernel& existing) {
  if (code[argument.first] == "dim3") {
    return constants_in(code.items(code.inside(argument.first + 1)), code, existing);
  }
  for (Index at = argument.first - 1; at > 0; --at) {
    if (code[at].text == code[argument.first].text && code.is_any(at + 1, "( {")) {
      return constants_in(code.items(code.inside(at + 1)), code, existing);
    }
  }
  return constants_in({argument}, code, existing);
}

}  // namespace

BlockSize read_block_size(const std::string& text) {
  constexpr int most_threads = 1024;
  const std::string numbers = without_spaces(text);
  const bool is_list = matches(numbers, R"(^[1-9]\d{0,3}(,[1-9]\d{0,3}){0,2}\z)");
  BlockSize block = split(numbers, ',');
  long long threads = 1;
  for (const std::string& size : is_list ? block : BlockSize()) {
    threads *= leading_number(size);
  }
  if (!is_list || threads > most_threads) {
    throw Error(fmt::format("'{}' is not a block of at most {} threads", text, most_threads),
                "write it as in: --block 256, or --block 32,8");
  }
  return block;
}

std::string constant_for(std::string_view word, const Tokens& code,
                         const ExistingKernel& existing) {
  if (is_number(word)) {
    return std::string(word);
  }
  for (const SourceFile* const file : reach(*existing.source)) {
    if (file->outline.outer_names.contains(word)) {
      return std::string(word);
    }
  }
  // A local variable counts if it is assigned once, and is given a number.
  std::vector<Index> assignments;
  for (Index at = 0; at < code.size(); ++at) {
    if (code[at] == word && code[at + 1] == "=") {
      assignments.push_back(at);
    }
  }
  const bool is_fixed = assignments.size() == 1 && code[assignments[0] + 3] == ";" &&
                        is_number(code[assignments[0] + 2].text);
  return is_fixed ? std::string(code[assignments[0] + 2].text) : "";
}

BlockSize launched_block(const SourceTree& tree, const ExistingKernel& existing) {
  const std::string_view name = existing.function->text;
  for (const SourceFile& file : tree.files()) {
    if (std::ranges::count(file.outline.launches, name, &Mention::text) == 0) {
      continue;
    }
    const Tokens code(file.text());
    for (Index at = 0; at < code.size(); ++at) {
      const std::optional<LaunchSyntax> launch =
          starts_launch(code, at) ? read_launch(code, at) : std::nullopt;
      if (!launch || !code.mentions(launch->callee, name)) {
        continue;
      }
      const std::vector<Span> arguments = code.items(launch->configuration);
      if (BlockSize block =
              arguments.size() > 1 ? block_in(arguments[1], code, existing) : BlockSize();
          !block.empty()) {
        return block;
      }
    }
  }
  return {};
}

BlockSize block_of_shared_array(const Tokens& body, std::size_t axis_count,
                                const ExistingKernel& existing) {
  Index open = 0;
  while (open < body.size() && body[open] != "__shared__") {
    ++open;
  }
  open = body.find_outside(open, "[ ;");
  const std::string_view array = body[open - 1].text;
  std::vector<Span> extents;
  for (; body[open] == "["; open = body.after(open)) {
    Span extent = body.inside(open);
    // A tile's rows often have one element more, against bank conflicts.
    if (!extents.empty() && body.text({extent.first + 1, extent.end}).ends_with("1")) {
      extent.end = extent.first + 1;
    }
    extents.insert(extents.begin(), extent);
  }
  // An array that the thread's own index does not subscript, such as one of bins, tells nothing.
  bool is_by_thread = false;
  for (Index at = open; at < body.size(); ++at) {
    if (body[at] == array && body[at + 1] == "[") {
      const std::string subscript = body.text(body.inside(at + 1));
      is_by_thread =
          is_by_thread || matches(subscript, R"(^threadIdx\.[xyz]$)") ||
          (matches(subscript, R"(^\w+$)") &&
           matches(existing.body, "\\b" + subscript + R"(\s*=\s*threadIdx\.[xyz]\s*[;,])"));
    }
  }
  return extents.size() == axis_count && is_by_thread ? constants_in(extents, body, existing)
                                                      : BlockSize();
}

BlockSize usual_block(std::size_t axis_count, const ExistingKernel& existing) {
  const std::array<std::vector<int>, 3> blocks = {{{256}, {16, 16}, {16, 4, 4}}};
  std::vector<int> sizes = blocks.at(axis_count - 1);
  for (int threads = 256; existing.most_threads > 0 && threads > existing.most_threads;
       threads /= 2) {
    *std::ranges::max_element(sizes) /= 2;
  }
  BlockSize block;
  for (const int size : sizes) {
    block.push_back(std::to_string(size));
  }
  return block;
}

}  // namespace cuweld
