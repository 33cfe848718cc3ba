// What the copy of a kernel that runs in loops is made of. driver/loops/ writes such copies.
#pragma once

#include <type_traits>

#include "kernel.h"
#include "math.h"
#include "warp.h"

#if defined(__x86_64__)
struct cuweld_targets_x86_64;
#endif

#define CUWELD_TINY __attribute__((always_inline, artificial)) inline

namespace cuweld {
namespace emulator {

// The threads of one row of a block whose threadIdx.x is from `first` up to, and without, `end`.
struct Run {
  unsigned short first, end, y, z;
  // Of the row's thread 0.
  unsigned short rank;
};

class Threads;

// A 0 or a 1 for each thread, by its rank. The C library can search this type quickly.
struct Flags {
  alignas(64) wchar_t of[most_threads_in_block];
  void clear(const Threads& all);
};

// Some of a block's threads, in the order of their ranks.
class Threads {
 public:
  Threads() = default;
  // `other` must not change while this one lives.
  CUWELD_TINY Threads(const Threads& other)
      : first_(other.first_), end_(other.end_), count_(other.count_) {}
  Threads& operator=(const Threads&) = delete;

  // Makes them these rows of the block, each `width` threads long. Rows count through y, then z.
  void fill(unsigned first_row, unsigned rows, unsigned width) noexcept;
  // Keeps those whose flag is as wanted. False if none is left.
  bool keep(const Flags& flags, bool wanted) noexcept;

  CUWELD_TINY const Run* begin() const { return first_; }
  CUWELD_TINY const Run* end() const { return end_; }
  CUWELD_TINY unsigned count() const { return count_; }

 private:
  const Run* first_ = nullptr;
  const Run* end_ = nullptr;
  unsigned count_ = 0;
  // The new runs are written in one half while the old are read from the other.
  Run own_[2][most_threads_in_block];
};

inline void Flags::clear(const Threads& all) { __builtin_memset(of, 0, all.count() * sizeof *of); }

// The driver sends a kernel whose copy calls this to the fibers, so it is never really called.
void unproven() noexcept;

template <bool holds>
CUWELD_TINY void require() {
  if (!holds) unproven();
}

// What the driver assumes of types. See driver/loops/conditions.hpp.

template <typename T>
struct IsVolatile : std::is_volatile<typename std::remove_reference<T>::type> {};
template <typename T>
struct IsScalar
    : std::integral_constant<bool, std::is_scalar<Declared<T>>::value && !IsVolatile<T>::value> {};
template <typename T>
struct IsOperand
    : std::is_scalar<
          Declared<typename std::decay<Declared<typename std::remove_reference<T>::type>>::type>> {
};
template <typename T>
struct IsWhole : std::integral_constant<bool, std::is_integral<T>::value && IsScalar<T>::value &&
                                                  sizeof(T) <= sizeof(long long) &&
                                                  !std::is_same<const T, const bool>::value> {};
// These are decltype(name) and decltype((name)).
template <typename T, typename AsOperand>
struct IsConstant
    : std::integral_constant<bool, !IsVolatile<T>::value &&
                                       (std::is_const<T>::value || std::is_function<T>::value ||
                                        !std::is_reference<AsOperand>::value)> {};
template <typename T>
struct NeedsNoDestructor : std::is_trivially_destructible<T> {};
template <typename T>
struct IsTrivial : std::is_trivial<typename std::remove_reference<T>::type> {};
template <typename T>
struct HoldsNoAddress
    : std::integral_constant<bool, NeedsNoDestructor<T>::value &&
                                       (std::is_scalar<T>::value || alignof(T) < alignof(void*))> {
};
#define CUWELD_HOLDS_NUMBERS(name, ...)               \
  template <>                                         \
  struct HoldsNoAddress<name##2> : std::true_type {}; \
  template <>                                         \
  struct HoldsNoAddress<name##4> : std::true_type {};
CUWELD_VECTOR_TYPES(CUWELD_HOLDS_NUMBERS)
#undef CUWELD_HOLDS_NUMBERS
template <typename T>
struct HoldsNoAddress<const T> : HoldsNoAddress<T> {};

// The type of a variable that is declared `auto`, `const auto` or `const auto*` with such a value.
template <typename Value, bool points_to_const, bool is_const>
struct Deduced {
  using Unqualified = typename std::conditional<
      points_to_const,
      typename std::add_pointer<const typename std::remove_pointer<Value>::type>::type,
      Value>::type;
  using Type = typename std::conditional<is_const, const Unqualified, Unqualified>::type;
};

template <typename T>
using Same = T;

template <typename T>
CUWELD_TINY constexpr const T& read(const T& variable) {
  return variable;
}

// Whole numbers wrap, so adding the sum of all the shifts is the same as adding each in turn.
template <typename T>
CUWELD_TINY T shifted(T start, long long shift) {
  return static_cast<T>(static_cast<Word>(start) + static_cast<Word>(shift));
}

// An index of 32 bits may wrap, so the compiler cannot tell that neighbouring threads use
// neighbouring elements. This takes `slope * x` out of the index, and adds it again in 64 bits.
// That is exact for any index into less than 2 GiB, and the runtime uses no copy once there is
// more.
template <typename Base, int slope>
struct QuickIndex {
  using Plain = Declared<typename std::remove_reference<Base>::type>;
  template <typename Index>
  using Applies =
      std::integral_constant<bool, (std::is_pointer<Plain>::value || std::is_array<Plain>::value) &&
                                       (std::is_same<Index, int>::value ||
                                        std::is_same<Index, unsigned>::value)>;

  template <typename Index>
  CUWELD_TINY static typename std::enable_if<Applies<Index>::value, long>::type of(Index index,
                                                                                   int x) {
    constexpr Index margin = std::is_signed<Index>::value ? 0 : 1 << 17;
    const Index of_row = static_cast<Index>(unsigned(index) - unsigned(slope * x) + margin);
    return long(of_row) - long(margin) + long(slope) * x;
  }
  template <typename Index>
  CUWELD_TINY static typename std::enable_if<!Applies<Index>::value, Index>::type of(Index index,
                                                                                     int) {
    return index;
  }
};

// These give just what their namesakes do. A call would stop a loop from being vectorised.
CUWELD_TINY float inline_fminf(float a, float b) { return (::min)(a, b); }
CUWELD_TINY float inline_fmaxf(float a, float b) { return (::max)(a, b); }
CUWELD_TINY float inline_rsqrtf(float x) { return float(1 / __builtin_sqrt(x)); }

// The copy has a stack of its own, of which all its slots together may take this much.
constexpr size_t most_bytes_in_slots = size_t{24} << 20;

// A variable for each thread. The kernel has `arrays` of these.
template <typename T, size_t arrays>
class Slots {
 public:
  using Plain = typename std::remove_const<T>::type;

  CUWELD_TINY Slots() { require<fits>(); }
  CUWELD_TINY ~Slots() {}
  CUWELD_TINY Plain& operator[](long rank) { return slots_[rank].value; }
  CUWELD_TINY void* place(long rank) { return (void*)(slots_ + rank); }

 private:
  // Code counts on a local array being as aligned as the vector that it is read as.
  static constexpr size_t for_vectors = sizeof(T) >= 32 ? 32 : sizeof(T) >= 16 ? 16 : 8;
  struct Slot {
    alignas(T) alignas(std::is_array<T>::value ? for_vectors : alignof(T)) Plain value;
  };
  // The spare ones keep the arrays from competing for the same lines of the cache.
  static constexpr size_t count = most_threads_in_block + 16;
  static constexpr bool fits = sizeof(Slot) * count * arrays <= most_bytes_in_slots;

  union {
    alignas(64) alignas(Slot) Slot slots_[fits ? count : 1];
  };
};

// What each thread brings to one shuffle. A lane that is not there has brought 0.
template <typename Brought, size_t arrays>
class Shuffled {
 public:
  using T = typename Widened<Brought>::type;

  CUWELD_TINY explicit Shuffled(const Threads& threads) {
    const unsigned all = (blockDim.x * blockDim.y * blockDim.z + 31) / 32 * 32;
    require<std::is_trivially_copyable<T>::value>();
    if (threads.count() != all) __builtin_memset(values_.place(0), 0, all * sizeof(T));
  }
  CUWELD_TINY void give(long rank, T value) { values_[rank] = value; }

#define CUWELD_TAKE(name, Operand, source)                                        \
  CUWELD_TINY T name(long rank, unsigned mask, Operand operand, int width = 32) { \
    const unsigned self = unsigned(rank) % 32, size = width, step = operand & 31; \
    const unsigned first = self & ~(size - 1);                                    \
    return take(int(rank) - int(self), (source) % 32, mask | 1u << self);         \
  }
  CUWELD_SHUFFLES(CUWELD_TAKE)
#undef CUWELD_TAKE

 private:
  CUWELD_TINY T take(int first_rank, unsigned lane, unsigned mask) {
    const T value = values_[first_rank + int(lane)];
    return mask == ~0u || (mask >> lane & 1) != 0 ? value : T();
  }

  Slots<T, arrays> values_;
};

// What each thread brings to one vote.
class Votes {
 public:
  CUWELD_TINY void give(long rank, int predicate) { given_.of[rank] = predicate != 0; }
  void count(const Threads& threads) noexcept;

  CUWELD_TINY unsigned __ballot_sync(long rank, unsigned mask) const {
    return among(for_, rank, mask);
  }
  CUWELD_TINY int __any_sync(long rank, unsigned mask) const {
    return among(for_, rank, mask) != 0;
  }
  CUWELD_TINY int __all_sync(long rank, unsigned mask) const {
    return among(against_, rank, mask) == 0;
  }

 private:
  CUWELD_TINY static unsigned among(const unsigned* warps, long rank, unsigned mask) {
    return warps[rank / 32] & (mask | 1u << rank % 32);
  }

  Flags given_;
  unsigned for_[most_threads_in_block / 32];
  unsigned against_[most_threads_in_block / 32];
};

// What a copy runs at a time. It is one block or, where blocks are joined, some rows of several
// that lie side by side. Then `block` is the first of them, and threadIdx.x runs on through the
// others.
struct Part {
  Threads threads;
  uint3 block;
};

// False when this thread of the host has no more to run.
bool begin_next_part(Part& part) noexcept;

struct Loops {
  void (*run_blocks)(Part& part, void** arguments);
  bool suits_processor;
  bool joins_blocks;
  bool has_meetings;
  bool needs_whole_warps;
};

// Runs the grid with the copy, or on fibers if the launch does not suit it.
void run_with_loops(Grid& grid, const Loops& loops);

template <typename Copy, typename... T>
struct CallOf {
  template <size_t... index>
  static void call(Part& part, void** arguments, Indices<index...>) {
    (void)arguments;
    Copy::cuweld_body()(part, Passing<T>::get(Passing<T>::hold(arguments[index]))...);
  }
  static void run_blocks(Part& part, void** arguments) {
    call(part, arguments, CountUp<sizeof...(T)>());
  }
};

// driver/loops/proof.cpp knows this name, and reads the first two arguments from it.
template <bool tells_index, bool joins_blocks, bool has_meetings, bool needs_whole_warps,
          typename Copy, typename... T>
__attribute__((visibility("hidden"))) void run_in_loops(Grid& grid) {
  run_with_loops(grid, {&CallOf<Copy, T...>::run_blocks, Copy::cuweld_suits_processor(),
                        joins_blocks, has_meetings, needs_whole_warps});
}

}  // namespace emulator
}  // namespace cuweld
#undef CUWELD_TINY
