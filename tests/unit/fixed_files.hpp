#pragma once

#include "diagnose/diagnose.hpp"
#include "diagnose/fixes.hpp"
#include "helpers.hpp"

namespace cuweld {

/// The files that `check --fix` writes in a tree of these.
inline FileSet files_after_fix(const FileSet& files) {
  const Folder folder(files);
  const Project project(folder.path());
  Plan plan(folder.path());
  const auto find = [](const Project& tree) { return check(tree).findings; };
  plan_fixes_until_settled(project, find(project), find, plan);
  return plan.written_files();
}

/// The whole tree after `check --fix`. It expects that a second run changes nothing.
inline FileSet settled(const FileSet& files) {
  FileSet fixed = files_after_fix(files);
  fixed.insert(files.begin(), files.end());
  EXPECT_EQ(files_after_fix(fixed), FileSet());
  return fixed;
}

/// It is empty if the file is left alone.
inline std::string text_after_fix(const std::string& path, const std::string& text) {
  return files_after_fix({{path, text}})[path];
}

}  // namespace cuweld
