#pragma once

#include <string_view>

// What is known of CUDA's own functions, by their names.
namespace cuweld::driver::loops {

/// Its result depends on its arguments alone, and it changes nothing.
bool is_pure_builtin(std::string_view name);
/// Of those, the ones that take no longer than loading their result would.
bool is_cheap_builtin(std::string_view name);
bool is_math_function(std::string_view name);
bool is_atomic_builtin(std::string_view name);
/// It has no parameter that is a reference.
bool takes_values(std::string_view name);

bool is_shuffle(std::string_view name);
bool is_vote(std::string_view name);

// What these two miss, proof.hpp finds, after the copy has been compiled in vain.

/// It waits, or has an order that loops would change. Every shuffle and vote must be among these,
/// since a copy can have only those that meetings.hpp has understood.
bool suggests_fibers(std::string_view name);
/// Code that mentions this name will read the variable threadIdx.
bool suggests_thread_index(std::string_view name);

}  // namespace cuweld::driver::loops
