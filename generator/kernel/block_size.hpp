#pragma once

#include <string>
#include <vector>

#include "kernel/existing_kernel.hpp"

// Where the size of an existing kernel's blocks can be learned.
namespace cuweld {

/// From x on. Each is C++ that holds at the end of the kernel's file: a number or a constant.
using BlockSize = std::vector<std::string>;

/// The value of --block. Throws unless it is one to three numbers that a GPU takes.
BlockSize read_block_size(const std::string& text);

// These are empty where they find nothing.

/// What a word stands for in `code`, which is a part of the project that may define it.
std::string constant_for(std::string_view word, const Tokens& code, const ExistingKernel& existing);

/// The block with which the project launches the kernel.
BlockSize launched_block(const SourceTree& tree, const ExistingKernel& existing);

/// The block that has a thread for each element of the kernel's first __shared__ array.
BlockSize block_of_shared_array(const Tokens& body, std::size_t axis_count,
                                const ExistingKernel& existing);

/// A block of 256 threads, or of as many as the kernel's launch bounds allow.
BlockSize usual_block(std::size_t axis_count, const ExistingKernel& existing);

}  // namespace cuweld
