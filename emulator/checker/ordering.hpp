#pragma once

#include <cstdint>

#include "checker/regions.hpp"

// The order of accesses within one launch, as barriers of every kind, __syncwarp and fences
// establish it.
namespace cuweld::emulator::checker {

/// The running thread, as the author of an access; and its block's time.
Access this_thread_access();
std::uint32_t block_time();

/// Whether an earlier access is sure to come before what the running thread or copy does now.
bool happened_before(const Access& earlier, std::uint32_t time);

void order_begins();
/// The whole block has passed a barrier, or these lanes a __syncwarp.
void order_block();
void order_lanes(unsigned warp, unsigned group);

void fence();
/// After a fence, an atomic write publishes what came before, to whoever then reads that word.
void atomic_access(const char* address, bool is_write);
/// Whether any thread of the running block has.
bool has_read_atomically();
void forget_releases();

}  // namespace cuweld::emulator::checker
