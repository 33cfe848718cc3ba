#pragma once

#include <optional>

#include "diagnose/reading/old_sources.hpp"

// Turns texture and surface references into objects. A reference becomes a __constant__ variable
// that holds its object, so kernels, fetches and launches stay as they are:
//
//   texture<float, 2> image;              __constant__ cuweld_texture_object<float, 2> image;
//   image.normalized = true;              cuweld_settings(image).normalized = true;
//   cudaBindTextureToArray(image, a);     cuweld_bind_array(image, a);
//   tex2D(image, x, y)                    tex2D(image, x, y)
//
// compat/textures.h has the other half.
namespace cuweld {

/// A use that has no certain repair.
struct TextureObstacle {
  Spot spot;
  /// What to change there.
  std::string advice;
};

struct TextureMigration {
  /// The names of the variables, where they are declared.
  std::vector<Spot> references = {};
  Repair repair = {};
  /// If there is one, the repair must not be made.
  std::optional<TextureObstacle> obstacle = {};

  void refuse(const Spot& spot, std::string advice) {
    if (!obstacle) {
      obstacle = {spot, std::move(advice)};
    }
  }
};

/// Each use of the removed types and functions in the project.
std::vector<Spot> find_texture_signs(OldSources& sources);

/// For files that are compiled together, and the signs in them.
TextureMigration migrate_textures(OldSources& sources, const Files& files,
                                  const std::vector<Spot>& signs);

}  // namespace cuweld
