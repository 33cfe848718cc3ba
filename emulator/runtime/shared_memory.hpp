#pragma once

namespace cuweld::emulator {

/// Whether a pointer points into the shared memory of the block that runs on this thread.
bool is_shared_memory(const void* pointer);

}  // namespace cuweld::emulator
