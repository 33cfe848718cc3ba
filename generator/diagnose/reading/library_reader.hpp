#pragma once

#include <map>
#include <optional>
#include <set>

#include "diagnose/reading/units.hpp"

// What a library that no table knows gives to a source, as read from its headers on this machine.
namespace cuweld {

struct LibraryContents {
  /// The known headers that it includes, under any condition.
  std::set<std::string> headers;
  /// The words in its code that are also the names of something in a known header.
  std::set<std::string, std::less<>> names;
};

class LibraryReader {
 public:
  explicit LibraryReader(const IncludeFinder& finder) : finder_(finder) {}

  /// Empty if the library is not installed, or if its includes cannot all be followed.
  const std::optional<LibraryContents>& contents_of(std::string_view header);

 private:
  struct HeaderFile {
    LibraryContents contents;
    std::vector<fs::path> included;
    bool is_understood = true;
  };

  std::optional<LibraryContents> follow(const fs::path& first);
  const HeaderFile& read(const fs::path& path);
  void add_include(const fs::path& from, std::string_view directive, HeaderFile& file) const;

  const IncludeFinder& finder_;
  std::map<std::string, std::optional<LibraryContents>, std::less<>> libraries_;
  std::map<fs::path, HeaderFile> files_;
};

}  // namespace cuweld
