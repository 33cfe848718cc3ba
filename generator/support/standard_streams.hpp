#pragma once

#include <cstdio>
#include <string_view>

namespace cuweld {

/// Makes the standard streams safe to use, however the program was started. One that is closed is
/// opened on the null device, since the next file to be opened would otherwise take its number. A
/// reader that has gone, or a file size limit, makes a write fail and does not end the program.
void prepare_standard_streams();

/// Writes UTF-8 so that a terminal shows it rightly, and a file or pipe gets its very bytes. It is
/// no failure if the reader has gone.
bool write_text(std::FILE* stream, std::string_view text);

/// Before this process becomes another program, which expects failed writes to end it. Only POSIX
/// has this.
void restore_write_signals();

}  // namespace cuweld
