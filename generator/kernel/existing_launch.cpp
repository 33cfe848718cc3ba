#include "kernel/existing_launch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/block_size.hpp"
#include "kernel/index_use.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Use = GridAxis::Use;

constexpr std::string_view axis_names = "xyz";

class GridChooser {
 public:
  GridChooser(const ExistingKernel& existing, const KernelDeclaration& kernel,
              const KernelLaunch& launch)
      : existing_(existing), launch_(launch), body_(existing.body) {
    const std::vector<KernelParameter> declared = without_stream(kernel.parameters);
    for (std::size_t at = 0; at < declared.size(); ++at) {
      const CType type = declared[at].parts();
      const bool is_integer =
          type.number != nullptr && type.number->family == NumberType::Family::integer;
      if (type.pointers == 0 && (is_integer || has_item(launch.extents, declared[at].name))) {
        declared_names_[existing.function->parameters[at].name] = declared[at].name;
        sample_[declared[at].name] = 1000 + 7 * static_cast<long long>(at);
      }
    }
  }

  Grid choose(const SourceTree& tree, const std::string& stated_block) {
    const std::size_t count = count_axes();
    for (std::size_t axis = 0; axis < count; ++axis) {
      grid_.axes.push_back(read_axis(axis_names[axis]));
    }
    choose_bounds();
    const BlockSize block =
        stated_block.empty() ? known_block(tree) : read_block_size(stated_block);
    for (std::size_t axis = 0; axis < count; ++axis) {
      if (block.empty()) {
        grid_.axes[axis].threads = default_threads(axis);
      } else {
        grid_.axes[axis].threads = axis < block.size() ? block[axis] : "1";
      }
    }
    return grid_;
  }

 private:
  [[nodiscard]] std::size_t count_axes() const {
    std::size_t count = 1;
    for (std::size_t axis = 1; axis < axis_names.size(); ++axis) {
      const IndexUse use(body_, axis_names[axis]);
      // In blockIdx.y * gridDim.x + blockIdx.x, y only lengthens x, which is long enough by itself.
      const bool lengthens_x = has_item(use.factors(), "gridDim") && !use.reads("threadIdx");
      if ((use.reads("blockIdx") || use.reads("threadIdx")) && !lengthens_x) {
        count = axis + 1;
      }
    }
    return count;
  }

  [[nodiscard]] GridAxis read_axis(char name) const {
    const IndexUse use(body_, name);
    GridAxis axis{.name = name, .has_stride = use.reads("gridDim")};
    // A kernel that reads neither has its index from a helper, which most likely does the usual.
    if (!body_.mentions({0, body_.size()}, "blockIdx threadIdx")) {
      return axis;
    }
    if (!use.reads("blockIdx")) {
      axis.use = Use::one_block;
      return axis;
    }
    const std::vector<std::string> factors = use.factors();
    if (has_item(factors, "blockDim")) {
      return axis;
    }
    for (const std::string& factor : factors) {
      axis.tile = constant_for(factor, body_, existing_);
      if (!axis.tile.empty()) {
        axis.use = Use::tile_for_each_block;
        return axis;
      }
    }
    if (!use.reads("threadIdx") || use.has_plain_block_index() || !factors.empty()) {
      axis.use = Use::block_for_each;
    }
    return axis;
  }

  /// Nothing unless the code is arithmetic on numbers and the kernel's integer parameters.
  [[nodiscard]] std::optional<Extent> as_extent(const std::string& code) const {
    const Tokens its(code);
    std::string text;
    for (Index at = 0; at < its.size(); ++at) {
      const auto declared = declared_names_.find(std::string(its[at].text));
      if (its.is_word(at) && declared == declared_names_.end()) {
        return std::nullopt;
      }
      text +=
          fmt::format("{} ", its.is_word(at) ? std::string_view(declared->second) : its[at].text);
    }
    try {
      const Tokens tokens(text);
      return Extent::read(tokens, {0, tokens.size()});
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  /// After `int size = w * h;`, the expression `size` is `w * h`. Any other stays as it is.
  [[nodiscard]] std::string without_variable(Span expression) const {
    std::string text = body_.text(expression);
    for (Index at = 0; at < expression.first; ++at) {
      if (body_[at] == text && body_[at + 1] == "=" && !declared_names_.contains(text)) {
        return body_.text({at + 2, body_.find_outside(at + 2, "; ,")});
      }
    }
    return text;
  }

  /// The factors of the number of threads that a limit asks for. Empty if they cannot be told.
  [[nodiscard]] Shape threads_for(const IndexUse::Limit& limit) const {
    const std::optional<Extent> bound = as_extent(without_variable(limit.bound));
    if (!bound || bound->is_number()) {
      return {};
    }
    Shape factors = {limit.is_inclusive ? Extent(*bound, '+', Extent(1)) : *bound};
    for (const std::string& text : limit.divisors) {
      const std::optional<Extent> divisor = as_extent(text);
      if (!divisor) {
        return {};
      }
      factors.push_back(*divisor);
    }
    return factors;
  }

  /// x takes the last bound, which is contiguous, and the last axis takes all that remain.
  [[nodiscard]] Shape usual_bounds(std::size_t axis) const {
    const Shape& bounds = launch_.bounds;
    const std::size_t count = grid_.axes.size();
    if (axis >= bounds.size()) {
      return {};
    }
    // The block's threads then share the work on one row.
    if (count == 1 && grid_.axes[0].use == Use::block_for_each &&
        IndexUse(body_, 'x').reads("threadIdx")) {
      return {bounds.front()};
    }
    const auto end = bounds.end() - static_cast<std::ptrdiff_t>(axis);
    return {axis + 1 == count ? bounds.begin() : end - 1, end};
  }

  [[nodiscard]] long long size_of(const Shape& shape) const {
    return product_of(shape).value(sample_).value_or(0);
  }

  /// What the kernel compares its index with says which bounds the axis has. Empty if it has no
  /// such test.
  [[nodiscard]] Shape guarded_bounds(std::size_t axis) const {
    Shape needed;
    for (const IndexUse::Limit& limit : IndexUse(body_, axis_names[axis]).limits()) {
      if (const Shape threads = threads_for(limit); size_of(threads) > size_of(needed)) {
        needed = threads;
      }
    }
    Shape bounds;
    const std::vector<std::string> names = product_of(needed).names();
    for (const Extent& bound : launch_.bounds) {
      const std::vector<std::string> its = bound.names();
      // In a[n][n] the limit n names both bounds, and means one.
      if (std::ranges::find_first_of(its, names) != its.end() &&
          size_of(bounds) < size_of(needed)) {
        bounds.push_back(bound);
      }
    }
    const bool is_stated = launch_.origin == KernelLaunch::Origin::stated;
    return !is_stated && size_of(bounds) < size_of(needed) ? needed : bounds;
  }

  /// An axis with no test takes a bound that no other axis has.
  void choose_bounds() {
    std::vector<std::string> taken;
    for (std::size_t axis = 0; axis < grid_.axes.size(); ++axis) {
      grid_.axes[axis].bounds = guarded_bounds(axis);
      taken.push_back(shape_text(grid_.axes[axis].bounds));
    }
    for (std::size_t axis = 0; axis < grid_.axes.size(); ++axis) {
      if (!grid_.axes[axis].bounds.empty()) {
        continue;
      }
      grid_.has_guessed_bounds = launch_.origin != KernelLaunch::Origin::stated;
      grid_.axes[axis].bounds = usual_bounds(axis);
      for (std::size_t other = 0; other < grid_.axes.size(); ++other) {
        if (other != axis && !taken[other].empty() &&
            taken[other] == shape_text(usual_bounds(axis))) {
          grid_.axes[axis].bounds = usual_bounds(other);
        }
      }
    }
  }

  /// Empty if the kernel seems to take any block, or if its tiles give the size.
  BlockSize known_block(const SourceTree& tree) {
    const bool has_shared = body_.mentions({0, body_.size()}, "__shared__");
    const bool has_tiles =
        std::ranges::count(grid_.axes, Use::tile_for_each_block, &GridAxis::use) > 0;
    const bool has_rows = std::ranges::count(grid_.axes, Use::block_for_each, &GridAxis::use) > 0;
    if (!has_shared && !has_tiles && !has_rows) {
      return {};
    }
    if (BlockSize launched = launched_block(tree, existing_); !launched.empty()) {
      return launched;
    }
    grid_.has_guessed_block = has_shared || has_tiles;
    if (has_tiles) {
      require_thread_for_each_of_tile();
      return {};
    }
    return has_shared ? block_of_shared_array(body_, grid_.axes.size(), existing_) : BlockSize();
  }

  /// A loop such as `for (j = 0; j < TILE; j += ROWS)` means that a block is smaller than its tile.
  void require_thread_for_each_of_tile() const {
    for (const GridAxis& axis : grid_.axes) {
      const bool has_loop_in_tile =
          matches(existing_.body, fmt::format(R"(<\s*{}\s*;\s*\w+\s*\+=\s*[A-Zk\d])", axis.tile));
      if (!axis.tile.empty() &&
          (has_loop_in_tile || !IndexUse(body_, axis.name).reads("threadIdx"))) {
        throw Error(
            fmt::format("a thread of {} does several elements of a tile, so the size of its "
                        "blocks cannot be told",
                        existing_.function->text),
            "state it, as in: --block 32,8");
      }
    }
  }

  [[nodiscard]] std::string default_threads(std::size_t index) const {
    const GridAxis& axis = grid_.axes[index];
    const IndexUse use(body_, axis.name);
    if (axis.use == Use::tile_for_each_block) {
      return axis.tile;
    }
    if (axis.bounds.empty() || (axis.use == Use::block_for_each && !use.reads("threadIdx"))) {
      return "1";
    }
    if (axis.use == Use::one_block && !use.reads("blockDim")) {
      return product_of(axis.bounds).wide_text();
    }
    return usual_block(grid_.axes.size(), existing_)[index];
  }

  const ExistingKernel& existing_;
  const KernelLaunch& launch_;
  Tokens body_;
  /// The declaration's name for each integer parameter of the kernel.
  std::map<std::string, std::string> declared_names_;
  /// Values for those, by which extents are compared.
  Sizes sample_;
  Grid grid_;
};

std::string describe_axis(const GridAxis& axis) {
  const std::string count = product_of(axis.bounds).text();
  const std::string threads = axis.threads == "1" ? "1 thread" : axis.threads + " threads";
  if (axis.use == Use::one_block) {
    return fmt::format("{} has one block of {}", axis.name, threads);
  }
  if (axis.use == Use::block_for_each) {
    return fmt::format("{} has {} blocks of {}", axis.name, count, threads);
  }
  const bool has_other_tile = !axis.tile.empty() && axis.tile != axis.threads;
  return fmt::format("{} covers {} in {}blocks of {}", axis.name, count,
                     has_other_tile ? fmt::format("tiles of {}, with ", axis.tile) : "", threads);
}

}  // namespace

Grid choose_grid(const SourceTree& tree, const ExistingKernel& existing,
                 const KernelDeclaration& kernel, const KernelLaunch& launch,
                 const std::string& block) {
  if (matches(existing.body, R"(\bextern\s+(\w+\s+)*__shared__)")) {
    throw Error(fmt::format("{} has dynamic shared memory, whose size a declaration cannot give",
                            kernel.name),
                "give its __shared__ array a fixed size, or write this wrapper by hand");
  }
  return GridChooser(existing, kernel, launch).choose(tree, block);
}

std::string describe_grid(const Grid& grid, const KernelLaunch& launch) {
  std::vector<std::string> axes;
  std::string notes;
  for (const GridAxis& axis : grid.axes) {
    axes.push_back(describe_axis(axis));
    if (axis.name != 'x' && !axis.has_stride && axis.use != Use::one_block) {
      notes += fmt::format(
          "The kernel does not step by gridDim.{0}, so the wrapper returns an error past 65,535 "
          "blocks in {0}.\n",
          axis.name);
    }
  }
  if (grid.has_guessed_block) {
    notes +=
        "The size of a block matters to this kernel, and is a guess. To state it, add --block "
        "X,Y\n";
  }
  if (grid.has_guessed_bounds && launch.origin != KernelLaunch::Origin::guessed) {
    notes += "That is a guess: no test of the index was found. To state it, add --over i:m,j:n\n";
  }
  if (launch.origin == KernelLaunch::Origin::guessed) {
    notes +=
        "That is a guess. To state it, give each array its shape, as in float c[m][n], or add "
        "--over i:m,j:n\n";
  }
  return fmt::format("Launch: {}\n{}", fmt::join(axes, "; "), notes);
}

}  // namespace cuweld
