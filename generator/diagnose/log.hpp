#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace cuweld {

/// A line of a log that tells of trouble.
struct Message {
  enum class Kind { error, undefined_symbol, duplicate_symbol, hint };

  /// With its continuation lines joined, and its quotation marks made plain.
  std::string text;
  Kind kind = Kind::error;
  /// Where a compiler says that it is.
  std::string file = {};
  unsigned line = 0;
  /// From gcc, clang or cl, not from nvcc's own front end.
  bool is_from_host_compiler = false;
  /// The source line that was shown with it.
  std::string excerpt = {};
  /// Demangled, for the linker's kinds.
  std::string symbol = {};
};

/// What is kept of a log. Its size is bounded: the first messages of each kind, without repeats.
struct Log {
  std::vector<Message> messages;
  /// The last commands that were shown before the first error.
  std::vector<std::string> commands;
  bool mentions_cuda = false;
  bool is_from_emulator = false;
  bool is_from_visual_studio = false;
  /// Why a failure may have gone unseen, or nothing.
  std::string caveat;

  [[nodiscard]] const Message* first_error() const;
};

/// Whether a path in a log leads to the toolkit or the system.
bool is_system_file(std::string_view path);

Log read_log(std::FILE* stream);
Log read_log(std::string_view bytes);

}  // namespace cuweld
