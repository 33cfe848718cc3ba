#pragma once

#include "adopt/include_walk.hpp"

namespace cuweld {

/// For headers that are included without the folder in which their package has them.
void add_folders_of_packages(const Reading& reading, PortedSource& source);

/// Gives targets the libraries that their sources need and their old build does not name for Linux.
class ImpliedLibraries {
 public:
  ImpliedLibraries(PortedBuild& build, const SourceTree& tree);

  void add_for(const Reading& reading, PortedTarget& target);

  /// Notes those that this machine lacks.
  void finish();

 private:
  void add(const HostLibrary& library, const ReadInclude& reason, PortedTarget& target);
  void add_brought_if_called(const HostLibrary& library, const ReadInclude& reason,
                             const Reading& reading, PortedTarget& target);
  void add_cuda_libraries(const SourceFile& file, PortedTarget& target) const;
  void drop_unused_cuda_libraries();
  [[nodiscard]] bool is_needed(const HostLibrary& library, const ReadInclude& reason) const;
  [[nodiscard]] bool is_named_well(const HostLibrary& library, const ReadInclude& reason,
                                   const PortedTarget& target) const;

  PortedBuild& build_;
  const SourceTree& tree_;
  std::set<const SourceFile*> compiled_;
  /// The first letters of each header that is included. A library of CUDA's is named as they are.
  std::set<std::string_view> header_starts_;
  /// Why each is needed, as in "a.cu includes GL/gl.h".
  std::map<const HostLibrary*, std::string> reasons_;
};

}  // namespace cuweld
