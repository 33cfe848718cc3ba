#pragma once

#include <memory>

#include "driver/loops/callees.hpp"
#include "driver/loops/meetings.hpp"

namespace cuweld::driver::loops {

/// Gives kernels a second body, in which a block's threads are loops from barrier to barrier.
/// Starting no fiber, and being vectorised, it is several times faster.
class Splitter {
 public:
  /// With `uses_avx2`, a processor that lacks those instructions runs the fibers instead.
  Splitter(const Preprocessed& file, const VolatileNames& volatile_names,
           const std::set<Index>& watched_loops, bool uses_avx2);

  struct Source {
    const Declaration& kernel;
    /// The name that the copy is to have.
    std::string name;
    /// Of each parameter.
    std::vector<std::string> types;
  };
  /// Members for the kernel's struct (see driver/kernels.hpp). Throws KeepsFibers.
  std::string split(const Source& source);

 private:
  [[nodiscard]] std::string write_members(const Source& source, const std::string& body,
                                          bool inlines_all) const;

  const Preprocessed& file_;
  const Tokens& tokens_;
  const VolatileNames& volatile_names_;
  const std::set<Index>& watched_loops_;
  bool uses_avx2_;
  TypeNames types_;
  Callees callees_;
};

}  // namespace cuweld::driver::loops
