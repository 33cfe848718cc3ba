#pragma once

#include "checker/report.hpp"

namespace cuweld::emulator::checker {

/// The running thread has reached this place.
void note_visit(PlaceId place);

}  // namespace cuweld::emulator::checker
