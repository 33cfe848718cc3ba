#pragma once

namespace cuweld::emulator {

/// From now on, a crash in device code on this thread ends the kernel with an error code, as on a
/// GPU. A crash in host code goes on to the handler that the program had.
void catch_faults_on_this_thread();

}  // namespace cuweld::emulator
