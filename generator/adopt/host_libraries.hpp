#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The libraries, other than CUDA's, that a header implies. host_libraries.cpp has the one table.
namespace cuweld {

struct HostLibrary {
  enum class Form {
    compiled,
    /// A copy in the tree is all that a project needs of it.
    headers_only,
    /// Its headers are in a folder of their own, which only its package knows.
    compiled_with_folder,
    /// It comes with the compiler or in place of it, and has a target for each language.
    per_language,
  };

  std::string_view title;
  /// Patterns for all of a header's path, of a name after -l, and of the name of Windows's .lib.
  /// Letter case does not count.
  std::string_view headers;
  std::string_view link_names;
  std::string_view windows_names;
  /// The arguments of find_package. Empty if it is linked by its name alone. After the word
  /// pkg-config come a name for the target, and the module.
  std::string_view package;
  /// What a target links.
  std::vector<std::string_view> link_items;
  /// Debian's and Ubuntu's package, and a file that it puts below /usr/include. A * at the
  /// end of its first folder stands for a version.
  std::string_view debian_package;
  std::string_view installed_header;
  /// A function of its own, by which a copy in the tree is known.
  std::string_view function = {};
  /// The title of a library that its headers include.
  std::string_view brings = {};
  Form form = Form::compiled;
};

std::span<const HostLibrary> host_libraries();

const HostLibrary& host_library(std::string_view title);

/// Null if it belongs to none.
const HostLibrary* host_library_with_header(std::string_view include);

/// The library that find_package(`name`) means, if CMake has no module for it. Otherwise null.
const HostLibrary* library_without_module(std::string_view name);

/// The commands that find a HostLibrary::package.
std::vector<std::string> lines_that_find(std::string_view package);

/// Where Debian has a header that is included as `include`, if no package or compiler knows that
/// folder. Otherwise it is empty.
std::string folder_to_add(const HostLibrary& library, std::string_view include);

/// A pattern for the names that begin as the library's known function does.
std::string pattern_for_calls(const HostLibrary& library);

bool is_link_name_of(const HostLibrary& library, std::string_view name);
bool is_windows_name_of(const HostLibrary& library, std::string_view name);

/// What follows -l for it on Linux. Empty if it is only headers.
std::vector<std::string> names_to_link(const HostLibrary& library);

/// The name that Linux's packages give a library, as glfw for GLFW. An unknown name stays.
std::string packaged_link_name(const std::string& name);

/// Such as cutil32D. `name` may end with a variable of CMake's.
bool is_library_of_old_sdk(std::string_view name);

/// Whether a compiler finds this header with no flag, or CMake below a prefix that it searches.
bool is_header_installed(std::string_view header);

/// The command that installs these.
std::string how_to_install(const std::vector<const HostLibrary*>& libraries);

/// `reason` is as in "a.cu includes GL/gl.h".
std::string note_on_missing(const HostLibrary& library, const std::string& reason);

}  // namespace cuweld
