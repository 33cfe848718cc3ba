#include "kernel/existing_launch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Use = GridAxis::Use;

/// What a kernel's body does with one axis of the grid. For
///     int bx = blockIdx.x;  int col = bx * TILE + threadIdx.x;  if (col < n) ...
/// `bx` is another name for the block's index, TILE is the factor, and the guard names n.
class AxisReader {
 public:
  AxisReader(const Tokens& body, char axis) : body_(body), axis_(1, axis) {
    for (Index at = 0; at < body_.size(); ++at) {
      if (is_built_in(at, "blockIdx") && body_[at - 1] == "=" && body_.is_any(at + 3, "; ,")) {
        block_aliases_.push_back(body_[at - 2].text);
      }
    }
  }

  [[nodiscard]] bool reads(std::string_view variable) const {
    for (Index at = 0; at < body_.size(); ++at) {
      if (is_built_in(at, variable)) {
        return true;
      }
    }
    return false;
  }

  /// The words and numbers that the block's index is multiplied by.
  [[nodiscard]] std::vector<std::string> factors() const {
    std::vector<std::string> found;
    for (Index at = 0; at < body_.size(); ++at) {
      Span index = block_index_at(at);
      if (index.empty()) {
        continue;
      }
      // Look past a cast, as in size_t(blockIdx.x) * blockDim.x.
      if (body_.is_any(index.first - 1, "( {") && body_.partner(index.first - 1) == index.end) {
        ++index.end;
      }
      if (body_[index.end] == "*") {
        const Index factor = index.end + 1;
        const bool is_cast = body_[factor] == "(" && body_.is_word(body_.after(factor));
        found.emplace_back(body_[is_cast ? body_.after(factor) : factor].text);
      }
      if (body_[index.first - 1] == "*") {
        const Index factor = index.first - 2;
        found.emplace_back(body_[body_[factor - 1] == "." ? factor - 2 : factor].text);
      }
    }
    return found;
  }

  /// The words that a variable made from this axis's index is compared with.
  [[nodiscard]] std::vector<std::string> guard_words() const {
    const std::vector<std::string_view> variables = index_variables();
    std::vector<std::string> words;
    for (Index at = 0; at < body_.size(); ++at) {
      if (!has_item(variables, body_[at].text) || !body_.is_any(at + 1, "< <= >= >")) {
        continue;
      }
      const Index end = body_.find_outside(at + 2, "&& || ; ? and or");
      for (Index word = at + 2; word < end; ++word) {
        add_once(words, std::string(body_[word].text));
      }
    }
    return words;
  }

 private:
  [[nodiscard]] bool is_built_in(Index at, std::string_view variable) const {
    return body_[at] == variable && body_[at + 1] == "." && body_[at + 2] == axis_;
  }

  [[nodiscard]] Span block_index_at(Index at) const {
    if (is_built_in(at, "blockIdx")) {
      return {at, at + 3};
    }
    return {at, has_item(block_aliases_, body_[at].text) ? at + 1 : at};
  }

  [[nodiscard]] std::vector<std::string_view> index_variables() const {
    const bool has_blocks = reads("blockIdx");
    std::vector<std::string_view> variables;
    for (Index at = 0; at < body_.size(); ++at) {
      if (body_[at + 1] != "=" || !body_.is_word(at)) {
        continue;
      }
      const Index end = body_.find_outside(at + 2, "; ,");
      for (Index word = at + 2; word < end; ++word) {
        if (has_blocks ? !block_index_at(word).empty() : is_built_in(word, "threadIdx")) {
          add_once(variables, body_[at].text);
        }
      }
    }
    return variables;
  }

  const Tokens& body_;
  std::string axis_;
  std::vector<std::string_view> block_aliases_;
};

/// The size of a block where the kernel leaves that open.
int usual_threads(std::size_t axis, std::size_t axis_count, int most_threads) {
  const std::array<std::vector<int>, 3> blocks = {{{256}, {16, 16}, {16, 4, 4}}};
  std::vector<int> block = blocks.at(axis_count - 1);
  for (int threads = 256; most_threads > 0 && threads > most_threads; threads /= 2) {
    *std::ranges::max_element(block) /= 2;
  }
  return block[axis];
}

/// The number or file-wide constant that a word stands for. Empty if it is neither.
std::string constant_for(const std::string& word, const Tokens& body,
                         const ExistingKernel& existing) {
  for (Index at = 0; at < body.size(); ++at) {
    if (body[at] == word && body[at + 1] == "=" && body[at + 3] == ";") {
      return is_number(body[at + 2].text) ? std::string(body[at + 2].text) : "";
    }
  }
  if (is_number(word)) {
    return word;
  }
  for (const SourceFile* const file : reach(*existing.source)) {
    if (file->outline.names.contains(word)) {
      return word;
    }
  }
  return {};
}

/// Leaves the size of the block empty where any will do.
GridAxis read_axis(char name, const Tokens& body, const ExistingKernel& existing) {
  const AxisReader reader(body, name);
  GridAxis axis{name};
  axis.has_stride = reader.reads("gridDim");
  if (!reader.reads("blockIdx")) {
    axis.use = Use::one_block;
    return axis;
  }
  if (!reader.reads("threadIdx")) {
    axis.use = Use::block_for_each;
    axis.threads = "1";
    return axis;
  }
  const std::vector<std::string> factors = reader.factors();
  if (has_item(factors, "blockDim")) {
    return axis;
  }
  for (const std::string& factor : factors) {
    axis.threads = constant_for(factor, body, existing);
    if (!axis.threads.empty()) {
      return axis;
    }
  }
  // An index in parentheses, as in (blockIdx.x + 1) * blockDim.x, has no guard of its own.
  const bool is_index_alone =
      matches(existing.body, fmt::format(R"(=\s*blockIdx\.{}\s*[;,])", name));
  axis.use = is_index_alone || !factors.empty() ? Use::block_for_each : Use::thread_for_each;
  return axis;
}

/// The launch's bounds that the axis's guard names. Without such a bound, and unless the user has
/// stated the bounds, it is the integer parameters that the guard names.
Shape guarded_bounds(const AxisReader& reader, const ExistingKernel& existing,
                     const KernelDeclaration& kernel, const KernelLaunch& launch) {
  const std::vector<std::string> words = reader.guard_words();
  const std::vector<KernelParameter> declared = without_stream(kernel.parameters);
  std::vector<std::string> names;
  for (std::size_t at = 0; at < declared.size(); ++at) {
    const CType type = declared[at].parts();
    const bool is_integer =
        type.number != nullptr && type.number->family == NumberType::Family::integer;
    if (type.pointers == 0 && (is_integer || has_item(launch.extents, declared[at].name)) &&
        has_item(words, existing.function->parameters[at].name)) {
      names.push_back(declared[at].name);
    }
  }
  Shape bounds;
  for (const Extent& bound : launch.bounds) {
    const std::vector<std::string> its = bound.names();
    if (std::ranges::find_first_of(its, names) != its.end()) {
      bounds.push_back(bound);
    }
  }
  if (bounds.empty() && launch.origin != KernelLaunch::Origin::stated) {
    for (const std::string& name : names) {
      bounds.emplace_back(name);
    }
  }
  return bounds;
}

/// x takes the last bound, which is contiguous, and the last axis takes all that remain.
Shape usual_bounds(const std::vector<GridAxis>& grid, std::size_t axis, const Shape& bounds) {
  if (axis >= bounds.size()) {
    return {};
  }
  if (grid.size() == 1 && grid[0].use == Use::block_for_each && grid[0].threads.empty()) {
    return {bounds.front()};
  }
  const auto end = bounds.end() - static_cast<std::ptrdiff_t>(axis);
  return {axis + 1 == grid.size() ? bounds.begin() : end - 1, end};
}

}  // namespace

std::vector<GridAxis> choose_grid(const ExistingKernel& existing, const KernelDeclaration& kernel,
                                  const KernelLaunch& launch) {
  if (matches(existing.body, R"(\bextern\s+(\w+\s+)*__shared__)")) {
    throw Error(fmt::format("{} has dynamic shared memory, whose size a declaration cannot give",
                            kernel.name),
                "give its __shared__ array a fixed size, or write this wrapper by hand");
  }
  const Tokens body(existing.body);
  std::size_t axis_count = 1;
  const std::string_view names = "xyz";
  for (std::size_t axis = 0; axis < names.size(); ++axis) {
    const AxisReader reader(body, names[axis]);
    if (reader.reads("blockIdx") || reader.reads("threadIdx")) {
      axis_count = axis + 1;
    }
  }
  // A kernel that reads neither has its index from a helper, which most likely does the usual.
  const bool has_index = body.mentions({0, body.size()}, "blockIdx threadIdx");
  std::vector<GridAxis> grid;
  for (std::size_t axis = 0; axis < axis_count; ++axis) {
    grid.push_back(has_index ? read_axis(names[axis], body, existing) : GridAxis());
    grid.back().bounds = guarded_bounds(AxisReader(body, names[axis]), existing, kernel, launch);
  }
  // In a[n][n] each guard names both bounds.
  for (GridAxis& axis : grid) {
    if (axis_count > 1 && axis.bounds.size() > 1 &&
        axis.bounds[0].text() == axis.bounds[1].text()) {
      axis.bounds = {axis.bounds[0]};
    }
  }
  for (std::size_t axis = 0; axis < axis_count; ++axis) {
    GridAxis& one = grid[axis];
    if (one.bounds.empty()) {
      one.bounds = usual_bounds(grid, axis, launch.bounds);
    }
    const bool must_cover_all =
        one.use == Use::one_block && !AxisReader(body, one.name).reads("blockDim");
    if (must_cover_all) {
      one.threads = product_of(one.bounds).wide_text();
    } else if (one.bounds.empty()) {
      one.threads = "1";
    } else if (one.threads.empty()) {
      one.threads = std::to_string(usual_threads(axis, axis_count, existing.most_threads));
    }
  }
  return grid;
}

std::string describe_grid(const std::vector<GridAxis>& grid, const ExistingKernel& existing,
                          const KernelLaunch& launch) {
  std::vector<std::string> axes;
  std::string notes;
  for (const GridAxis& axis : grid) {
    const std::string count = product_of(axis.bounds).text();
    if (axis.use == Use::thread_for_each) {
      axes.push_back(
          fmt::format("{} covers {} in blocks of {} threads", axis.name, count, axis.threads));
    } else {
      axes.push_back(fmt::format("{} has {} of {} threads", axis.name,
                                 axis.use == Use::one_block ? "one block" : count + " blocks",
                                 axis.threads));
    }
    if (axis.name != 'x' && !axis.has_stride && axis.use != Use::one_block) {
      notes += fmt::format(
          "The kernel does not step by gridDim.{0}, so the wrapper returns an error past 65,535 "
          "blocks in {0}.\n",
          axis.name);
    }
  }
  if (contains(existing.body, "__shared__")) {
    notes += "The kernel has shared memory: check that it was written for blocks of that size.\n";
  }
  if (launch.origin == KernelLaunch::Origin::guessed) {
    notes +=
        "That is a guess. To state it, give each array its shape, as in float c[m][n], or add "
        "--over i:m,j:n\n";
  }
  return fmt::format("Launch: {}\n{}", fmt::join(axes, "; "), notes);
}

}  // namespace cuweld
