#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "build/model.hpp"
#include "build/traced_text.hpp"

// From a command's words to the model's flags.
namespace cuweld {

std::vector<TracedWord> words_from(const std::vector<std::string>& texts, Origin origin = {});

/// Adds to the step's flags. A word with no place of its own gets the step's.
void add_flags(std::span<const TracedWord> words, Step& step);

/// The same for a whole command line, without its program. It also knows ar's form.
void add_command_line(std::span<const TracedWord> words, Step& step);

/// Keeps those words that are flags that the table knows, name a compiler, or are paths.
void add_stray_flags(std::span<const TracedWord> words, Build& build);

/// The same for a CMake list, whose items may each hold several words.
void add_stray_list(const TracedText& list, Build& build);

/// Turns a path as a command has it into one that is relative to the tree, or absolute.
using Locator = std::function<std::string(const std::string&)>;

/// Applies `locate` to the value of every flag that names a file or a folder.
void locate_paths(Step& step, const Locator& locate);

/// `path` as seen from a folder of the tree. An absolute path, or an unknown one, stays.
std::string path_from(const fs::path& folder, const std::string& path);

/// Whether the flag may stand for any flags at all, because it is unknown or names a file of them.
bool hides_flags(const Flag& flag);

/// Says which variable or file keeps such a flag, or a flag's value, from being known.
Doubt doubt_about(const Flag& flag);

/// What the step compiles this file as. Nothing if it is no source.
std::optional<Language> language_in(const Step& step, const std::string& path);

}  // namespace cuweld
