#include "diagnose/links.hpp"

#include <algorithm>
#include <set>

namespace cuweld {
namespace {

bool calls_any(const SourceFile& caller, const std::set<std::string_view>& names) {
  const auto is_named = [&](const Mention& call) { return names.contains(call.text); };
  for (const Function& function : caller.outline.functions) {
    if (std::ranges::any_of(function.calls, is_named) ||
        std::ranges::any_of(function.scoped_calls, is_named)) {
      return true;
    }
  }
  return std::ranges::any_of(caller.fortran.procedures, [&](const FortranProcedure& procedure) {
    return procedure.c_name && names.contains(*procedure.c_name);
  });
}

bool is_direct(const Link& link, const Use& part) {
  return part.target == link.target || part.target->type == BuildTarget::Type::objects;
}

void add_parts(const BuildTarget& target, Link& link) {
  for (const BuildSource& source : target.sources) {
    if (source.file != nullptr && !source.is_ignored) {
      link.parts.push_back({&target, &source});
    }
  }
}

}  // namespace

std::vector<Link> links_of(const Project& project) {
  std::vector<Link> links;
  for (const BuildTarget& target : project.build().targets) {
    if (target.link == nullptr || target.is_static()) {
      continue;
    }
    Link& link = links.emplace_back(Link{&target, target.link.get(), {}});
    for (const BuildTarget* part : project.build().parts_of(target)) {
      add_parts(*part, link);
    }
  }
  return links;
}

Link own_sources_of(const BuildTarget& target) {
  Link link{&target, target.link.get(), {}};
  add_parts(target, link);
  return link;
}

const Library* library_linked_by(const Flag& flag) {
  const std::string_view name = flag.library_name();
  return name.empty() || flag.is_made_here ? nullptr : library_linked_as(name);
}

bool links_library(const Step& step, const Library& library) {
  const auto supplies_it = [&](const Flag& flag) {
    const Library* const linked = library_linked_by(flag);
    return linked == &library || (linked != nullptr && linked->replaces == library.link_name);
  };
  return step.find(supplies_it) != nullptr;
}

bool is_taken(const Link& link, const Use& part) {
  // Whoever writes an archive on a link line by hand does so because it is needed.
  if (is_direct(link, part) || link.is_written_by_hand()) {
    return true;
  }
  std::set<std::string_view> defined;
  for (const Function& function : part.source->file->outline.functions) {
    if (function.has_body && !function.is_local) {
      defined.insert(function.text);
    }
  }
  return std::ranges::any_of(link.parts, [&](const Use& other) {
    return is_direct(link, other) && calls_any(*other.source->file, defined);
  });
}

}  // namespace cuweld
