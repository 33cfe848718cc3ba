#pragma once

#include <string>
#include <vector>

#include "cuweld/execution.h"

namespace cuweld::emulator {

std::string to_text(uint3 index);
std::string to_text(Site site);
std::string to_text(const void* address);
/// Ascending numbers, with runs joined: "0-15, 32".
std::string to_text(const std::vector<unsigned>& numbers);

/// "kernel NAME, block (x,y,z), thread (x,y,z)", for the device thread that calls it.
std::string this_thread_text();
/// The same, without the thread.
std::string this_block_text();

/// Writes "cuweld: TEXT" to standard error.
void say(const std::string& text);

/// For what no error code can express. Exits with 1.
[[noreturn]] void stop_program(const std::string& cause, const std::string& fix);

}  // namespace cuweld::emulator
