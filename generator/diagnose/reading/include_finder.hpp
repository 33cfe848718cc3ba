#pragma once

#include <map>
#include <optional>
#include <string>

#include "diagnose/project.hpp"

namespace cuweld {

/// What an #include means, although it may be spelled as only Windows accepts.
struct IncludeTarget {
  /// Null for a header from outside the tree.
  const SourceFile* file = nullptr;
  /// As Linux needs it.
  std::string spelling;
};

class IncludeFinder {
 public:
  explicit IncludeFinder(const Project& project);

  /// For one of the file's outline.includes.
  [[nodiscard]] IncludeTarget target_of(const SourceFile& file, std::size_t index) const;
  /// Whether the header lies on this machine, as seen from the file or from a folder that the build
  /// searches.
  [[nodiscard]] bool is_on_disk(const SourceFile& file, const std::string& header) const;
  /// The file of a library's header, in a folder that the build searches or where packages put it.
  [[nodiscard]] std::optional<fs::path> find_installed(const std::string& header) const;
  [[nodiscard]] bool is_from_visual_studio() const { return is_from_visual_studio_; }

 private:
  [[nodiscard]] std::vector<const SourceFile*> files_named_like(const std::string& header) const;
  [[nodiscard]] IncludeTarget look_further(const SourceFile& file, const Include& include,
                                           const std::string& header) const;
  [[nodiscard]] std::string without_authors_folder(const std::string& header) const;
  [[nodiscard]] bool may_be_generated(const std::string& header) const;

  const Project& project_;
  /// By the file's name in lower case.
  std::multimap<std::string, const SourceFile*> files_;
  std::set<std::string> search_folders_;
  bool is_from_visual_studio_ = false;
};

}  // namespace cuweld
