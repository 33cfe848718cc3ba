#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cuda/options.hpp"
#include "cuda/tools.hpp"

// The one parser of compilers' command lines.
namespace cuweld {

/// An input, or an option with its value.
struct Argument {
  Role role = Role::input;
  /// As one word, whichever way it was written: -lm, -arch=sm_80, main.cu.
  std::string text = {};
  /// An input's value is its text.
  std::string value = {};
  /// Null for inputs and unknown options.
  const Option* option = nullptr;
  std::size_t first_word = 0;
  std::size_t word_count = 1;
  /// The line ended where its value should be.
  bool lacks_value = false;

  /// Those of the command line's words that it was read from.
  [[nodiscard]] std::span<const std::string> words_in(std::span<const std::string> words) const {
    return words.subspan(first_word, word_count);
  }
  /// Whether nvcc refuses it, though a host compiler takes it.
  [[nodiscard]] bool is_host_only() const;
};

/// `words` are without the program's name. Options that the tool does not have are still known by
/// their role if another compiler has them. `@FILE` has the role options_file.
std::vector<Argument> read_arguments(std::span<const std::string> words, Tool tool);

/// For a single word, such as one that an error message quotes.
Argument read_argument(const std::string& word, Tool tool);

/// Puts the words of options files in place of the options that name them. `read` gives a file's
/// text, or nothing to leave that option as it is. Throws if a file includes itself.
std::vector<std::string> with_options_files(
    const std::vector<std::string>& words, Tool tool,
    const std::function<std::optional<std::string>(const std::string& file)>& read);

/// The items of an option's value. nvcc takes lists where other compilers take one value, and
/// what -Xcompiler, -Xlinker and -Wl, hand on is always a list.
std::vector<std::string> values_of(const Argument& argument, Tool tool);

/// Splits text as nvcc splits an options file: at blanks, except in quotes or after a backslash.
std::vector<std::string> split_options_text(std::string_view text);

/// Whether it is -dc or -rdc=true.
bool makes_separable_code(const Argument& argument);

/// The role of the option that says what a command makes, which is `link` if there is none.
Role goal_of(std::span<const Role> roles);

}  // namespace cuweld
