#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "kernel/fortran_modules.hpp"
#include "kernel/new_kernel.hpp"

// The program that tests a kernel, in a project that has a place for tests.
namespace cuweld {

/// The path of its source.
std::string test_source(const NewKernel& kernel);

/// What the templates know as `test`: how it gets the kernel. `fortran` may be null.
nlohmann::json describe_test_target(const NewKernel& kernel, const FortranModules* fortran);

}  // namespace cuweld
