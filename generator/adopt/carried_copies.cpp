#include "adopt/carried_copies.hpp"

#include <fmt/format.h>

#include <array>

#include "adopt/cmake_text.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct KindOfCopy {
  std::string_view description;
  /// A pattern for the names by which its headers are included.
  std::string_view names;
  /// The file that tells the copy's kind, in the first folder of such a name. If this is empty, the
  /// header tells it.
  std::string_view telling_file;
  /// A pattern for that file's text.
  std::string_view sign;
  /// The start of its compiled libraries' names. A tree that has or builds them keeps its headers.
  std::string_view library = {};
  bool suits_host_code = false;
  /// Where the installed headers are, if the compiler does not look there by itself.
  std::string_view installed_folder = {};
};

constexpr std::array kinds_of_copy = std::to_array<KindOfCopy>({
    {"an old Thrust", "^thrust/", "version.h", R"(define\s+THRUST_VERSION\s+10\d{4}\b)"},
    // Texture references went in CUDA 12.
    {"an old CUB", "^cub/", "cub.cuh", R"(tex_ref_input_iterator)"},
    {"an Eigen that nvcc cannot compile", "^Eigen/", "Core",
     R"(include\s*<(math_functions\.hpp|host_defines\.h)>)", "", true},
    {"headers of an old toolkit",
     R"((?x) ^ ( cuda | cuda_runtime(_api)? | cuda_gl_interop | builtin_types | host_(defines|config)
               | (vector|device|driver|texture|surface)_(types|functions) | device_launch_parameters
               | cublas(_v2|_api)? | cufft | curand(_kernel)? | cuComplex ) \.h $)",
     "", "NVIDIA Corporation"},
    {"Windows's SDL", R"(^(SDL2/)?SDL\w*\.h$)", "SDL_config.h",
     R"(define\s+_?SDL_config_windows_h)", "SDL2", false, "/usr/include/SDL2"},
    {"headers of an SFML that it does not build", "^SFML/", "Config.hpp",
     R"(define\s+SFML_VERSION_MAJOR\s+2)", "sfml"},
    {"headers of an old OpenCV", "^opencv2/", "core/version.hpp",
     R"(define\s+CV_(VERSION_EPOCH|MAJOR_VERSION|VERSION_MAJOR)\s+[23])", "opencv"},
    {"the header of an iconv that it does not build", R"(^iconv\.h$)", "",
     R"(define\s+_LIBICONV_VERSION)", "iconv"},
    {"Windows's GLUT", R"(^GL/glut\.h$)", "", R"((?m)^extern void exit\(int\);)", "glut"},
    {"Windows's stand-ins for POSIX", R"(^(pthread|sched|semaphore)\.h$)", "pthread.h",
     R"(\b_*PTW32_VERSION\b)"},
    {"Windows's stand-ins for POSIX", R"(^(dirent|unistd|getopt|stdint|inttypes|sys/time)\.h$)", "",
     R"((?i)#\s*include\s*<(windows|io|winsock2?|tchar|crtdefs)\.h>|only with Microsoft Visual)"},
});

}  // namespace

bool CarriedCopies::gives_way(const std::string& header, const std::string& name, Language language,
                              UnusableCopies& copies) {
  const auto* const kind = std::ranges::find_if(
      kinds_of_copy, [&](const KindOfCopy& one) { return matches(name, one.names); });
  if (kind == kinds_of_copy.end() || !("/" + header).ends_with("/" + name) ||
      (kind->suits_host_code && language != Language::cuda)) {
    return false;
  }
  const std::string folder = header.substr(0, header.size() - name.size());
  const std::string own_folder = folder + search(name, "^[^/]+/")[0];
  const std::string telling =
      kind->telling_file.empty() ? header : own_folder + std::string(kind->telling_file);
  const auto [known, is_new] = has_sign_.try_emplace(telling);
  if (is_new) {
    const fs::path file = tree_.root() / telling;
    std::error_code unreadable;
    known->second = fs::is_regular_file(file, unreadable) && matches(read_file(file), kind->sign) &&
                    !has_own_build(folder, kind->library);
  }
  if (known->second) {
    copies.try_emplace(folder.empty() ? "." : folder.substr(0, folder.size() - 1),
                       kind->description);
  }
  return known->second;
}

bool CarriedCopies::has_own_build(const std::string& folder, std::string_view library) {
  if (library.empty()) {
    return false;
  }
  if (!bundled_) {
    bundled_ = find_bundled_libraries(tree_.root());
  }
  const auto is_its_file = [&](const std::string& file) {
    return file.starts_with(fmt::format("lib{}", library));
  };
  // A whole release of the library is in a folder of its name, with the sources beside the headers.
  const bool has_sources = contains(to_lower(folder), to_lower(library)) &&
                           is_present(tree_.root() / folder / "../src") &&
                           is_present(tree_.root() / folder / "../CMakeLists.txt");
  return has_sources || std::ranges::any_of(bundled_->usable, is_its_file);
}

std::vector<std::string> lines_to_search_last(const UnusableCopies& copies,
                                              std::vector<std::string>& notes) {
  std::vector<std::string> lines;
  for (const auto& [folder, description] : copies) {
    // GCC and Clang pass over an -I for a folder that has a later place in the search too.
    const std::string path = path_from_top(folder, true);
    lines.push_back(fmt::format("# This folder has {}, so it is searched last.", description));
    lines.push_back(
        fmt::format(R"(add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-idirafter{}>"))", path));
    lines.push_back(fmt::format(
        R"(add_compile_options("$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=\"-idirafter{}\">"))",
        replace_all(path, " ", R"(\\ )")));
    const auto* const kind =
        std::ranges::find(kinds_of_copy, std::string_view(description), &KindOfCopy::description);
    if (kind != kinds_of_copy.end() && !kind->installed_folder.empty()) {
      lines.push_back(fmt::format("include_directories(SYSTEM {})", kind->installed_folder));
    }
    notes.push_back(fmt::format(
        "the folder {} has {}; on Linux it is now searched last, so the installed headers are used",
        folder, description));
  }
  return lines;
}

}  // namespace cuweld
