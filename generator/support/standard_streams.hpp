#pragma once

namespace cuweld {

/// Makes the standard streams safe to use, however the program was started. One that is closed is
/// opened on the null device, since the next file to be opened would otherwise take its number. A
/// reader that has gone, or a file size limit, makes a write fail and does not end the program.
void prepare_standard_streams();

/// Before this process becomes another program, which expects failed writes to end it.
void restore_write_signals();

}  // namespace cuweld
