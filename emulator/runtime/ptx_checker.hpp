#pragma once

#include <span>

#include "runtime/checker.hpp"

// What the runtime and the checker tell each other for the sake of PTX. See runtime/checker.hpp.
namespace cuweld::emulator::checker {

/// The guarded shared variable that holds an address, or ends at it. Empty if there is none.
std::span<const char> shared_variable_at(const char* address);

// Numbered and split barriers, each known by an address
void thread_arrives(unsigned thread, const void* barrier);
void phase_completes(const void* barrier);
void thread_passes(unsigned thread, const void* barrier);

// The running thread's asynchronous copies
void async_copy_begins(const char* to, std::size_t bytes);
void async_copies_committed();
void async_groups_end(std::size_t groups_left);
void all_async_copies_end();

}  // namespace cuweld::emulator::checker
