#include "adopt/standards.hpp"

#include <fmt/format.h>

#include "cuda/releases.hpp"
#include "diagnose/includes.hpp"
#include "diagnose/repairs/outdated_cxx.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool uses_cccl(const Reading& reading) {
  return std::ranges::any_of(reading.includes, [](const ReadInclude& read) {
    const std::string name = replace_all(read.include->text, "\\", "/");
    return read.header == nullptr &&
           (is_cccl_header(name) || name.starts_with("cooperative_groups"));
  });
}

bool lists_exceptions(const SourceFile& file) {
  if (!contains(file.text(), "throw")) {
    return false;
  }
  const Tokens tokens(file.text());
  for (Index at = 0; at < tokens.size(); ++at) {
    if (starts_exception_list(tokens, at)) {
      return true;
    }
  }
  return false;
}

/// A variable or a type of the project's that has a namesake in namespace std since C++17.
std::string_view name_taken_by_std(const SourceFile& file) {
  for (const std::string_view name :
       {"any", "apply", "beta", "byte", "clamp", "data", "empty", "gcd", "lcm", "optional",
        "reduce", "sample", "size", "variant"}) {
    if (file.outline.outer_names.contains(name) || has_item(file.outline.types, name)) {
      return name;
    }
  }
  return {};
}

bool uses_cxx20(const Reading& reading) {
  const auto is_new_header = [](const ReadInclude& read) {
    return read.header == nullptr &&
           is_listed(read.include->text, "bit compare concepts numbers ranges span");
  };
  const auto has_concept = [](const SourceFile* file) {
    return matches(file->text(),
                   R"(\bstd::((un)?signed_integral|integral|floating_point|ranges)\b(?!_))");
  };
  return std::ranges::any_of(reading.includes, is_new_header) ||
         std::ranges::any_of(reading.files, has_concept);
}

/// Empty if nothing shows that it was written for an earlier standard.
std::string reason_against_cxx17(const Reading& reading) {
  const bool uses_std = std::ranges::any_of(
      reading.files, [](const SourceFile* file) { return file->outline.uses_namespace_std; });
  for (const SourceFile* const file : reading.files) {
    if (lists_exceptions(*file)) {
      return file->path + " lists the exceptions of a function";
    }
    if (const std::string_view name = name_taken_by_std(*file); uses_std && !name.empty()) {
      return fmt::format("{} has its own '{}', which is in namespace std too", file->path, name);
    }
  }
  return {};
}

}  // namespace

void settle_standard(const Reading& reading, PortedBuild& build, PortedSource& source) {
  if (source.language != Language::cxx && source.language != Language::cuda) {
    return;
  }
  const std::optional<Standard> standard = standard_named(source.standard);
  if (!standard && build.form == PortedBuild::Form::loose_files && uses_cxx20(reading)) {
    source.standard = "gnu++20";
  } else if (uses_cccl(reading)) {
    if (standard && is_too_old_for_cccl(standard->name)) {
      add_once(build.notes,
               fmt::format("C++{} became C++17 where Thrust or CUB is used, as CUDA 13 demands",
                           standard->cmake_name));
      source.standard = source.standard.starts_with("gnu") ? "gnu++17" : "c++17";
    }
  } else if (const std::string reason = standard ? "" : reason_against_cxx17(reading);
             !reason.empty()) {
    add_once(build.notes, reason + ", so what reads it is compiled as C++14 and not C++17");
    source.standard = "gnu++14";
  }
}

}  // namespace cuweld
