#pragma once

#include <string_view>

// For choices that need no call to the system. Those that do are in *_posix.cpp and *_windows.cpp.
namespace cuweld {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

inline constexpr char path_list_separator = on_windows ? ';' : ':';
/// For commands that are shown. In the Command Prompt, cd would not change the drive.
inline constexpr std::string_view change_folder = on_windows ? "pushd" : "cd";
inline constexpr std::string_view program_ending = on_windows ? ".exe" : "";

}  // namespace cuweld
