#pragma once

#include <span>
#include <string_view>

// What CUDA's releases removed from the runtime and from device code, and the calls that they
// changed.
namespace cuweld {

struct RemovedName {
  std::string_view name;
  int removed_in;
  /// What to use in its place, for the advice.
  std::string_view replacement;
  /// The struct that had it, if it was a field.
  std::string_view field_of{};
  /// The attribute of a device that now gives the field's value.
  std::string_view attribute{};

  /// Whether putting the replacement in the name's place is all that is needed.
  [[nodiscard]] bool is_plain_rename() const {
    return replacement.find(' ') == std::string_view::npos;
  }
  [[nodiscard]] bool is_of_runtime() const { return name.starts_with("cuda"); }
  /// A shuffle or a vote, such as __shfl.
  [[nodiscard]] bool is_warp_function() const { return name.starts_with("__"); }
  /// A device function that lost its name without underscores, such as saturate.
  [[nodiscard]] bool is_intrinsic() const {
    return !is_warp_function() && replacement.starts_with("__");
  }
};

/// Those that can be told from a project's own names by reading its sources.
std::span<const RemovedName> removed_names();

/// Those, such as saturate, that a project or a library may well have for itself.
std::span<const RemovedName> removed_common_names();

/// Null if it is not among removed_names().
const RemovedName* find_removed(std::string_view name);

/// For a name that is known to be CUDA's. It also finds those of removed_common_names().
const RemovedName* find_removed_for_unknown(std::string_view name);

/// Whether it is a header that is gone, and that held only parts of cuda_runtime.h.
bool is_removed_runtime_header(std::string_view header);

/// A type or a function of texture and surface references, which CUDA 12 removed.
struct TextureName {
  std::string_view name;
  /// What takes its place in the header that `--fix` writes. Empty if nothing does.
  std::string_view stand_in;
};

std::span<const TextureName> texture_names();

/// Null if it is not among texture_names().
const TextureName* find_texture_name(std::string_view name);

/// A function that a release kept under its name, with other parameters.
struct ChangedCall {
  std::string_view name;
  /// What has the old parameters in the header that `--fix` writes.
  std::string_view stand_in;
  /// How compilers' messages name the new parameter.
  std::string_view sign;
  /// A number of arguments that only the old function takes, or 0.
  std::size_t old_count;
  /// Which argument was a device's number, counted from 1, or 0.
  std::size_t device_at;
  std::string_view fix;
  int changed_in = 13;
  /// C++ still has an overload with the old parameters.
  bool is_kept_for_cxx = false;
};

std::span<const ChangedCall> changed_calls();

/// Null if its parameters are as they were.
const ChangedCall* find_changed(std::string_view name);

}  // namespace cuweld
