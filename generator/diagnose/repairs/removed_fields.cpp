#include <fmt/format.h>

#include <set>

#include "diagnose/reading/object_types.hpp"
#include "diagnose/repairs/removed_api.hpp"

namespace cuweld {
namespace {

struct FieldUse {
  Spot field;
  const RemovedName* removed;
  Span object;

  [[nodiscard]] bool is_written() const {
    return field.passage->may_be_written({object.first, field.at + 1});
  }
};

bool is_field_of_cuda(OldSources& sources, const Spot& field, std::string_view type) {
  if (!field.is_member() || field.tokens()[field.at + 1] == "(") {
    return false;
  }
  const TypeMatch match = match_object_type(sources, field, {type});
  if (match == TypeMatch::wanted || match == TypeMatch::other) {
    return match == TypeMatch::wanted;
  }
  return any_mentions(sources.companions_of(field.file()), type) &&
         !has_own_member_like(sources, field);
}

/// Whether a bare name is read in a class that derives from cudaDeviceProp.
bool is_inherited_attribute(const Spot& field, const RemovedName& removed) {
  const Tokens& tokens = field.tokens();
  if (removed.attribute.empty() || tokens.is_any(field.at - 1, ". -> ::") ||
      tokens[field.at + 1] == "(" || declaration_in_scope(field) != nullptr ||
      field.passage->may_be_written({field.at, field.at + 1})) {
    return false;
  }
  for (Index open = field.passage->bracket_around(field.at); open > 0;
       open = field.passage->bracket_around(open)) {
    if (tokens[open] == "{" && tokens[open - 1] == removed.field_of) {
      return tokens.is_any(open - 2, ": :: , public protected private");
    }
  }
  return false;
}

Finding finding_of_inherited(const Spot& field, const RemovedName& removed) {
  Finding finding = describe_removal(removed, field);
  finding.repair = {.edits = {field.replaced_by(
                        fmt::format("cuweld_device_attribute(*this, {})", removed.attribute))},
                    .uses = {field.use_of("cuweld_device_attribute")}};
  return finding;
}

/// `card->field` becomes `function(*card, more_arguments)`.
Repair read_by_call(const FieldUse& use, std::string_view function, std::string_view more) {
  const Spot& field = use.field;
  const Token& access = field.tokens()[field.at - 1];
  const std::string opening = fmt::format("{}({}", function, access == "->" ? "*" : "");
  return {.edits = {field.moved_to(use.object.first).preceded_by(opening),
                    {&field.file(), text_through(access, field.tokens()[field.at]),
                     fmt::format("{})", more)}},
          .uses = {field.use_of(function)}};
}

/// `card.field` becomes `(card.test)`.
Repair read_by_test(const FieldUse& use) {
  const Spot& field = use.field;
  const Tokens& tokens = field.tokens();
  const std::string test(use.removed->replacement);
  if (tokens.is_any(use.object.first - 1, "( , =") && tokens.is_any(field.at + 1, ") , ;")) {
    return {.edits = {field.replaced_by(test)}};
  }
  return {
      .edits = {field.moved_to(use.object.first).preceded_by("("), field.replaced_by(test + ")")}};
}

Repair repair_of_read(const FieldUse& use) {
  const Spot& field = use.field;
  if (field.text() == "deviceOverlap" || field.text() == "isManaged") {
    return read_by_test(use);
  }
  if (field.text() == "cooperativeMultiDeviceLaunch") {
    const Tokens& tokens = field.tokens();
    return {.edits = {{&field.file(), text_through(tokens[use.object.first], tokens[field.at]),
                       "0 /* CUDA 13 has no launch on several devices */"}}};
  }
  if (field.is_only_in_device_code()) {
    return {};
  }
  if (field.text() == "memoryType") {
    Repair repair = read_by_call(use, "cuweld_memory_type", "");
    repair.warning =
        "cudaPointerGetAttributes no longer fails for plain host memory, but gives "
        "cudaMemoryTypeUnregistered, so see that nothing counts on its failing";
    return repair;
  }
  return read_by_call(use, "cuweld_device_attribute", fmt::format(", {}", use.removed->attribute));
}

Finding finding_of_field(const FieldUse& use, bool file_writes_it) {
  const Spot& field = use.field;
  Finding finding = describe_removal(*use.removed, field);
  if (field.text() == "deviceOverlap" && field.tokens()[field.at + 1] == "=") {
    finding.repair.edits = {field.replaced_by("asyncEngineCount")};
  } else if (file_writes_it && (use.is_written() || field.text() != "deviceOverlap")) {
    finding.fix = fmt::format(
        "this file changes the field, so keep its value in a variable of your own; to read it, {}",
        finding.fix);
  } else {
    finding.repair = repair_of_read(use);
    if (finding.repair.empty()) {
      finding.fix += " on the host, and pass the value to the kernel";
    }
  }
  return finding;
}

}  // namespace

void find_removed_fields(OldSources& sources, Findings& findings) {
  Words fields;
  for (const auto table : {removed_names(), removed_common_names()}) {
    for (const RemovedName& removed : table) {
      if (!removed.field_of.empty()) {
        fields.push_back(removed.name);
      }
    }
  }
  std::vector<FieldUse> uses;
  std::set<std::pair<const SourceFile*, const RemovedName*>> written;
  for (const Spot& field : sources.find(fields)) {
    const RemovedName* const removed = find_removed_for_unknown(field.text());
    if (is_field_of_cuda(sources, field, removed->field_of)) {
      uses.push_back({field, removed, field.passage->object_before(field.at - 1)});
      if (uses.back().is_written()) {
        written.emplace(&field.file(), removed);
      }
    } else if (is_inherited_attribute(field, *removed)) {
      findings.push_back(finding_of_inherited(field, *removed));
    }
  }
  for (const FieldUse& use : uses) {
    findings.push_back(finding_of_field(use, written.contains({&use.field.file(), use.removed})));
  }
}

}  // namespace cuweld
