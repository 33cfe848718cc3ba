#include "source/source_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "support/file_identity.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_left_out(const fs::path& folder) {
  std::error_code ignored;
  const std::string name = folder.filename().string();
  return name.starts_with('.') || is_any_of(name, {"CMakeFiles", "node_modules"}) ||
         (fs::exists(folder / "CMakeCache.txt", ignored) &&
          !fs::exists(folder / "CMakeLists.txt", ignored)) ||
         fs::exists(folder / "pyvenv.cfg", ignored) ||
         fs::exists(folder / "cuweld_enable_cuda.cmake", ignored);
}

std::size_t shared_ending(std::string_view a, std::string_view b) {
  return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

std::size_t shared_start(std::string_view a, std::string_view b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

}  // namespace

FileKind kind_of(const fs::path& path) {
  using enum FileKind;
  // A name, or an ending in lower case.
  static const std::unordered_map<std::string_view, FileKind> kinds = {
      {".c", c},
      {".cpp", cxx},
      {".cc", cxx},
      {".cxx", cxx},
      {".c++", cxx},
      {".cu", cuda},
      {".h", header},
      {".hh", header},
      {".hpp", header},
      {".hxx", header},
      {".cuh", header},
      {".inl", header},
      {".inc", header},
      {".ipp", header},
      {".tpp", header},
      {".tcc", header},
      {".f", fortran},
      {".for", fortran},
      {".f77", fortran},
      {".f90", fortran},
      {".f95", fortran},
      {".f03", fortran},
      {".f08", fortran},
      {"CMakeLists.txt", cmake},
      {".cmake", cmake},
      {"CMakePresets.json", presets},
      {"GNUmakefile", makefile},
      {".mk", makefile},
      {".mak", makefile},
      {".make", makefile},
      {".sh", script},
      {".bash", script},
      {".slurm", script},
      {".vcxproj", visual_studio},
      {".vcproj", visual_studio},
      {".props", visual_studio},
      {".targets", visual_studio},
      {".vcxitems", visual_studio},
      {".vsprops", visual_studio},
      {".sln", visual_studio},
      {".slnx", visual_studio},
      {"setup.py", other_build},
      {"meson.build", other_build},
      {"BUILD", other_build},
      {"SConstruct", other_build},
      {".bzl", other_build},
      {".bazel", other_build},
      {".pro", other_build},
      {".pri", other_build},
      {".am", other_build},
      {".ac", other_build},
      {".bat", other_build}};
  const std::string name = path.filename().string();
  const std::string ending = path.extension().string();
  if (ending == ".C") {
    return cxx;
  }
  if (const auto by_ending = kinds.find(to_lower(ending)); by_ending != kinds.end()) {
    return by_ending->second;
  }
  if (const auto by_name = kinds.find(name); by_name != kinds.end() && !name.starts_with('.')) {
    return by_name->second;
  }
  return to_lower(name).starts_with("makefile") ? makefile : other;
}

std::string_view SourceFile::line(unsigned number) const {
  if (line_starts.empty()) {
    line_starts.push_back(0);
    for (std::size_t at = 0; at < text().size(); ++at) {
      if (is_code() ? ends_line(text(), at) : text()[at] == '\n') {
        line_starts.push_back(at + 1);
      }
    }
  }
  const std::string_view whole = text();
  if (number - 1 >= line_starts.size()) {
    return whole.substr(whole.size());
  }
  const std::size_t start = line_starts[number - 1];
  const std::size_t end = number < line_starts.size() ? line_starts[number] - 1 : whole.size();
  return whole.substr(start, end - start);
}

std::string_view SourceFile::indent_of_line(unsigned number) const {
  const std::string_view whole = line(number);
  return whole.substr(0, whole.find_first_not_of(" \t"));
}

SourceTree::SourceTree(fs::path root, const std::vector<fs::path>& parts, std::size_t most_entries)
    : root_(std::move(root)) {
  for (const fs::path& part : parts) {
    if (fs::is_directory(root_ / part)) {
      add_folder(part, most_entries);
    } else {
      add_file(part);
    }
  }
  link_files();
}

SourceTree::SourceTree(const SourceTree& before, const FileSet& written)
    : root_(before.root_), skipped_(before.skipped_) {
  for (const SourceFile& file : before.files_) {
    const auto changed = written.find(file.path);
    add_text(file.path, changed != written.end() ? SavedText(changed->second) : file.saved);
  }
  for (const auto& [path, bytes] : written) {
    if (before.at(path) == nullptr) {
      add_text(path, SavedText(bytes));
    }
  }
  link_files();
}

void SourceTree::link_files() {
  for (SourceFile& file : files_) {
    for (const Function& function : file.outline.functions) {
      functions_[function.text].push_back({&file, &function});
    }
    names_.insert(file.outline.names.begin(), file.outline.names.end());
    for (const Include& include : file.outline.includes) {
      file.included.push_back(resolve(file, include));
      if (file.included.back() != nullptr && file.included.back() != &file) {
        by_path_.at(file.included.back()->path)->is_included = true;
      }
    }
    for (const std::string& name : file.fortran.includes) {
      if (const SourceFile* const found = resolve(file, {{name}})) {
        by_path_.at(found->path)->is_included = true;
      }
    }
  }
}

void SourceTree::add_folder(const fs::path& folder, std::size_t& entries_left) {
  std::vector<fs::directory_entry> entries;
  std::error_code failure;
  for (fs::directory_iterator entry(root_ / folder, failure);
       !failure && entry != fs::end(entry) && entries_left > 0;
       entry.increment(failure), --entries_left) {
    entries.push_back(*entry);
  }
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_regular_file(failure)) {
      add_file(folder / entry.path().filename());
    }
  }
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_directory(failure) && !is_link(entry.path()) && !is_left_out(entry.path())) {
      add_folder(folder / entry.path().filename(), entries_left);
    }
  }
}

void SourceTree::add_file(const fs::path& path) {
  const FileKind kind = kind_of(path);
  const std::string name = path.lexically_normal().generic_string();
  if (kind == FileKind::other || by_path_.contains(name) || name.starts_with("._") ||
      contains(name, "/._")) {
    return;
  }
  try {
    if (!fs::is_regular_file(root_ / path) || fs::file_size(root_ / path) > largest_file) {
      skipped_.push_back({name, fmt::format("is not a plain file within the limit of {} MiB",
                                            largest_file >> 20)});
      return;
    }
    SavedText saved(read_file(root_ / path));
    if (contains(saved.text(), std::string_view("\0", 1))) {
      skipped_.push_back({name, "is not text"});
      return;
    }
    add_text(name, std::move(saved));
  } catch (const Error& error) {
    skipped_.push_back({name, fmt::format("is unreadable: {}", error.what())});
  }
}

void SourceTree::add_text(const std::string& path, SavedText saved) {
  const FileKind kind = kind_of(path);
  files_.push_back({path, kind, std::move(saved)});
  SourceFile& file = files_.back();
  by_path_[path] = &file;
  by_name_.emplace(to_lower(fs::path(path).filename().string()), &file);
  if (file.is_code()) {
    file.outline = read_outline(file.text());
  } else if (kind == FileKind::fortran) {
    file.fortran = read_fortran(file.text(), has_fixed_form(file.path));
  } else if (kind == FileKind::cmake) {
    file.cmake = read_cmake(file.text());
  }
}

void SourceTree::require_none_held_open() const {
  for (const UnreadFile& file : skipped_) {
    if (is_held_open(root_ / file.path, Access::write)) {
      throw held_open_error(root_ / file.path);
    }
  }
}

const SourceFile* SourceTree::at(const fs::path& path) const {
  const auto found = by_path_.find(path.lexically_normal().generic_string());
  return found != by_path_.end() ? found->second : nullptr;
}

// With no search path to go by, the file that is closest in the tree is the likeliest.
const SourceFile* SourceTree::resolve(const SourceFile& from, const Include& include) const {
  const std::string name = replace_all(include.text, "\\", "/");
  if (const SourceFile* const beside = include.is_angled ? nullptr : at(from.folder() / name)) {
    return beside;
  }
  const SourceFile* best = nullptr;
  const auto [first, last] = by_name_.equal_range(to_lower(name.substr(name.rfind('/') + 1)));
  for (auto entry = first; entry != last; ++entry) {
    const std::string path = "/" + entry->second->path;
    const bool fits = path.ends_with("/" + name) && entry->second != &from &&
                      (!include.is_angled || contains(name, "/") || path == "/" + name ||
                       matches(path, R"(/(?i:inc|include|common|src)/[^/]*$)"));
    if (fits && (best == nullptr || shared_start(entry->second->path, from.path) >
                                        shared_start(best->path, from.path))) {
      best = entry->second;
    }
  }
  return best;
}

std::vector<const SourceFile*> SourceTree::files_in(const std::string& folder) const {
  std::vector<const SourceFile*> found;
  for (auto entry = by_path_.lower_bound(folder);
       entry != by_path_.end() && entry->first.starts_with(folder); ++entry) {
    found.push_back(entry->second);
  }
  return found;
}

const SourceFile* SourceTree::nearest_to(std::string_view foreign_path) const {
  const std::string path = "/" + to_lower(replace_all(foreign_path, "\\", "/"));
  const SourceFile* best = nullptr;
  std::size_t best_length = 0;
  const auto [first, last] = by_name_.equal_range(path.substr(path.rfind('/') + 1));
  for (auto entry = first; entry != last; ++entry) {
    if (const std::size_t length = shared_ending("/" + to_lower(entry->second->path), path);
        length > best_length) {
      best = entry->second;
      best_length = length;
    }
  }
  return best;
}

const std::vector<Definition>& SourceTree::functions(std::string_view name) const {
  static const std::vector<Definition> none;
  const auto found = functions_.find(name);
  return found != functions_.end() ? found->second : none;
}

std::vector<const SourceFile*> reach(const SourceFile& file, const IncludeFilter& follows) {
  std::vector<const SourceFile*> found = {&file};
  std::unordered_set<const SourceFile*> seen = {&file};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const SourceFile& from = *found[next];
    for (std::size_t i = 0; i < from.included.size(); ++i) {
      if (from.included[i] != nullptr && (!follows || follows(from.outline.includes[i])) &&
          seen.insert(from.included[i]).second) {
        found.push_back(from.included[i]);
      }
    }
  }
  return found;
}

}  // namespace cuweld
