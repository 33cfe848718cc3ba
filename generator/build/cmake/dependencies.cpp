#include "build/cmake/dependencies.hpp"

#include <fmt/format.h>

#include <set>

#include "build/cmake/arguments.hpp"
#include "build/cmake/packages.hpp"
#include "build/flags.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_system_library(std::string_view name) {
  return is_any_of(name,
                   {"m", "dl", "rt", "pthread", "stdc++", "stdc++fs", "gomp", "z", "gfortran"});
}

class DependencyWalk {
 public:
  DependencyWalk(const CMakeState& state, bool is_for_link)
      : state_(state), is_for_link_(is_for_link) {}

  Dependencies run(const CMakeTarget& start) {
    seen_.insert(&start);
    add_own(start);
    // The list grows while it is walked.
    std::size_t next = 0;
    while (next < result_.targets.size()) {
      const CMakeTarget& used = *result_.targets[next++];
      if (is_for_link_ && used.type != BuildTarget::Type::shared) {
        add_own(used);
      }
      add_items(used, "INTERFACE_LINK_LIBRARIES");
      add_items(used, "IMPORTED_LOCATION");
      doubt_if_none(used.doubt);
    }
    return std::move(result_);
  }

 private:
  void doubt_if_none(Doubt doubt) {
    if (result_.doubt.empty()) {
      result_.doubt = std::move(doubt);
    }
  }

  void add_own(const CMakeTarget& target) {
    add_items(target, "LINK_LIBRARIES");
    if (!is_for_link_ || !contains(property_in(target.properties, "SOURCES").text(), "$<")) {
      return;
    }
    for (const TracedText& source : items_in(target.properties, "SOURCES")) {
      if (source.text().starts_with(objects_mark)) {
        add_targets(source.text().substr(objects_mark.size()));
      }
    }
  }

  bool add_targets(const std::string& name) {
    const std::vector<CMakeTarget*> targets = state_.targets_named(name);
    for (const CMakeTarget* target : targets) {
      if (seen_.insert(target).second) {
        result_.targets.push_back(target);
      }
    }
    return !targets.empty();
  }

  void add_items(const CMakeTarget& owner, std::string_view property) {
    for (const TracedText& item : items_in(owner.properties, property)) {
      if (!add_targets(item.text()) && names_.insert(item.text()).second) {
        add_outside_item(item);
      }
    }
  }

  void add_outside_item(const TracedText& item) {
    const std::string& name = item.text();
    const Origin origin = item.origin();
    const std::size_t scope = name.find("::");
    if (name.starts_with('-') || contains(name, "/")) {
      for (const TracedText& word : item.split_at(" ")) {
        result_.words.push_back(word.word());
      }
    } else if (has_unknown(name)) {
      doubt_if_none(doubt_about({{.text = name}, origin.place()}));
    } else if (name.starts_with("CUDA::")) {
      add_toolkit_target(name.substr(scope + 2), origin);
    } else if (scope != std::string::npos) {
      add_package_target(name.substr(0, scope), item);
    } else {
      result_.words.push_back({"-l" + name, origin});
      // Where code was not read, a bare name may be a target that it defines.
      if (state_.foreign_targets.is_in_tree() && library_linked_as(name) == nullptr &&
          !is_system_library(name)) {
        add_package_target(name, item);
      }
    }
  }

  void add_package_target(const std::string& package, const TracedText& item) {
    if (is_any_of(package, {"hip", "Kokkos"})) {
      result_.has_gpu_compiler = true;
    }
    if (!is_plain_package(package)) {
      doubt_if_none(fmt::format("{} links {}, which may bring flags and libraries of its own",
                                item.origin().place().text(), item.text()));
    }
  }

  void add_toolkit_target(const std::string& name, Origin origin) {
    result_.has_toolkit = true;
    const Library* const by_target = library_with_target(name);
    const Library* const library = by_target != nullptr ? by_target : library_linked_as(name);
    if (library == nullptr) {
      return;
    }
    result_.words.push_back({found_library(library->link_name), origin});
    for (const std::string_view brought : library->brings) {
      result_.words.push_back({found_library(brought), origin});
    }
  }

  const CMakeState& state_;
  bool is_for_link_;
  Dependencies result_;
  std::set<const CMakeTarget*> seen_;
  std::set<std::string> names_;
};

}  // namespace

Dependencies compile_dependencies(const CMakeTarget& target, const CMakeState& state) {
  return DependencyWalk(state, false).run(target);
}

Dependencies link_dependencies(const CMakeTarget& target, const CMakeState& state) {
  return DependencyWalk(state, true).run(target);
}

std::vector<TracedText> items_in(const Properties& properties, std::string_view name,
                                 std::string_view language) {
  const TracedText& list = property_in(properties, name);
  if (list.empty()) {
    return {};
  }
  return evaluate_expressions(list, language).split_at(";");
}

}  // namespace cuweld
