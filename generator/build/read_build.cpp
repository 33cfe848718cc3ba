#include <fmt/format.h>

#include "build/readers.hpp"
#include "support/text.hpp"

namespace cuweld {

Build read_build(const SourceTree& tree) {
  Build build;
  read_scripts(tree, build);
  for (const SourceFile& file : tree.files()) {
    if (file.kind == FileKind::presets || file.kind == FileKind::other_build) {
      read_stray_words(file, build);
    }
    if (file.kind == FileKind::other_build) {
      build.unread_files.push_back(&file);
    }
  }
  read_cmake_projects(tree, build);

  // The readers' notes are about what a conversion loses, which matters only to `adopt`.
  std::string damage;
  try {
    read_visual_studio(tree, build);
  } catch (const Error& error) {
    damage = fmt::format("the Visual Studio projects were not read: {}", error.what());
  }
  build.notes.clear();
  if (!damage.empty()) {
    build.notes.push_back(damage);
  }
  read_compile_commands(tree, build);
  return build;
}

}  // namespace cuweld
