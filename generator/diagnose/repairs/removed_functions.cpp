#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diagnose/compat_header.hpp"
#include "diagnose/includes.hpp"
#include "diagnose/reading/convergence.hpp"
#include "diagnose/reading/object_types.hpp"
#include "diagnose/repairs/removed_api.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool includes_other_library(const SourceFile* file) {
  for (std::size_t i = 0; i < file->included.size(); ++i) {
    if (file->included[i] == nullptr && is_third_party_header(file->outline.includes[i].text)) {
      return true;
    }
  }
  return false;
}

/// A name such as saturate may as well be the project's, or come from a library's namespace.
bool may_have_namesake(OldSources& sources, const Spot& call) {
  const Files& files = sources.companions_of(call.file());
  const auto is_near = [&](const Definition& one) { return has_item(files, one.file); };
  const auto has_name = [&](const SourceFile* file) {
    return file->outline.names.contains(call.text());
  };
  const auto opens_namespace = [](const Spot& word) {
    return word.tokens()[word.at + 1] == "namespace" && word.tokens()[word.at + 2] != "std";
  };
  // A product such as `LIMIT * saturate(x)` has the shape of a declaration.
  const DeclaredName* const local = declaration_in_scope(call);
  const bool is_product = local != nullptr && call.tokens().is_any(local->name - 1, "* & &&") &&
                          call.tokens()[local->name + 1] == "(";
  return (local != nullptr && !is_product) ||
         std::ranges::any_of(sources.tree().functions(call.text()), is_near) ||
         std::ranges::any_of(files, has_name) ||
         (std::ranges::any_of(files, includes_other_library) &&
          std::ranges::any_of(sources.find({"using"}, files), opens_namespace));
}

bool calls_old_intrinsic(OldSources& sources, const Spot& call) {
  const bool may_be_on_device =
      call.is_only_in_device_code() || (call.is_in_macro() && call.file().kind == FileKind::cuda);
  return call.is_call() && may_be_on_device && call.tokens()[call.at - 1] != "::" &&
         !may_have_namesake(sources, call);
}

void add_removal(const RemovedName& removed, const Spot& use, Findings& findings) {
  Finding& finding = findings.emplace_back(describe_removal(removed, use));
  if (removed.is_plain_rename()) {
    finding.repair.edits = {use.replaced_by(std::string(removed.replacement))};
  } else if (const std::string stand_in = fmt::format("cuweld_{}", removed.name);
             compat_part_named(stand_in) != nullptr) {
    finding.repair = use.renamed_to(stand_in);
  }
}

/// The votes also had names without underscores.
void find_plain_votes(OldSources& sources, Findings& findings) {
  // Nearly every file has these words in a comment, but few call them.
  const Files files = sources.files_matching(R"(\b(?:any|all|ballot)\s*\()");
  for (const Spot& use : sources.find({"any", "all", "ballot"}, files)) {
    if (use.is_only_in_device_code() && use.compiled().for_gpu() && use.is_call() &&
        use.arguments().size() == 1 && calls_old_intrinsic(sources, use)) {
      RemovedName removed = *find_removed(fmt::format("__{}", use.text()));
      removed.name = use.text();
      add_removal(removed, use, findings);
      findings.back().repair.warning = active_lanes_warning;
    }
  }
}

/// The atomic functions were once built on others, with a name for each type, such as __iAtomicMin.
void find_typed_atomics(OldSources& sources, Findings& findings) {
  const Pattern& typed_name = pattern(
      R"(\b__(?:[iufd]|[iu]?ll)Atomic(Add|Exch|Min|Max|Inc|Dec|And|Or|Xor|CAS)(_block|_system)?\b)");
  for (const SourceFile* const file : sources.code_files()) {
    std::map<std::string_view, std::string> successors;
    for (const Match& name : typed_name.find_all(file->text())) {
      successors.try_emplace(name.view(0), "atomic" + name[1] + name[2]);
    }
    for (const auto& [name, successor] : successors) {
      for (const Spot& use : sources.find({name}, {file})) {
        if (calls_old_intrinsic(sources, use)) {
          add_removal({name, 13, successor}, use, findings);
        }
      }
    }
  }
}

/// A declaration alone, as in a copy of an old toolkit's header, gives nothing to link to.
bool is_defined_in(const Project& tree, std::string_view name) {
  const auto has_body = [](const Definition& one) { return one.function->has_body; };
  return tree.has_name(name) || std::ranges::any_of(tree.functions(name), has_body);
}

bool is_declaration(const OldSources& sources, const Spot& name) {
  return std::ranges::any_of(sources.tree().functions(name.text()), [&](const Definition& one) {
    return one.function->text.data() == name.text().data();
  });
}

}  // namespace

Finding describe_removal(const RemovedName& removed, Place place) {
  return {std::move(place), fmt::format("CUDA {} removed {}", removed.removed_in, removed.name),
          fmt::format("use {}", removed.replacement), true, std::string(removed.name)};
}

Finding describe_removal(const RemovedName& removed, const Spot& use) {
  Finding general = describe_removal(removed, Place());
  return use.finding(std::move(general.message), std::move(general.fix));
}

void find_removed_functions(OldSources& sources, Findings& findings) {
  Words runtime_names;
  for (const RemovedName& removed : removed_names()) {
    if (removed.is_of_runtime() && !is_defined_in(sources.tree(), removed.name)) {
      runtime_names.push_back(removed.name);
    }
  }
  for (const Spot& use : sources.find(runtime_names)) {
    if (!use.is_member() && !is_declaration(sources, use)) {
      add_removal(*find_removed(use.text()), use, findings);
    }
  }

  Words intrinsics;
  for (const RemovedName& removed : removed_common_names()) {
    if (removed.is_intrinsic()) {
      intrinsics.push_back(removed.name);
    }
  }
  for (const Spot& use : sources.find(intrinsics)) {
    if (calls_old_intrinsic(sources, use)) {
      add_removal(*find_removed_for_unknown(use.text()), use, findings);
    }
  }
  find_plain_votes(sources, findings);
  find_typed_atomics(sources, findings);
}

}  // namespace cuweld
