#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// CUDA's libraries. Every command, and the emulator's build, reads the one table in libraries.cpp.
namespace cuweld {

struct Library {
  enum class Source {
    /// The runtime and the device runtime, which nvcc and the modules link by themselves.
    runtime,
    toolkit,
    /// It comes with NVIDIA's driver. The toolkit has only a stub to link against.
    driver,
    /// It is installed apart from the toolkit.
    separate,
  };
  enum class Form { shared, archive, headers_only };
  enum class Emulation {
    /// Including one of its headers stops an emulated build.
    none,
    /// Its headers can be included, and it has no code of its own to link.
    headers,
    /// It is in emulator/libraries.
    functions,
  };

  /// As its manual calls it.
  std::string_view title;
  /// What follows -l. Empty if there is nothing to link.
  std::string_view link_name = {};
  /// What follows CUDA:: in CMake 3.25 and newer. Empty if those do not all define a target.
  std::string_view cmake_target = {};
  /// The conda-forge package that has its headers, if there is one.
  std::string_view package = {};
  /// Those that programs include.
  std::vector<std::string_view> headers = {};
  /// Those that a C compiler refuses. They need not be among `headers`.
  std::vector<std::string_view> cxx_headers = {};
  /// Every header below these folders is its own too.
  std::vector<std::string_view> header_folders = {};
  /// How its functions' names begin. No lower-case letter follows a prefix.
  std::vector<std::string_view> symbol_prefixes = {};
  /// The link names of the libraries that its CMake target brings with it.
  std::vector<std::string_view> brings = {};
  /// The link name of a library whose functions it has too.
  std::string_view replaces = {};
  Source source = Source::toolkit;
  Form form = Form::shared;
  Emulation emulation = Emulation::none;
  /// Those of an emulated library's headers that the emulator lacks.
  std::vector<std::string_view> headers_not_emulated = {};

  [[nodiscard]] bool is_in_toolkit() const {
    return source == Source::runtime || source == Source::toolkit;
  }
  /// Those that stop an emulated build.
  [[nodiscard]] const std::vector<std::string_view>& refused_headers() const {
    return emulation == Emulation::none ? headers : headers_not_emulated;
  }
  /// Thrust, CUB and libcu++, which CUDA 13 keeps in include/cccl.
  [[nodiscard]] bool is_in_cccl() const { return form == Form::headers_only; }
};

std::span<const Library> cuda_libraries();

/// The runtime and the driver API, which have advice of their own.
const Library& runtime_library();
const Library& driver_library();

// Each of these gives null where no library fits.

/// By a name that follows -l, such as cublas or cublas_static.
const Library* library_linked_as(std::string_view name);
/// By a name that follows CUDA::, such as cuda_driver or cufft_static.
const Library* library_with_target(std::string_view name);
const Library* library_with_header(std::string_view include);
const Library* library_with_function(std::string_view name);
/// By the name or path of a file such as libcublas.so.13, cublas.lib or cublas64_13.dll.
const Library* library_in_file(std::string_view path);

/// Whether it is a header of some library's that a C compiler refuses.
bool is_cxx_only_header(std::string_view include);

/// "cublas_static" for /usr/lib/libcublas_static.a. Empty if the file is not named as a library.
std::string_view link_name_of_file(std::string_view path);

/// The target, without CUDA::, to link in place of -lNAME. Empty if CMake has none.
std::string cmake_target_for(std::string_view link_name);

/// Where NVIDIA's installer puts the toolkit. It also stands for whichever one a build would find.
inline constexpr std::string_view usual_toolkit = "/usr/local/cuda";

/// Whether a path lies in some CUDA toolkit, which need not be installed.
bool is_in_toolkit(std::string_view path);

}  // namespace cuweld
