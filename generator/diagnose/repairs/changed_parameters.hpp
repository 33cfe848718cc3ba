#pragma once

#include "cuda/removed_names.hpp"
#include "diagnose/reading/old_sources.hpp"

namespace cuweld {

/// The calls of changed functions that are sure to have the old arguments.
std::vector<Spot> calls_with_old_arguments(OldSources& sources, const Files& files);

Finding describe_change(const ChangedCall& changed, Place place);

/// With the repair, which calls a function of the compat header that has the old parameters.
Finding describe_change(const Spot& call);

}  // namespace cuweld
