#pragma once

#include <string>
#include <vector>

#include "kernel/new_kernel.hpp"
#include "scaffold/plan.hpp"

namespace cuweld {

struct AddedKernel {
  Plan plan;
  /// The .cu file with the kernel.
  std::string source = {};
  /// The launch that was chosen and the way to call it, as whole lines.
  std::string summary = {};
  /// What else the user should know, each as a sentence without its full stop.
  std::vector<std::string> notes = {};
  /// Lines that the user must add, where the place for them was not found.
  std::vector<std::string> by_hand = {};
  /// False if the kernel needs a part of the toolkit that the emulator lacks.
  bool is_emulated = true;
  bool is_in_python = false;
  /// The program that got the kernel, if the project has no test that would run it.
  std::string untested_program = {};
  /// Only its backward kernel is new.
  bool was_there = false;
};

AddedKernel plan_kernel(const fs::path& folder, KernelRequest request);

}  // namespace cuweld
