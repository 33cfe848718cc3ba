#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cuweld::emulator::checker {

/// A place in the user's code, numbered so that shadow memory can hold it. 0 is unknown.
using PlaceId = std::uint16_t;

/// False for the headers of the emulator, the C and C++ libraries, and CCCL.
bool is_users_file(std::string_view file);

/// The user's code that a call came from, given the called function's frame.
PlaceId place_of_call(const void* frame);
/// The same, by unwinding, for code that may have no frame pointers.
PlaceId place_of_caller();
/// Whether that call is in the text of Thrust, CUB or libcu++ itself.
bool is_made_by_cccl(const void* frame);
/// file:line
const std::string& text_of(PlaceId place);

/// Whether this fault has yet to be reported at this place. Each faulty line is reported once.
bool is_new(const char* fault, const std::string& place);

/// Prints a fault. Unless it is a warning, the program will exit with a failure.
void report(const std::string& title, const std::vector<std::string>& lines,
            bool is_warning = false);

/// Ends the program with a failure, if anything was reported.
void exit_if_faulty();

}  // namespace cuweld::emulator::checker
