#pragma once

#include <set>
#include <string>

// A file that tests __CUDA_ARCH__ is compiled twice, and both copies go into one object. Left
// alone they would clash or, for inline functions, silently share one side's code.
namespace cuweld::driver {

struct Sides {
  std::string host;
  std::string device;
};

/// Makes the device's copy private to the file, leaving two ways in: each kernel's description,
/// and the device variables. With `separable`, a global function also hands over to its device
/// copy when device code from another file calls it. `tag` must differ between files.
Sides join_sides(const Sides& compiled, const std::set<std::string>& device_variables,
                 const std::string& tag, bool separable);

/// Makes the file's copies of the standard library's functions private. Where `new` is redirected
/// or accesses are checked, the runtime must not get to share them.
std::string with_private_standard_library(const std::string& compiled, const std::string& tag);

}  // namespace cuweld::driver
