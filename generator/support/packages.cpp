#include "support/packages.hpp"

#include <map>

#include "support/platform.hpp"

namespace cuweld {
namespace {

struct Sources {
  std::string debian_packages;
  std::string on_windows;
};

const Sources& sources_of(Package package) {
  const char* const visual_studio =
      "install Visual Studio or its Build Tools, with the workload 'Desktop development with C++'";
  static const std::map<Package, Sources> table = {
      {Package::build_tools, {"cmake g++ ninja-build", visual_studio}},
      {Package::c_compiler, {"gcc", visual_studio}},
      {Package::cmake, {"cmake ninja-build", "winget install Kitware.CMake"}},
      {Package::cxx_compiler, {"g++", visual_studio}},
      {Package::fortran_compiler,
       {"gfortran", "install Intel's Fortran compiler, ifx, with its Visual Studio integration"}},
      {Package::git, {"git", "winget install Git.Git"}},
      {Package::jinja, {"python3-jinja2", "py -m pip install jinja2"}},
      {Package::libclang, {"libclang1", "winget install LLVM.LLVM"}},
      {Package::make, {"make", "run cuweld in WSL"}},
      {Package::ninja, {"ninja-build", "winget install Ninja-build.Ninja"}},
  };
  return table.at(package);
}

}  // namespace

std::string how_to_install(Package package) {
  const Sources& sources = sources_of(package);
  return on_windows ? sources.on_windows : "sudo apt install " + sources.debian_packages;
}

std::string how_to_repair(Package package) {
  const Sources& sources = sources_of(package);
  return on_windows ? "remove it, and then: " + sources.on_windows
                    : "sudo apt install --reinstall " + sources.debian_packages;
}

}  // namespace cuweld
