#include "diagnose/repairs/missing_headers.hpp"

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "diagnose/compat_includes.hpp"
#include "diagnose/reading/declared_names.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

using HeaderSet = std::set<std::string_view>;

void add_with_its_includes(std::string_view header, HeaderSet& headers) {
  headers.insert(header);
  if (const std::vector<std::string>* const brought = headers_brought_by(header)) {
    headers.insert(brought->begin(), brought->end());
  }
}

SourceEdit include_above(const UnitUse& where, std::string_view header, bool is_on_windows) {
  const std::string line = fmt::format("#include <{}>\n", header);
  const std::size_t place = place_for_include(*where.file, where.use->line);
  return {where.file, std::string_view(where.file->text()).substr(place, 0),
          is_on_windows ? line : "#ifndef _WIN32\n" + line + "#endif\n"};
}

bool can_be_meant(const Unit& unit, const NameUse& use, const DeclaringHeader& declaring) {
  // Many classes have functions of these names, so they count only beside Windows' header for them.
  if (is_any_of(use.name, {"read", "write", "close", "lseek"})) {
    return std::ranges::count(unit.outside, "io.h", &OutsideInclude::header) > 0;
  }
  if (unit.is_c()) {
    // C takes a call for a declaration.
    return declaring.scope.empty() && use.form != NameUse::Form::call;
  }
  // A container's iterator leads a call to std by itself.
  return !use.scope.empty() || declaring.scope.empty() || unit.uses_namespace_std() ||
         use.is_given_iterator;
}

/// A tree may carry its own Thrust, and code may add to std.
bool has_own_namespace(const Unit& unit, const NameUse& use) {
  return !use.scope.empty() && unit.declares(use.scope) && unit.declares(use.name);
}

/// `name` is size_t or NULL.
bool lacks_basic_name(const Unit& unit, std::string_view header, std::string_view name) {
  const bool has_size_t_only_in_std =
      is_listed(header,
                "vector map set list array utility limits deque stack queue tuple unordered_map "
                "unordered_set numeric");
  return (has_size_t_only_in_std && (name == "NULL" || !unit.uses_namespace_std())) ||
         is_windows_header(header) ||
         is_listed(header, "assert.h ctype.h errno.h float.h limits.h stdarg.h stdint.h");
}

const NameUse* first_use_of(std::string_view name, const FileNames& names) {
  const auto found = std::ranges::find_if(names.uses, [&](const NameUse& use) {
    return use.name == name && use.scope.empty() && use.is_certain && !use.is_in_macro;
  });
  return found != names.uses.end() ? &*found : nullptr;
}

/// Nearly every header from outside declares size_t and NULL. So they are missing only where a host
/// source has read none of those.
std::optional<MissingHeader> early_use_of(std::string_view name, const Units& units,
                                          const Unit& unit) {
  if (unit.is_cuda || units.is_own_name(unit, name) || on_windows) {
    return std::nullopt;
  }
  for (const ReadLines& lines : reading_order(units, *unit.source)) {
    const NameUse* const use = first_use_of(name, units.names_in(*lines.file));
    if (use != nullptr && use->line < lines.end && lines.is_certain) {
      const UnitUse where = {lines.file, use, true};
      return MissingHeader{where, "stddef.h", include_above(where, "stddef.h", true)};
    }
    if (lines.outside && !lacks_basic_name(unit, lines.outside->header, name)) {
      break;
    }
  }
  return std::nullopt;
}

/// Other libraries seldom include Thrust, so what the source has of it is then known.
bool has_only_known_parts_of_thrust(const Unit& unit) {
  return std::ranges::none_of(unit.outside, [](const OutsideInclude& one) {
    return !is_known_header(one.header) && matches(one.header, "^(thrust|cub|cusp)/");
  });
}

/// Tells whether a header of the project uses a name before its source has included what declares
/// it.
class IncludeOrder {
 public:
  IncludeOrder(const Units& units, const Unit& unit) {
    if (unit.is_cuda) {
      note_read(nvccs_own_headers, 0);
    }
    std::size_t step = 0;
    for (const ReadLines& lines : reading_order(units, *unit.source)) {
      steps_[lines.file].emplace(lines.end, ++step);
      // A header of which nothing is known may declare anything.
      if (lines.outside && lines.outside->is_certain && !is_known_header(lines.outside->header)) {
        first_unknown_ = std::min(first_unknown_, step);
      } else if (lines.outside) {
        note_read(lines.outside->header, step);
      }
    }
  }

  [[nodiscard]] bool comes_too_late(std::string_view header, const UnitUse& where) const {
    const auto of_file = steps_.find(where.file);
    const auto read = first_read_.find(header);
    if (of_file == steps_.end() || read == first_read_.end() || where.use->scope != "std" ||
        where.use->is_in_macro) {
      return false;
    }
    const std::size_t used = of_file->second.upper_bound(where.use->line)->second;
    return used <= read->second && used <= first_unknown_;
  }

 private:
  void note_read(std::string_view header, std::size_t step) {
    HeaderSet brought;
    add_with_its_includes(header, brought);
    for (const std::string_view one : brought) {
      first_read_.try_emplace(one, step);
    }
  }

  /// When each run of a file's lines is read, by the line that ends it.
  std::map<const SourceFile*, std::map<unsigned, std::size_t>> steps_;
  std::map<std::string_view, std::size_t> first_read_;
  std::size_t first_unknown_ = SIZE_MAX;
};

/// The index of the finding at each line of each file.
using FindingsByLine = std::map<std::pair<const SourceFile*, unsigned>, std::size_t>;

/// A line has one finding, with all of its edits.
void report_missing(MissingHeader one, FindingsByLine& by_line, Findings& findings) {
  const NameUse& use = *one.where.use;
  const auto [entry, is_new] = by_line.try_emplace({one.where.file, use.line}, findings.size());
  if (is_new) {
    const std::string scope = use.scope.empty() ? "" : std::string(use.scope) + "::";
    findings.push_back(about(scope + std::string(use.name), {one.where.file, use.line}, false));
    findings.back().fix = "run cuweld check --fix, or add this";
  }
  Finding& finding = findings[entry->second];
  finding.fix += fmt::format("\n#include <{}>", one.header);
  finding.repair.edits.push_back(std::move(one.edit));
}

}  // namespace

MissingHeaderFinder::MissingHeaderFinder(const Units& units)
    : units_(units),
      filter_([](const NameUse& use) { return header_that_declares(use) != nullptr; }),
      libraries_(units.finder()) {}

bool MissingHeaderFinder::understands(const Unit& unit) {
  return std::ranges::all_of(unit.outside, [&](const OutsideInclude& one) {
    // One that cannot be read is under an #if that is off, if the source builds at all.
    return is_known_header(one.header) || !one.is_certain ||
           libraries_.contents_of(one.header).has_value();
  });
}

std::vector<const LibraryContents*> MissingHeaderFinder::libraries_of(const Unit& unit) {
  std::vector<const LibraryContents*> found;
  // MSVC's headers bring so many more than GCC's that code from there relies on no library's.
  if (units_.finder().is_from_visual_studio()) {
    return found;
  }
  for (const OutsideInclude& one : unit.outside) {
    // A library that is only read under a condition cannot be relied on.
    if (is_known_header(one.header) || !one.is_certain) {
      continue;
    }
    if (const std::optional<LibraryContents>& library = libraries_.contents_of(one.header)) {
      found.push_back(&*library);
    }
  }
  return found;
}

std::vector<MissingHeader> MissingHeaderFinder::find(
    const Unit& unit, const std::function<bool(const UnitUse&)>& counts) {
  HeaderSet present;
  if (unit.is_cuda) {
    add_with_its_includes(nvccs_own_headers, present);
  }
  for (const OutsideInclude& one : unit.outside) {
    // A library that such a tree carries is configured for Windows, and may include less on Linux.
    const bool may_be_unread = !one.is_certain && units_.finder().is_from_visual_studio() &&
                               one.file->folder() != unit.source->folder();
    if (!may_be_unread) {
      add_with_its_includes(one.header, present);
    }
  }
  std::set<std::string_view> library_names;
  for (const LibraryContents* const library : libraries_of(unit)) {
    for (const std::string& header : library->headers) {
      add_with_its_includes(header, present);
    }
    library_names.insert(library->names.begin(), library->names.end());
  }
  // Each file gets what it uses itself, since other sources may read them in another order.
  const IncludeOrder order(units_, unit);
  std::vector<MissingHeader> missing;
  for (const UnitUse& where : filter_.uses_in(unit)) {
    const NameUse& use = *where.use;
    const DeclaringHeader& declaring = *header_that_declares(use);
    const bool needs_std = use.scope == "std" && declaring.scope.empty();
    const std::string_view header = needs_std ? declaring.header_with_std : declaring.header;
    const bool is_present = present.contains(header) && !order.comes_too_late(header, where);
    if (is_present || added_[where.file].contains(header) || !counts(where) ||
        !can_be_meant(unit, use, declaring) || has_own_namespace(unit, use) ||
        (use.scope.empty() &&
         (units_.is_own_name(unit, use.name) || library_names.contains(use.name)))) {
      continue;
    }
    missing.push_back({where, header, include_above(where, header, declaring.is_on_windows)});
    added_[where.file].insert(header);
  }
  return missing;
}

void check_missing_headers(const Project& project, Findings& findings) {
  const Units& units = project.units();
  MissingHeaderFinder finder(units);
  // A macro that is never used does no harm. But only code from Windows is in doubt of building.
  const auto counts = [&](const UnitUse& where) {
    return where.is_certain && (!on_windows || where.use->scope == "thrust") &&
           (!where.use->is_in_macro ||
            (units.finder().is_from_visual_studio() && where.use->form != NameUse::Form::type));
  };
  FindingsByLine by_line;
  std::set<const SourceFile*> given_stddef;
  for (const SourceFile* const source : units.built_sources()) {
    const Unit unit = units.unit_of(*source);
    if (units.may_have_forced_include(*source)) {
      continue;
    }
    std::vector<MissingHeader> missing;
    if (units.finder().is_from_visual_studio() || finder.understands(unit)) {
      missing = finder.find(unit, counts);
    } else if (has_only_known_parts_of_thrust(unit)) {
      missing = finder.find(unit, [&](const UnitUse& where) {
        return where.use->scope == "thrust" && counts(where);
      });
    }
    for (const std::string_view name : {"size_t", "NULL"}) {
      const std::optional<MissingHeader> early = early_use_of(name, units, unit);
      if (early && given_stddef.insert(early->where.file).second) {
        missing.push_back(*early);
      }
    }
    for (MissingHeader& one : missing) {
      report_missing(std::move(one), by_line, findings);
    }
  }
}

}  // namespace cuweld
