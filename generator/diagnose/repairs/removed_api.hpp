#pragma once

#include "cuda/removed_names.hpp"
#include "diagnose/reading/old_sources.hpp"

// Each of these appends the uses of one kind of thing that CUDA removed, with their repairs. Each
// kind has a file in this folder.
namespace cuweld {

/// Functions and constants, such as cudaThreadSynchronize and int_as_float.
void find_removed_functions(OldSources& sources, Findings& findings);
/// Those of cudaDeviceProp and cudaPointerAttributes.
void find_removed_fields(OldSources& sources, Findings& findings);
void find_removed_headers(OldSources& sources, Findings& findings);
/// Labels in a switch that name a removed constant of the driver's, and of a library's.
void find_removed_cases(OldSources& sources, Findings& findings);
void find_removed_library_cases(OldSources& sources, Findings& findings);
/// Other names of the libraries'. It passes over those that `findings` already has.
void find_library_names(OldSources& sources, Findings& findings);
/// Tests of __CUDACC_VER__.
void find_version_macro(OldSources& sources, Findings& findings);
/// Shuffles and votes without _sync.
void find_warp_calls(OldSources& sources, Findings& findings);
/// The same instructions in inline PTX.
void find_warp_instructions(OldSources& sources, Findings& findings);
/// Device variables that a call names by a string.
void find_symbol_strings(OldSources& sources, Findings& findings);
/// A project's own atomicAdd for double, which clashes with the toolkit's.
void find_double_atomics(OldSources& sources, Findings& findings);

/// The finding for a use, with no repair.
Finding describe_removal(const RemovedName& removed, Place place);
Finding describe_removal(const RemovedName& removed, const Spot& use);

}  // namespace cuweld
