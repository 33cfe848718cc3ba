#include "emulate/real_toolkit.hpp"

#include <algorithm>

#include "support/files.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool has_real_headers(const fs::path& folder) { return is_there(folder / "crt/host_config.h"); }

/// The emulator's file that takes the place of a library named by its path, if it has one.
std::string library_in_place_of(const std::string& argument, const fs::path& root) {
  const std::string name = fs::path(argument).filename().string();
  const std::size_t version = name.find(".so.");
  const fs::path ours =
      root / "lib" / (version == std::string::npos ? name : name.substr(0, version + 3));
  return name.starts_with("libcu") && !argument.starts_with('-') && is_there(ours) ? ours.string()
                                                                                   : argument;
}

}  // namespace

std::vector<std::string> redirect_to_emulator(const std::vector<std::string>& arguments,
                                              const fs::path& root) {
  std::vector<std::string> result;
  bool links_cuda = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const std::string_view flag = argument.starts_with("-I") ? "-I" : "-isystem";
    const bool is_apart = argument == flag && i + 1 < arguments.size();
    if (argument.starts_with(flag)) {
      const std::string folder = is_apart ? arguments[i + 1] : argument.substr(flag.size());
      if (has_real_headers(folder)) {
        result.insert(result.end(), {"-idirafter", folder});
        i += is_apart ? 1 : 0;
        continue;
      }
    }
    links_cuda = links_cuda || argument.starts_with("-lcu") ||
                 (argument == "-l" && i + 1 < arguments.size());
    result.push_back(i > 0 && arguments[i - 1] == "-o" ? argument
                                                       : library_in_place_of(argument, root));
  }
  if (links_cuda) {
    result.insert(result.begin(), "-L" + (root / "lib").string());
  }
  return result;
}

bool is_real_toolkit_header(const fs::path& header) {
  // Distributions put the toolkit's headers among the system's, so the name counts too.
  const auto is_nvidias = [](const std::string& name) {
    const std::initializer_list<std::string_view> prefixes = {
        "cuda",     "cublas", "cufft", "curand", "cusolver",
        "cusparse", "npp",    "nvrtc", "nvjpeg", "sm_"};
    return is_listed(name, "cccl crt cub thrust cooperative_groups mma.h") ||
           std::any_of(prefixes.begin(), prefixes.end(),
                       [&](std::string_view prefix) { return name.starts_with(prefix); });
  };
  for (fs::path part = header; part.has_relative_path(); part = part.parent_path()) {
    if (is_nvidias(part.filename().string()) && has_real_headers(part.parent_path())) {
      return true;
    }
  }
  return false;
}

}  // namespace cuweld
