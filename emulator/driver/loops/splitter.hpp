#pragma once

#include "driver/loops/callees.hpp"
#include "driver/loops/kernel_text.hpp"
#include "driver/volatile_names.hpp"

namespace cuweld::driver::loops {

/// The name of the file in which the host compiler's messages place the kernel's copy.
std::string file_of_copy(const Declaration& kernel);
bool names_a_copy(std::string_view errors);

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
  struct Copy {
    std::string body;
    bool inlines_all = false;
    // These are the arguments of run_in_loops, in cuweld/loops.h.
    bool tells_index = false;
    bool joins_blocks = false;
    bool has_meetings = false;
    bool needs_whole_warps = false;
  };

  /// The places in what it throws are those of `text`.
  Copy write_copy(const KernelText& text);
  [[nodiscard]] std::string write_struct(const Source& source, const Copy& copy) const;
  static std::string write_run_grid(const Source& source, const Copy& copy);

  const Preprocessed& file_;
  const Tokens& tokens_;
  const VolatileNames& volatile_names_;
  const std::set<Index>& watched_loops_;
  bool uses_avx2_;
  TypeNames types_;
  Callees callees_;
};

}  // namespace cuweld::driver::loops
