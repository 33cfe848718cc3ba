#include "diagnose/fixes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diagnose/compat_header.hpp"
#include "diagnose/compat_includes.hpp"
#include "diagnose/file_edits.hpp"
#include "support/file_identity.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

const SourceFile* compat_header_in(const SourceTree& tree) {
  const auto found = std::ranges::find_if(tree.files(), [](const SourceFile& file) {
    return fs::path(file.path).filename() == compat_header_name;
  });
  return found != tree.files().end() ? &*found : nullptr;
}

/// Those that retire an #include come first, since no other edit to that line is then needed.
std::vector<const Finding*> in_order_of_repair(const Findings& findings) {
  std::vector<const Finding*> ordered;
  for (const Finding& finding : findings) {
    if (!finding.repair.empty()) {
      ordered.push_back(&finding);
    }
  }
  std::stable_partition(ordered.begin(), ordered.end(),
                        [](const Finding* one) { return !one->repair.retired_includes.empty(); });
  return ordered;
}

class Fixer {
 public:
  Fixer(const SourceTree& tree, Plan& plan) : plan_(plan), header_(compat_header_in(tree)) {}

  void take(const Finding& finding) {
    const Repair& repair = finding.repair;
    const auto is_writable = [&](const SourceFile* file) { return can_write(*file); };
    const auto fits = [&](const SourceEdit& edit) { return edits_of(*edit.file).can_take(edit); };
    if (!std::ranges::all_of(files_of(repair), is_writable) ||
        !std::ranges::all_of(repair.edits, fits)) {
      return;
    }
    for (const SourceEdit& edit : repair.edits) {
      edits_of(*edit.file).add(edit);
    }
    for (const RetiredInclude& retired : repair.retired_includes) {
      edits_of(*retired.file).reserve(whole_line_of(*retired.file, *retired.include));
      includes_[retired.file].retired.push_back(retired);
      if (retired.is_replaced) {
        includers_.insert(retired.file);
      }
    }
    for (const CompatUse& use : repair.uses) {
      take_use(use);
    }
    if (repair.recoded != nullptr) {
      recoded_.insert(repair.recoded);
    }
    fixed_.push_back(&finding);
  }

  Fixes finish() {
    const std::string header = path_of_header();
    for (const auto& [file, changes] : includes_) {
      for (const SourceEdit& edit : edits_to_includes(*file, changes, header)) {
        edits_of(*file).add(edit);
      }
    }
    for (const auto& [file, edits] : edits_) {
      if (!edits.empty()) {
        plan_.rewrite(*file, edits.result());
      }
    }
    for (const SourceFile* const file : recoded_) {
      plan_.rely_on(*file);
      plan_.write(file->path, "\xEF\xBB\xBF" + edits_of(*file).result());
    }
    write_header(header);
    Fixes fixes{fixed_.size(), notes_};
    tell_of("fixed", 1, [](const Finding& one) { return one.message; }, fixes.lines);
    // Each place of a warning is to be looked at, so more of those are named.
    tell_of("warning", 20, [](const Finding& one) { return one.repair.warning; }, fixes.lines);
    return fixes;
  }

 private:
  [[nodiscard]] std::vector<const SourceFile*> files_of(const Repair& repair) const {
    std::vector<const SourceFile*> files = {repair.recoded};
    std::ranges::transform(repair.edits, std::back_inserter(files), &SourceEdit::file);
    std::ranges::transform(repair.retired_includes, std::back_inserter(files),
                           &RetiredInclude::file);
    for (const CompatUse& use : repair.uses) {
      files.insert(files.end(), {use.file, header_});
    }
    std::erase(files, nullptr);
    return files;
  }

  bool can_write(const SourceFile& file) {
    const auto [known, is_new] = writable_.try_emplace(&file, false);
    if (!is_new) {
      return known->second;
    }
    const fs::path real = fs::weakly_canonical(plan_.root() / file.path);
    if (!is_inside(real, fs::weakly_canonical(plan_.root()))) {
      notes_.push_back(fmt::format(
          "note: {} was not fixed: it is a symlink that leads out of the project", file.path));
    } else if (is_read_only(real)) {
      notes_.push_back(fmt::format("note: {} was not fixed: it is read-only", file.path));
    } else {
      known->second = true;
    }
    return known->second;
  }

  FileEdits& edits_of(const SourceFile& file) {
    return edits_.try_emplace(&file, file).first->second;
  }

  void take_use(const CompatUse& use) {
    names_.insert(use.name);
    if (use.file == nullptr) {
      return;
    }
    includers_.insert(use.file);
    unsigned& first = includes_[use.file].first_use;
    const unsigned line = std::max(use.line, 1U);
    first = first == 0 ? line : std::min(first, line);
  }

  /// A new one goes into the deepest folder that holds all the files that include it.
  [[nodiscard]] std::string path_of_header() const {
    if (header_ != nullptr) {
      return header_->path;
    }
    std::vector<fs::path> files;
    std::ranges::transform(includers_, std::back_inserter(files), &SourceFile::path);
    return (common_folder(files) / compat_header_name).generic_string();
  }

  void write_header(const std::string& path) {
    if (header_ != nullptr) {
      const std::string addition = compat_header_addition(names_, header_->text());
      if (!addition.empty()) {
        const auto edited = edits_.find(header_);
        const std::string text = edited != edits_.end() ? edited->second.result() : header_->text();
        plan_.rewrite(*header_, text + header_->saved.with_line_ends(addition));
      }
    } else if (!includers_.empty()) {
      plan_.write(path, compat_header_addition(names_, ""));
      notes_.push_back(fmt::format("note: {} is new, and has what the fixed code needs", path));
    }
  }

  /// A line for each different text, with its first places as they are after the edits.
  void tell_of(std::string_view label, std::size_t most_places,
               std::string (*text_of)(const Finding&), std::vector<std::string>& lines) {
    std::map<std::string, std::vector<const Place*>> places;
    for (const Finding* const finding : fixed_) {
      places[text_of(*finding)].push_back(&finding->place);
    }
    places.erase("");
    for (const auto& [text, all] : places) {
      std::string line = fmt::format("{}: {}: {}", label, place_now(*all[0]), text);
      const std::size_t named = std::min(all.size(), most_places);
      for (std::size_t i = 1; i < named; ++i) {
        line += (i == 1 ? "\n  also at " : ", ") + place_now(*all[i]);
      }
      if (named < all.size()) {
        line += fmt::format(" (and {})", counted(all.size() - named, "more place"));
      }
      lines.push_back(std::move(line));
    }
  }

  std::string place_now(const Place& place) {
    const unsigned line =
        place.file != nullptr ? edits_of(*place.file).line_after_edits(place.line) : place.line;
    return fmt::format("{}:{}", place.path(), line);
  }

  Plan& plan_;
  /// Null until a fix has written one.
  const SourceFile* header_;
  std::map<const SourceFile*, bool> writable_;
  std::map<const SourceFile*, FileEdits> edits_;
  std::map<const SourceFile*, IncludeChanges> includes_;
  std::set<const SourceFile*> includers_;
  std::set<const SourceFile*> recoded_;
  std::set<std::string> names_;
  std::vector<const Finding*> fixed_;
  std::vector<std::string> notes_;
};

/// The CMakeLists.txt files that a plan writes, and the tree's other CMake files that it edits.
FileSet build_files_in(const Plan& plan, const SourceTree& tree) {
  FileSet files = plan.written_files();
  std::erase_if(files, [&](const auto& file) {
    const SourceFile* const old = tree.at(file.first);
    return !file.first.ends_with("CMakeLists.txt") && (old == nullptr || !old->is_build_file());
  });
  return files;
}

}  // namespace

Fixes plan_certain_fixes(const SourceTree& tree, const Findings& findings, Plan& plan) {
  Fixer fixer(tree, plan);
  for (const Finding* const finding : in_order_of_repair(findings)) {
    fixer.take(*finding);
  }
  return fixer.finish();
}

Fixes plan_fixes_until_settled(const Project& project, const Findings& findings,
                               const std::function<Findings(const Project&)>& find, Plan& plan) {
  constexpr int most_passes = 3;
  Plan first(plan.root());
  Fixes all = plan_certain_fixes(project, findings, first);
  FileSet written = first.written_files();
  // The build that the plan writes may show more than the old one did, so later passes read that.
  const FileSet new_build = build_files_in(plan, project);
  const auto build_files =
      new_build.empty() ? Project::BuildFiles::all : Project::BuildFiles::only_cmake;
  bool has_changed = !written.empty() || !new_build.empty();
  for (int pass = 1; pass < most_passes && has_changed; ++pass) {
    FileSet changed = written;
    changed.insert(new_build.begin(), new_build.end());
    const Project fixed(project, changed, build_files);
    Plan next(plan.root());
    const Fixes more = plan_certain_fixes(fixed, find(fixed), next);
    has_changed = !next.empty();
    all.count += more.count;
    for (const std::string& line : more.lines) {
      add_once(all.lines, line);
    }
    for (const auto& [path, bytes] : next.written_files()) {
      written[path] = bytes;
    }
  }
  for (const auto& [path, bytes] : written) {
    if (const SourceFile* const original = project.at(path)) {
      plan.rely_on(*original);
    }
    plan.write(path, bytes);
  }
  return all;
}

}  // namespace cuweld
