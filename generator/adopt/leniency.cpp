#include "adopt/leniency.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// libstdc++ has its overloads of these for integers and for mixed types as constexpr functions of
/// the host, where MSVC and older compilers converted the argument.
bool calls_overloaded_math(const SourceFile* file) {
  const auto is_overloaded = [](const Mention& call) {
    return is_listed(
        call.text,
        "abs acos asin atan atan2 cbrt ceil copysign cos cosh exp exp2 fabs floor fmax "
        "fmin fmod hypot log log10 log2 pow round sin sinh sqrt tan tanh trunc");
  };
  return std::ranges::any_of(file->outline.functions, [&](const Function& function) {
    return (function.is_device || function.has_macro) &&
           std::ranges::any_of(function.calls, is_overloaded);
  });
}

/// Before C++11 a table could have numbers that its type cannot hold, such as 0xff for a char.
bool may_narrow_in_table(const SourceFile* file) {
  return matches(file->text(),
                 R"(\]\s*+=\s*+\{[^;]{0,4096}?(0[xX][[:xdigit:]]|\b[12]\d\d\b|-\d|\d\.\d))");
}

/// Before C++11, GCC let a class give a value to a static constant that is no integer.
bool has_floating_class_constant(const SourceFile* file) {
  return matches(file->text(),
                 R"((?m)^[ \t]+(static\s+const|const\s+static)\s+(float|double)\s+\w+\s*=)") &&
         matches(file->text(), R"(\b(class|struct)\s+\w+[^;{]*\{)");
}

bool shows_windows(const SourceFile* file) {
  return contains(file->text(), "\r\n") ||
         std::ranges::any_of(file->outline.includes, [](const Include& include) {
           return is_listed(to_lower(include.text),
                            "conio.h device_launch_parameters.h stdafx.h windows.h");
         });
}

bool was_written_for_laxer_compiler(const Reading& reading, const PortedBuild& build) {
  if (build.form == PortedBuild::Form::loose_files) {
    return std::ranges::any_of(reading.files, shows_windows);
  }
  return build.form == PortedBuild::Form::visual_studio || build.names_dropped_architecture;
}

struct InstructionSet {
  /// A pattern for the intrinsics that need it.
  std::string_view intrinsics;
  std::string_view option;
};

/// MSVC compiles any intrinsic, and GCC only those of the instructions that it is told of.
constexpr std::array instruction_sets = std::to_array<InstructionSet>({
    {R"(\b_mm512_\w+\s*\()", "-mavx512f"},
    {R"(\b_mm(256)?_fn?m(add|sub)_\w+\s*\()", "-mfma"},
    {R"(\b_mm256_(\w+_ep[iu]\d+|\w*gather\w+|(and|x?or)_si256)\s*\()", "-mavx2"},
    {R"(\b_mm256_\w+\s*\()", "-mavx"},
    {R"(\b_mm_(dp_p|hadd_|blend|floor_|ceil_|round_|mullo_epi32|m(in|ax)_epi32|shuffle_epi8|abs_epi|cvtep[iu]8_))",
     "-msse4.2"},
});

void add_host_option(const std::string& option, PortedSource& source) {
  const bool is_cuda = source.language == Language::cuda;
  add_once(source.settings, {Setting::Kind::option,
                             is_cuda ? "-Xcompiler=" + option : option,
                             {When::Toolchain::not_msvc}});
}

/// Only the source's own text counts, since a library's header tests for the instructions itself.
void allow_intrinsics(const Reading& reading, PortedSource& source) {
  const auto file = std::ranges::find(reading.files, source.path, &SourceFile::path);
  if (file == reading.files.end() || matches((*file)->text(), "__(AVX|SSE)\\w*__|cpuid")) {
    return;
  }
  for (const InstructionSet& set : instruction_sets) {
    if (matches((*file)->text(), set.intrinsics)) {
      add_host_option(std::string(set.option), source);
    }
  }
}

}  // namespace

void allow_what_was_allowed(const Reading& reading, const PortedBuild& build,
                            PortedSource& source) {
  if (build.form == PortedBuild::Form::visual_studio && source.language != Language::fortran) {
    allow_intrinsics(reading, source);
  }
  if (source.language != Language::cxx && source.language != Language::cuda) {
    return;
  }
  const bool is_lax = was_written_for_laxer_compiler(reading, build) ||
                      std::ranges::any_of(reading.files, has_floating_class_constant);
  if (is_lax) {
    add_host_option("-fpermissive", source);
  }
  if (is_lax ||
      (source.standard.empty() && std::ranges::any_of(reading.files, may_narrow_in_table))) {
    add_host_option("-Wno-narrowing", source);
  }
  if (source.language == Language::cuda &&
      std::ranges::any_of(reading.files, calls_overloaded_math)) {
    add_once(source.settings, {Setting::Kind::option, "--expt-relaxed-constexpr"});
  }
}

void allow_common_variables(const std::vector<Reading>& readings, PortedTarget& target) {
  std::map<std::string_view, std::set<std::size_t>> definers;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    for (const SourceFile* const file : readings[i].files) {
      for (const std::string_view variable : file->outline.variables) {
        definers[variable].insert(i);
      }
    }
  }
  const auto is_in_c = [&](std::size_t i) { return target.sources[i].language == Language::c; };
  const bool is_needed = std::ranges::any_of(definers, [&](const auto& entry) {
    return entry.second.size() > 1 && std::ranges::any_of(entry.second, is_in_c);
  });
  for (PortedSource& source : target.sources) {
    if (is_needed && source.language == Language::c) {
      add_once(source.settings, {Setting::Kind::option, "-fcommon", {When::Toolchain::not_msvc}});
    }
  }
}

}  // namespace cuweld
