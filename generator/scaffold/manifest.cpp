#include "scaffold/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "scaffold/kind_facts.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/toml_file.hpp"
#include "support/encoding.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr int format_version = 1;

std::string toml_string(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

// Keys are quoted here because toml++ 3.3 leaves some bare that must not be.
std::string toml_lines(const std::map<std::string, std::string>& entries) {
  std::string lines;
  for (const auto& [key, value] : entries) {
    lines += fmt::format("{} = {}\n", toml_string(key), toml_string(value));
  }
  return lines;
}

std::vector<int> version_numbers(std::string_view text) {
  std::vector<int> numbers;
  for (const std::string& part : split(text, '.')) {
    numbers.push_back(leading_number(part));
  }
  return numbers;
}

std::map<std::string, std::string> text_entries(const TomlFile& file, std::string_view section) {
  std::map<std::string, std::string> entries;
  for (const auto& [key, value] : file.table(section)) {
    if (!value.is_string()) {
      throw file.mistake(value, fmt::format("{} must be text in quotes", key.str()));
    }
    entries.emplace(key.str(), value.value_or(""));
  }
  return entries;
}

std::string manifest_bytes(Plan& plan) {
  const std::optional<std::string>& bytes = plan.read(std::string(manifest_name));
  if (!bytes) {
    throw Error((plan.root() / manifest_name).string() + " is not a file",
                "restore it from version control");
  }
  return *bytes;
}

void rewrite_manifest(Plan& plan, const std::map<std::string, std::string>& files,
                      bool changes_version) {
  const TomlFile file(plan.root() / manifest_name, manifest_bytes(plan));
  const SavedText saved(manifest_bytes(plan));
  std::vector<std::string> lines = split(saved.text(), '\n');
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    lines[i] += '\n';
  }
  const auto line_of = [&](const toml::node& node) -> std::string& {
    return lines.at(node.source().begin.line - 1);
  };
  if (changes_version) {
    std::string& version_line = line_of(*file.root().get("version"));
    version_line = replace_all(version_line, file.text("version"), version());
  }
  if (files != text_entries(file, "files")) {
    for (const auto& [path, hash] : file.table("files")) {
      line_of(hash).clear();
    }
    line_of(file.table("files")) = saved.with_line_ends("[files]\n" + toml_lines(files));
  }
  plan.write(std::string(manifest_name), saved.encode(fmt::format("{}", fmt::join(lines, ""))));
}

}  // namespace

Manifest read_manifest(Plan& plan) {
  const TomlFile file(plan.root() / manifest_name, manifest_bytes(plan));
  const toml::table& root = file.root();
  const auto require = [&](std::string_view key, bool is_sound) {
    if (!root.contains(key) || !is_sound) {
      throw root.contains(key)
          ? file.mistake(*root.get(key), fmt::format("this is no valid {}", key))
          : file.mistake(root, fmt::format("'{}' is missing", key));
    }
  };
  require("format", root["format"].value_or(0) > 0);
  if (root["format"].value_or(0) > format_version ||
      version_numbers(file.text("version")) > version_numbers(version())) {
    throw Error(
        fmt::format("this project is from a newer cuweld (version {}, format {}), and this is {}",
                    file.text("version"), root["format"].value_or(0), version()),
        "install the newer cuweld");
  }
  require("version", version_numbers(file.text("version")).size() == 3);
  require("name", !file.text("name").empty() && !objection_to_name(file.text("name")));
  require("kind", !file.text("kind").empty());
  require("files", !file.table("files").is_inline());
  return {file.text("name"), file.text("kind"), text_entries(file, "variables"),
          text_entries(file, "files"), read_kernel_keys(file)};
}

void update_manifest(Plan& plan, const std::map<std::string, std::string>& files) {
  rewrite_manifest(plan, files, true);
}

void record_files(Plan& plan, const std::map<std::string, std::string>& files) {
  rewrite_manifest(plan, files, false);
}

std::optional<fs::path> enclosing_project(const fs::path& start) {
  for (fs::path folder = logical_path(start); fs::is_directory(folder);
       folder = folder.parent_path()) {
    if (fs::exists(folder / manifest_name)) {
      return folder;
    }
    if (folder == folder.parent_path()) {
      break;
    }
  }
  return std::nullopt;
}

fs::path find_project(const fs::path& start) {
  if (const std::optional<fs::path> project = enclosing_project(start)) {
    return *project;
  }
  throw Error(
      fmt::format("there is no cuweld.toml in {} or above it", logical_path(start).string()),
      "go to a project's folder, or make this one a project with: cuweld adopt");
}

std::string to_toml(const Manifest& manifest) {
  const std::string kernel =
      manifest.kernel.empty() ? "" : "[kernel]\n" + toml_lines(manifest.kernel) + "\n";
  return fmt::format(
      "# Written by cuweld. The build does not read it; keep it in version control.\n"
      "format = {}\nname = {}\nkind = {}\nversion = \"{}\"\n\n[variables]\n{}\n{}[files]\n{}",
      format_version, toml_string(manifest.name), toml_string(manifest.kind), version(),
      toml_lines(manifest.variables), kernel, toml_lines(manifest.files));
}

std::string content_hash(std::string_view content) {
  const std::string normalised = with_unix_line_ends(content);
  const XXH128_hash_t hash = XXH3_128bits(normalised.data(), normalised.size());
  return fmt::format("xxh128:{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace cuweld
