// A compile_commands.json says how each file really is compiled, so it settles every doubt.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "build/flags.hpp"
#include "build/readers.hpp"
#include "build/scripts/shell_words.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view database_name = "compile_commands.json";
constexpr std::uintmax_t largest_database = std::uintmax_t{256} << 20;

/// Build folders lie in the root, as build does, or a little deeper, as build/release does.
void find_databases(const fs::path& folder, int levels_left, std::vector<fs::path>& found) {
  std::error_code ignored;
  if (fs::is_regular_file(folder / database_name, ignored)) {
    found.push_back(folder / database_name);
  }
  if (levels_left == 0) {
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.is_directory(ignored)) {
      const bool holds_builds = matches(entry.path().filename().string(), "(?i)build|^out$");
      find_databases(entry.path(), holds_builds ? levels_left - 1 : 0, found);
    }
  }
}

/// A build file that was saved after the database was written, or null.
const SourceFile* newer_build_file(const SourceTree& tree, const fs::path& database) {
  // Files that were copied or checked out together differ by a moment.
  const auto written = fs::last_write_time(database) + std::chrono::seconds(1);
  for (const SourceFile& file : tree.files()) {
    std::error_code ignored;
    if ((file.kind == FileKind::cmake || file.kind == FileKind::makefile) &&
        fs::last_write_time(tree.root() / file.path, ignored) > written) {
      return &file;
    }
  }
  return nullptr;
}

/// On Windows a backslash parts folders, unless a quote follows it.
std::vector<std::string> words_of_command(const std::string& command, const std::string& folder) {
  const bool is_from_windows = matches(folder, "^[A-Za-z]:");
  return split_words(is_from_windows ? pattern(R"(\\(?!"))").replace(command, "/") : command);
}

struct Entry {
  const SourceFile* file;
  /// CMake's target, if the object's path names one.
  std::string target;
  Step step;
};

class EntryReader {
 public:
  EntryReader(const SourceTree& tree, const fs::path& database)
      : tree_(tree),
        roots_{logical_path(tree.root()), fs::canonical(tree.root())},
        database_folder_(logical_path(database).parent_path()) {}

  /// Nothing if the entry is not for one of the tree's sources.
  [[nodiscard]] std::optional<Entry> read(const nlohmann::json& entry) const {
    const fs::path folder = database_folder_ / entry.value("directory", "");
    const auto locate = [&](const std::string& path) { return in_tree(folder / path); };
    const SourceFile* const file = tree_.at(locate(entry.at("file").get<std::string>()));
    std::vector<std::string> words = entry.contains("arguments")
                                         ? entry["arguments"].get<std::vector<std::string>>()
                                         : words_of_command(entry.at("command"), folder.string());
    // A launcher such as ccache may come first.
    const auto program = std::ranges::find_if(
        words, [](const std::string& word) { return tool_named(word) != Tool::none; });
    if (file == nullptr || !language_by_name(file->path) || program == words.end()) {
      return std::nullopt;
    }
    Step step{
        .system = BuildSystem::script, .program = program_named(*program), .place = {file, 1}};
    words.erase(words.begin(), program + 1);
    words = with_options_files(words, step.tool(), [&](const std::string& name) {
      return fs::is_regular_file(folder / name) ? std::optional(read_file(folder / name))
                                                : std::nullopt;
    });
    add_flags(words_from(words), step);
    if (const Flag* const unread = step.find(Role::options_file)) {
      step.doubt = fmt::format("{} names {}, which is missing", database_name, unread->value);
    }
    const Flag* const output = step.find(Role::output);
    std::string target;
    if (output != nullptr) {
      target = search(output->value, R"(CMakeFiles/([^/]+)\.dir/)")[1];
    }
    locate_paths(step, locate);
    return Entry{file, target, std::move(step)};
  }

 private:
  [[nodiscard]] std::string in_tree(const fs::path& path) const {
    const fs::path full = path.lexically_normal();
    for (const fs::path& root : roots_) {
      if (is_inside(full, root)) {
        return full.lexically_relative(root).generic_string();
      }
    }
    // Tools on Windows differ in the case that they give a drive or a folder.
    const std::string start = (roots_[0] / "").generic_string();
    if (on_windows && to_lower(full.generic_string()).starts_with(to_lower(start))) {
      return full.generic_string().substr(start.size());
    }
    return full.generic_string();
  }

  const SourceTree& tree_;
  std::array<fs::path, 2> roots_;
  fs::path database_folder_;
};

/// The database cannot say where anything was written, so the places come from the old step.
Step with_places_of(Step step, const Step& worked_out) {
  step.system = worked_out.system;
  step.place = worked_out.place;
  const bool names_architectures = worked_out.has(Role::architecture);
  std::erase_if(step.flags, [&](const Flag& flag) {
    return names_architectures && flag.role == Role::architecture;
  });
  for (Flag& flag : step.flags) {
    const Flag* const twin =
        worked_out.find([&](const Flag& one) { return one.text == flag.text; });
    flag.place = twin != nullptr ? twin->place : step.place;
  }
  return step;
}

void apply_entries(std::vector<Entry> entries, Build& build) {
  std::unordered_multimap<const SourceFile*, std::pair<const BuildTarget*, BuildSource*>> listed;
  for (BuildTarget& target : build.targets) {
    for (BuildSource& source : target.sources) {
      listed.emplace(source.file, std::pair(&target, &source));
    }
  }
  BuildTarget rest{.name = "objects", .type = BuildTarget::Type::objects};
  for (Entry& entry : entries) {
    const Language language = language_in(entry.step, entry.file->path).value_or(Language::c);
    bool is_listed = false;
    const auto [first, last] = listed.equal_range(entry.file);
    for (auto one = first; one != last; ++one) {
      const auto [target, source] = one->second;
      const bool is_cmakes = source->compile->system == BuildSystem::cmake;
      const bool is_named = target->name == entry.target || target->link == nullptr;
      if (entry.target.empty() || (is_cmakes && is_named)) {
        *source = {source->path, entry.file, language,
                   build.add_step(with_places_of(entry.step, *source->compile))};
        is_listed = true;
      }
    }
    if (!is_listed) {
      rest.sources.push_back(
          {entry.file->path, entry.file, language, build.add_step(std::move(entry.step))});
    }
  }
  if (!rest.sources.empty()) {
    build.targets.push_back(std::move(rest));
  }
}

/// Gives the reason if the database cannot be used, and else nothing.
std::string use_database(const SourceTree& tree, const fs::path& database, Build& build) {
  if (const SourceFile* const newer = newer_build_file(tree, database)) {
    return fmt::format("{} is newer; configure again to bring it up to date", newer->path);
  }
  if (fs::file_size(database) > largest_database) {
    return fmt::format("it is past the limit of {} MiB", largest_database >> 20);
  }
  std::vector<Entry> entries;
  try {
    const EntryReader reader(tree, database);
    const std::string text = as_utf8(SavedText(read_file(database)).text());
    for (const nlohmann::json& one : nlohmann::json::parse(text)) {
      if (std::optional<Entry> entry = reader.read(one)) {
        entries.push_back(std::move(*entry));
      }
    }
  } catch (const nlohmann::json::exception&) {
    return "it is not a valid list of commands";
  } catch (const Error& error) {
    return error.what();
  }
  if (entries.empty()) {
    return "it names none of these sources; if the project was moved, configure again";
  }
  apply_entries(std::move(entries), build);
  return {};
}

}  // namespace

void read_compile_commands(const SourceTree& tree, Build& build) {
  std::vector<fs::path> databases;
  if (!tree.files().empty()) {
    find_databases(tree.root(), 3, databases);
  }
  std::ranges::sort(databases, std::greater(), [](const fs::path& database) {
    return std::pair(fs::last_write_time(database), database);
  });
  std::string first_refusal;
  for (const fs::path& database : databases) {
    const std::string reason = use_database(tree, database, build);
    if (reason.empty()) {
      return;
    }
    if (first_refusal.empty()) {
      first_refusal = fmt::format("{} was not used: {}",
                                  database.lexically_relative(tree.root()).string(), reason);
    }
  }
  if (!first_refusal.empty()) {
    build.notes.push_back(first_refusal);
  }
}

}  // namespace cuweld
