#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What is known of the headers that come from outside a project, as they are on Linux.
namespace cuweld {

/// The header and those that it includes in turn. Null if they are not known.
const std::vector<std::string>* headers_brought_by(std::string_view header);

/// The name under which nvcc's own includes are known to `headers_brought_by`.
inline constexpr std::string_view nvccs_own_headers = "(nvcc)";

/// How a header of the system, the toolkit or a common library is spelled, given in any case.
std::optional<std::string> system_spelling_of(std::string_view header);

/// For a header that other systems keep in another folder, such as GLUT/glut.h.
std::optional<std::string> linux_place_of(std::string_view header);

/// Whether only Windows has it. It may be given in any case.
bool is_windows_header(std::string_view header);

}  // namespace cuweld
