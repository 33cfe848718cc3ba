// What stops a build on the emulator, and would not with NVIDIA's toolkit.

#include "cuda/libraries.hpp"
#include "cuda/not_emulated.hpp"
#include "diagnose/catalogue.hpp"
#include "emulate/cccl.hpp"
#include "emulate/emulate.hpp"
#include "support/files.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

/// Whether linking more libraries cannot help, as the emulator's has no such function.
bool lacks_function(const Library& library, const std::string& name) {
  if (library.emulation != Library::Emulation::functions) {
    return &library != &runtime_library();
  }
  const fs::path archive =
      emulator_root() / "lib" / fmt::format("libcuweld_{}.a", library.link_name);
  return !contains(read_file(archive), '\0' + name + '\0');
}

// Fortran, and C with no declaration, get as far as the link.
std::optional<Finding> explain_missing_function(const Evidence& e) {
  const std::string& name = e.message.symbol;
  const Library* const library = library_with_function(name);
  const bool is_projects_own = std::ranges::any_of(
      e.project.functions(name), [](const Definition& one) { return one.function->has_body; });
  if (on_windows || is_projects_own || contains(name, "(") || library == nullptr ||
      !e.log.is_from_emulator || !lacks_function(*library, name)) {
    return std::nullopt;
  }
  return about(name, e.place());
}

}  // namespace

std::vector<Cause> emulator_causes() {
  return {
      {.id = "not-emulated",
       .summary = "the emulator does not have {0}",
       .why = "It stops the build by name at what it lacks, so that it never gives a wrong result. "
              "docs/emulator.md lists what it has.",
       .fix = way_round_emulator,
       .signs =
           {
               {R"(((?:the )?PTX \w+ \S+) is not emulated)",
                "error: the PTX instruction tex.1d.v4.f32.s32 is not emulated"},
               {R"(([\w./-]+) is not emulated)",
                "nvcc: error: a.cu:2: cuInit is not emulated (the driver API)"},
               {R"((\S+) asks for GPU code, which the emulator)",
                "nvcc: error: -ptx asks for GPU code, which the emulator does not make"},
           },
       .example = "cuInit"},
      {.id = "not-emulated-function",
       .summary = "the emulator's library does not have {0}",
       .why =
           "The emulator has cuBLAS, cuFFT, cuRAND and part of cuSPARSE. The other libraries are "
           "empty, so that a build may link them if it calls nothing there.",
       .fix = "leave that call out of emulated builds, or build with NVIDIA's toolkit",
       .signs = {any_message},
       .kind = Message::Kind::undefined_symbol,
       .explain = explain_missing_function,
       .example = "cusolverDnCreate"},
      {.id = "cccl-not-installed",
       .summary = "the emulator has found no CCCL, which has {0}",
       .why = "The emulator runs NVIDIA's own Thrust, CUB and libcu++, and comes with no copy of "
              "them.",
       .fix = how_to_get_cccl,
       .signs = {{R"((\S+) is part of CCCL, which the emulator needs)",
                  "nvcc: error: thrust/sort.h is part of CCCL, which the emulator needs and has "
                  "not found"}},
       .example = "thrust/sort.h"},
  };
}

}  // namespace cuweld
