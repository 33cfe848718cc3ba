#include "kernel/test_sizes.hpp"

#include <algorithm>
#include <random>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr long long most_elements = 1 << 24;

std::vector<long long> primes_from(long long first, std::size_t count) {
  std::vector<long long> primes;
  for (long long number = first; primes.size() < count; ++number) {
    bool is_prime = true;
    for (long long divisor = 2; divisor * divisor <= number; ++divisor) {
      is_prime = is_prime && number % divisor != 0;
    }
    if (is_prime) {
      primes.push_back(number);
    }
  }
  return primes;
}

class SizeChooser {
 public:
  SizeChooser(const KernelDeclaration& kernel, const KernelLaunch& launch, TypeFinder& types)
      : shapes_{launch.bounds} {
    std::vector<std::string> in_shapes;
    for (const KernelParameter& parameter : kernel.parameters) {
      shapes_.push_back(parameter.shape);
      std::ranges::copy(product_of(parameter.shape).names(), std::back_inserter(in_shapes));
      // An array of no stated shape gets a fixed size, which large extents could outgrow.
      needs_small_values_ =
          needs_small_values_ || (parameter.is_array() && parameter.shape.empty());
    }
    for (const std::string& name : launch.extents) {
      needs_small_values_ =
          needs_small_values_ || types.find(kernel.find(name)->parts().base).bytes == 1;
      // A margin, or a bound of --over alone, must fit in the arrays, and a leading dimension must
      // hold its rows.
      const bool is_margin = matches(name, "(?i)^(r|ng)$|radius|halo|ghost|pad");
      if (is_margin || (!has_item(in_shapes, name) && !in_shapes.empty())) {
        smallest_.push_back(name);
      } else if (matches(name, "(?i)^ld.?$|pitch|stride")) {
        largest_.push_back(name);
      } else {
        free_.push_back(name);
      }
    }
  }

  std::vector<Sizes> choose() { return choose_from(usual_first_value()); }

  std::vector<Sizes> choose_from(long long least) {
    const std::size_t count = smallest_.size() + free_.size() + largest_.size();
    for (const long long first : {least, 11LL, 2LL}) {
      try_in_both_orders(primes_from(first, count));
    }
    // Arithmetic such as n - 2 * radius may need values that lie far apart.
    std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): every run must agree.
    std::vector<long long> pool = primes_from(2, count + 24);
    for (int attempt = 0; attempt < 200 && runs_.empty(); ++attempt) {
      for (std::size_t at = 0; at < count; ++at) {
        std::swap(pool[at], pool[at + random() % (pool.size() - at)]);
      }
      try_in_both_orders({pool.begin(), pool.begin() + static_cast<std::ptrdiff_t>(count)});
    }
    try_in_both_orders(std::vector<long long>(count, 2));
    return runs_;
  }

 private:
  /// Large enough for a launch to have a whole block and a part of one.
  [[nodiscard]] long long usual_first_value() const {
    std::size_t rank = 0;
    for (const Shape& shape : shapes_) {
      rank = std::max(rank, product_of(shape).names().size());
    }
    if (rank <= 1 && !needs_small_values_) {
      return 2053;
    }
    if (rank <= 2) {
      return needs_small_values_ ? 23 : 47;
    }
    return rank == 3 ? 11 : 3;
  }

  [[nodiscard]] bool fits(const Sizes& sizes) const {
    return std::ranges::all_of(shapes_, [&](const Shape& shape) {
      const auto is_positive = [&](const Extent& one) { return one.value(sizes).value_or(0) > 0; };
      const auto is_plain = [&](const Extent::Division& division) {
        return division.dividend.value(sizes).value_or(-1) >= 0 && is_positive(division.divisor);
      };
      return std::ranges::all_of(shape, is_positive) &&
             std::ranges::all_of(product_of(shape).divisions(), is_plain) &&
             product_of(shape).value(sizes).value_or(most_elements) < most_elements;
    });
  }

  void try_in_both_orders(const std::vector<long long>& values) {
    if (!runs_.empty()) {
      return;
    }
    for (int order = 0; order < 2; ++order) {
      Sizes sizes;
      for (const std::vector<std::string>* const names : {&smallest_, &free_, &largest_}) {
        for (const std::string& name : *names) {
          sizes.emplace(name, values[sizes.size()]);
        }
      }
      if (fits(sizes)) {
        add_once(runs_, sizes);
      }
      for (std::vector<std::string>* const names : {&smallest_, &free_, &largest_}) {
        std::ranges::reverse(*names);
      }
    }
  }

  std::vector<Shape> shapes_;
  bool needs_small_values_ = false;
  std::vector<std::string> smallest_;
  std::vector<std::string> free_;
  std::vector<std::string> largest_;
  std::vector<Sizes> runs_;
};

}  // namespace

std::vector<Sizes> choose_test_sizes(const KernelDeclaration& kernel, const KernelLaunch& launch,
                                     TypeFinder& types) {
  return SizeChooser(kernel, launch, types).choose();
}

std::vector<Sizes> choose_small_test_sizes(const KernelDeclaration& kernel,
                                           const KernelLaunch& launch, TypeFinder& types) {
  return SizeChooser(kernel, launch, types).choose_from(launch.extents.size() > 2 ? 2 : 5);
}

}  // namespace cuweld
