#pragma once

#include "diagnose/reading/code_map.hpp"

// MSVC lets a goto pass the initialisation of a variable, and Visual Studio's template for CUDA
// invites that with its `goto Error`. What it skips goes into a block, and the variables that are
// used after the label are declared above the jump:
//
//                                                float* buffer;
//   if (failed) goto Error;                      if (failed) goto Error;
//                                                {
//   dim3 grid(8);                    becomes     dim3 grid(8);
//   float* buffer = allocate(grid);              buffer = allocate(grid);
//                                                }
//   Error: release(buffer);                      Error: release(buffer);
namespace cuweld {

struct Jump {
  /// Where each statement starts that it skips in its label's block.
  std::vector<Index> skipped = {};
  /// It is the goto's own place if the jump does not lead forwards.
  Index label = 0;
};

Jump follow_jump(const Tokens& tokens, Index keyword);

/// Empty if the jump passes no initialisation, or if no edit is certain.
std::vector<SourceEdit> edits_for_jump(const CodeMap& map, const Jump& jump);

}  // namespace cuweld
