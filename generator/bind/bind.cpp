#include "bind/bind.hpp"

#include <fmt/format.h>

#include "bind/clang.hpp"
#include "bind/module_writer.hpp"
#include "emulate/emulate.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"
#include "toolchain/toolkit.hpp"

namespace cuweld {
namespace {

fs::path toolkit_headers() {
  const std::string folder = ask_modules().include_folder;
  return folder.empty() ? emulator_headers() : fs::path(folder);
}

}  // namespace

Binding bind_header(const BindRequest& request) {
  if (!request.module.empty() && !matches(request.module, R"(^[A-Za-z]\w{0,62}\z)")) {
    throw Error(fmt::format("'{}' cannot name a Fortran module", request.module),
                "use up to 63 letters, digits and _, starting with a letter");
  }
  // A bare name may be one of the toolkit's.
  const fs::path header = fs::exists(request.header) || request.header.has_parent_path()
                              ? logical_path(request.header)
                              : toolkit_headers() / request.header;
  if (!fs::is_regular_file(header)) {
    throw Error(fmt::format("there is no header '{}'", request.header.string()),
                "give its path, as in: cuweld bind include/api.h");
  }
  if (!utf16_order(read_file(header)).empty()) {
    throw Error(fmt::format("{} is in UTF-16, which clang and GCC refuse", request.header.string()),
                "save it as UTF-8");
  }
  std::vector<std::string> flags;
  flags.reserve(request.include_folders.size() + request.defines.size());
  for (const std::string& folder : request.include_folders) {
    flags.push_back("-I" + logical_path(folder).string());
  }
  for (const std::string& define : request.defines) {
    flags.push_back("-D" + define);
  }
  std::ranges::copy(compiler_header_flags(), std::back_inserter(flags));
  flags.insert(flags.end(), {"-idirafter", header.parent_path().string(), "-idirafter",
                             header.parent_path().parent_path().string()});

  std::string toolkit_folder;
  std::string error = ParsedHeader(header.string(), flags).first_error();
  if (contains(error, "file not found")) {
    toolkit_folder = toolkit_headers().string();
    flags.insert(flags.end(), {"-isystem", toolkit_folder});
    error = ParsedHeader(header.string(), flags).first_error();
  }
  if (!error.empty()) {
    const char* const how_to_find_header =
        on_windows ? "name the folder of that header with -I; the standard ones come with Visual "
                     "Studio's C++ workload"
                   : "name the folder of that header with -I";
    throw Error(
        fmt::format("{} does not compile as C:\n  {}", request.header.string(), error),
        contains(error, "not found")
            ? how_to_find_header
            : "put any C++ in it under #ifdef __cplusplus, or pass the -D flags that it needs");
  }
  Binding binding = write_module(request.module.empty() ? header.stem().string() : request.module,
                                 header.string(), flags, toolkit_folder);
  if (!request.module.empty() && binding.module != request.module) {
    throw Error(fmt::format("the module cannot be called {}, as something in it has that name",
                            request.module),
                "choose another, such as --module " + binding.module);
  }
  return binding;
}

}  // namespace cuweld
