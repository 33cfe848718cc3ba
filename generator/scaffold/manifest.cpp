#include "scaffold/manifest.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "support/installation.hpp"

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

}  // namespace

std::string to_toml(const Manifest& manifest) {
  return fmt::format(
      "# Written by cuweld. The build does not read it; keep it in version control.\n"
      "format = {}\nname = {}\nkind = {}\nversion = \"{}\"\n\n[variables]\n{}\n[files]\n{}",
      format_version, toml_string(manifest.name), toml_string(manifest.kind), version(),
      toml_lines(manifest.variables), toml_lines(manifest.files));
}

std::string content_hash(std::string_view content) {
  std::string normalised;
  for (const char letter : content) {
    if (letter == '\n' && normalised.ends_with('\r')) {
      normalised.pop_back();
    }
    normalised += letter;
  }
  const XXH128_hash_t hash = XXH3_128bits(normalised.data(), normalised.size());
  return fmt::format("xxh128:{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace cuweld
