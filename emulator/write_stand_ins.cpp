// Run by the build: writes the emulator's stand-ins for the CUDA libraries that it does not have.

#include <fmt/format.h>

#include "cuda/libraries.hpp"
#include "cuda/not_emulated.hpp"
#include "support/files.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

void write(const fs::path& file, std::string_view text) {
  fs::create_directories(file.parent_path());
  write_file(file, text);
}

/// Such a header stops the build, and also keeps a real toolkit's from being found.
void refuse_header(const fs::path& toolkit, std::string_view title, std::string_view header) {
  write(toolkit / "include" / header,
        fmt::format("#error \"{}: {}\"\n", not_emulated(header, title), way_round_emulator));
}

/// Many builds link a library and call nothing in it. A call is an undefined reference that names
/// the function.
void write_empty_library(const fs::path& toolkit, const Library& library) {
  const fs::path stem = toolkit / "lib" / fmt::format("lib{}", library.link_name);
  if (library.form == Library::Form::archive) {
    write(stem.string() + ".a", "!<arch>\n");
    write(stem.string() + "_static.a", "!<arch>\n");
  } else {
    write(stem.string() + ".so", fmt::format("/* {} is not emulated. */\n", library.link_name));
  }
}

/// Programs get their own copy under either name, as they do of the runtime.
void write_emulated_library(const fs::path& toolkit, const Library& library) {
  for (const std::string_view ending : {".so", "_static.a"}) {
    write(toolkit / "lib" / fmt::format("lib{}{}", library.link_name, ending),
          fmt::format("INPUT(libcuweld_{}.a libcudart_static.a)\n", library.link_name));
  }
}

void write_stand_ins(const fs::path& toolkit) {
  for (const MissingFeature& feature : missing_features()) {
    for (const std::string_view header : feature.headers) {
      refuse_header(toolkit, feature.title, header);
    }
  }
  for (const Library& library : cuda_libraries()) {
    for (const std::string_view header : library.refused_headers()) {
      refuse_header(toolkit, library.title, header);
    }
    // A build that looks for a separate library should learn that there is none.
    const bool comes_with_cuda = library.source != Library::Source::separate;
    if (library.emulation == Library::Emulation::functions) {
      write_emulated_library(toolkit, library);
    } else if (comes_with_cuda && !library.link_name.empty() && &library != &runtime_library()) {
      write_empty_library(toolkit, library);
    }
  }
}

}  // namespace
}  // namespace cuweld

int main(int argc, char** argv) {
  return cuweld::reporting_errors("write_stand_ins", 1, [&] {
    if (argc != 2) {
      throw cuweld::Error("there is no folder to write in", "name the toolkit's folder");
    }
    cuweld::write_stand_ins(argv[1]);
    return 0;
  });
}
