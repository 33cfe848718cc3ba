#pragma once

#include <set>

#include "driver/loops/syntax.hpp"
#include "driver/loops/type_names.hpp"
#include "driver/preprocessed.hpp"
#include "source/declarations.hpp"

namespace cuweld::driver::loops {

/// The user's own device functions and variables, by name. Overloads count as one.
class Callees {
 public:
  Callees(const Preprocessed& file, const TypeNames& types);

  /// Whether the name is a variable in the device's memory, and so no constant.
  [[nodiscard]] bool is_in_memory(std::string_view name) const { return variables_.contains(name); }
  /// The name that is called, unless the user has a function of that name. Otherwise it is empty.
  [[nodiscard]] std::string_view builtin_called(const Expression& call) const;
  [[nodiscard]] bool takes_value(const Expression& call, std::size_t position) const;
  /// Whether evaluating it may do more than give a value.
  [[nodiscard]] bool has_effects(const Expression& expression) const;

  /// Guesses about a function and all that it calls.
  struct Reach {
    /// A token at which a thread may wait. An atomic counts, since it may be part of a lock.
    std::optional<Index> wait;
    bool reads_thread_index = false;
    bool reads_block_index = false;
    /// With each call inlined.
    Index tokens = 0;
  };
  /// Of the functions that the code calls.
  [[nodiscard]] Reach reach_of(const Tokens& tokens, Span code) const;
  /// Empty for a name that is none of the user's functions.
  [[nodiscard]] Reach reach_of(std::string_view name) const;

  /// The only function of the name, if its names would mean the same within the kernel.
  [[nodiscard]] const Declaration* movable_into(const Declaration& kernel,
                                                std::string_view name) const;

 private:
  [[nodiscard]] bool is_formula(std::string_view name) const;
  [[nodiscard]] bool is_formula(const Declaration& function) const;
  [[nodiscard]] bool is_in_device_code(Index at) const;

  const Tokens& tokens_;
  const TypeNames& types_;
  std::map<std::string_view, std::vector<Declaration>> functions_;
  /// Where each function or kernel ends, by where its parameters begin.
  std::map<Index, Index> ends_of_functions_;
  std::set<std::string_view> variables_;
  mutable std::map<std::string_view, Reach> reaches_;
};

}  // namespace cuweld::driver::loops
