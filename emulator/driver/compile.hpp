#pragma once

#include "driver/host_tools.hpp"

namespace cuweld::driver {

enum class Language { none, c, cxx, cuda };

/// `none` for what goes straight to the linker.
Language language_of(const std::string& input, const Options& options);

/// Makes `output` from one source: an object, or what -E and -M print if `output` is empty.
void compile(const std::string& source, const std::string& output, const Options& options,
             const HostTools& tools);

}  // namespace cuweld::driver
