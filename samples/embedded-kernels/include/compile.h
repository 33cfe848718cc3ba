#pragma once

// Compiles the embedded source for one exponent and one architecture, such as 90. Returns machine
// code that the caller frees. On failure it says why, and exits.
void* compile_power(int exponent, int architecture);
