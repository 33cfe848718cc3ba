#pragma once

#include <string>
#include <vector>

// The source cannot show all that a kernel calls: there are constructors, operators, templates and
// pointers. The assembly does. So each copy's calls are followed there, and the copy is used only
// if none can wait for another thread, or read an index that the copy does not keep right.
namespace cuweld::driver::loops {

/// Goes at the end of a file that has copies.
std::string text_for_proof();

struct Proof {
  /// With each launch of a copy that failed sent to the fibers.
  std::string assembly;
  /// For each instance of a kernel that has a copy, a sentence that says how it runs.
  std::vector<std::string> verdicts;
};

Proof prove_copies(const std::string& assembly);

}  // namespace cuweld::driver::loops
