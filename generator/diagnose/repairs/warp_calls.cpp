#include <fmt/format.h>

#include <algorithm>

#include "diagnose/includes.hpp"
#include "diagnose/reading/convergence.hpp"
#include "diagnose/repairs/removed_api.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view returned_lanes_warning =
    "the mask names the whole warp, of which some lanes may have returned; see that no value is "
    "read from those";

/// HIP keeps the warp functions that CUDA removed, under the same names.
bool is_only_for_hip(const Includers& includers, const SourceFile& file) {
  const bool names_hip =
      matches(file.path, R"((?<![a-z])hip(?![a-z]))") || matches(file.text(), R"(\bhip(/|[A-Z]))");
  return names_hip && includers.cuda_sources_of(file).empty();
}

bool declares_overload(const Spot& name) {
  return name.is_call() && !name.is_in_macro() && name.compiled().by_nvcc() &&
         name.passage->scope_at(name.at) == Passage::Scope::file;
}

Repair with_mask(const Spot& call, Lanes lanes) {
  const std::string_view mask = lanes == Lanes::unknown ? "__activemask()" : "0xffffffff";
  const Tokens& tokens = call.tokens();
  // The mask keeps the spacing of the first argument, unless that is on the next line.
  const bool is_on_one_line = tokens[call.at + 2].line == call.line();
  const std::string_view gap(tokens[call.at + 1].text.data() + 1, tokens[call.at + 2].text.data());
  std::string opening = fmt::format("({},", mask);
  if (is_on_one_line) {
    opening = gap == " " ? fmt::format("( {},", mask) : opening + " ";
  }
  Repair repair = {.edits = {call.replaced_by(fmt::format("{}_sync", call.text())),
                             call.moved_to(call.at + 1).replaced_by(opening)}};
  if (lanes != Lanes::all) {
    repair.warning = lanes == Lanes::unknown ? active_lanes_warning : returned_lanes_warning;
  }
  return repair;
}

/// The uses of one function, such as __shfl_down.
class WarpFunction {
 public:
  WarpFunction(OldSources& sources, std::string_view name)
      : sources_(sources), name_(name), uses_(sources.find({name})) {
    for (const Spot& use : uses_) {
      if (declares_overload(use)) {
        add_once(overloading_files_, &use.file());
      }
    }
  }

  void report(Convergence& convergence, Findings& findings) {
    const Includers includers(sources_.tree());
    const SourceFile* file = nullptr;
    bool needs_repairs = false;
    for (const Spot& use : uses_) {
      if (file != &use.file()) {
        file = &use.file();
        needs_repairs = sources_.may_have_device_code(*file) &&
                        !is_only_for_hip(includers, *file) && !has_own_macro(*file);
      }
      if (needs_repairs) {
        report_use(use, convergence, findings);
      }
    }
  }

 private:
  bool has_own_macro(const SourceFile& file) {
    return std::ranges::any_of(sources_.definitions_of(name_, sources_.companions_of(file)),
                               [](const Spot& macro) { return macro.compiled().for_gpu(); });
  }

  void report_use(const Spot& use, Convergence& convergence, Findings& findings) {
    const bool is_overloaded = std::ranges::any_of(overloading_files_, [&](const SourceFile* one) {
      return has_item(sources_.companions_of(use.file()), one);
    });
    const bool is_alias = use.is_in_macro() && use.tokens().size() == use.passage->body() + 1;
    // nvcc's pass for the host still knows the old names, so only an overload clashes there.
    const bool is_compiled = is_overloaded ? use.compiled().by_nvcc() : use.compiled().for_gpu();
    if (!is_compiled || !(is_alias || (use.is_call() && !use.arguments().empty()))) {
      return;
    }
    Finding& finding = findings.emplace_back(describe_removal(*find_removed(name_), use));
    if (is_overloaded || is_alias) {
      // Overloads take no mask, so they and their callers all get the name of a function like them.
      finding.repair = use.renamed_to(fmt::format("cuweld{}", name_.substr(1)));
      finding.repair.warning = declares_overload(use) ? "" : active_lanes_warning;
    } else {
      finding.repair = with_mask(use, convergence.lanes_at(use));
    }
  }

  OldSources& sources_;
  std::string_view name_;
  std::vector<Spot> uses_;
  /// Those that declare it for further types.
  Files overloading_files_;
};

}  // namespace

void find_warp_calls(OldSources& sources, Findings& findings) {
  Convergence convergence(sources);
  for (const RemovedName& removed : removed_names()) {
    if (removed.is_warp_function()) {
      WarpFunction(sources, removed.name).report(convergence, findings);
    }
  }
}

}  // namespace cuweld
