#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// What the emulator lacks of the runtime and the language. The table of libraries has the rest.
namespace cuweld {

struct MissingFeature {
  std::string_view title;
  /// How the names of its functions, types and constants begin.
  std::vector<std::string_view> prefixes;
  /// Headers that are its own.
  std::vector<std::string_view> headers = {};
};

std::span<const MissingFeature> missing_features();

/// The title of the feature that a name belongs to. Empty if there is none.
std::string_view missing_feature_with(std::string_view name);

/// The one form of every refusal, which `explain` knows: "NAME is not emulated (TITLE)".
std::string not_emulated(std::string_view name, std::string_view title);

inline constexpr std::string_view way_round_emulator =
    "put that code under #ifndef __CUWELD_EMULATOR__, or build with NVIDIA's toolkit";

}  // namespace cuweld
