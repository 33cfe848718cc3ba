#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "diagnose/includes.hpp"
#include "diagnose/log.hpp"
#include "diagnose/places.hpp"
#include "diagnose/project.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

/// A message of a log, with all else that is known.
struct Evidence {
  const Message& message;
  const Log& log;
  const Project& project;
  /// What the cause's sign captured.
  std::string subject;

  /// Where the message points.
  [[nodiscard]] Place place() const;
  /// The link that failed, as far as the log tells which it was.
  [[nodiscard]] Place link_place() const;
  /// In the first message that has it, or else in the last command.
  [[nodiscard]] Match search_log(std::string_view expression) const;
  /// The source line there, from the project or else from the log.
  [[nodiscard]] std::string source_line() const;
  /// With no sources to look at, the likeliest reading of a CUDA build's message has to do.
  [[nodiscard]] bool may_presume() const {
    return !project.has_code() && (log.mentions_cuda || log.is_from_visual_studio);
  }
};

/// How a cause shows in a log.
struct Sign {
  /// Matches a message or, for the linker's kinds, its symbol. A group is the subject.
  std::string pattern;
  /// Something that it matches. A unit test holds each sign to its example.
  std::string_view example;
};

/// For a cause that only its `explain` can tell from others.
inline const Sign any_message = {".", "any message"};

/// The commands that `check` must know for a source, if it is to find a cause there.
enum class Needs { no_command, compile, compile_and_link };

/// One way to fail. `check`, `explain`, `doctor` and docs/causes.md all draw on this.
struct Cause {
  std::string_view id;
  /// What is wrong. In this and the fix, {0} is the subject.
  std::string_view summary;
  std::string_view why;
  std::string_view fix;

  std::vector<Sign> signs = {};
  Message::Kind kind = Message::Kind::error;
  /// Decides whether a message with the sign has this cause. By default it has, at its own place.
  std::optional<Finding> (*explain)(const Evidence&) = nullptr;
  /// Finds it with no log. `explain` prefers these findings, which know the place to change.
  void (*check)(const Project&, Findings&) = nullptr;
  Needs needs = Needs::no_command;
  /// What stands for the subject in the docs.
  std::string_view example = "NAME";
};

// Each file in causes/ has a table of related causes.
std::vector<Cause> emulator_causes();
std::vector<Cause> removed_causes();
std::vector<Cause> placement_causes();
std::vector<Cause> device_code_causes();
std::vector<Cause> header_causes();
std::vector<Cause> flag_causes();
std::vector<Cause> cmake_causes();
std::vector<Cause> library_causes();
std::vector<Cause> linkage_causes();
std::vector<Cause> fortran_causes();
std::vector<Cause> template_causes();
std::vector<Cause> machine_causes();

/// In the order of their priority: where two fit one message, the earlier wins.
const std::vector<Cause>& catalogue();

/// One pattern for all of a cause's signs. It is empty if there are none.
std::string any_sign_of(const Cause& cause);

/// Throws, with the nearest id, if there is none.
const Cause& find_cause(std::string_view id);

/// Fills in the cause's id, and its summary and fix where the finding has none of its own.
Finding completed(const Cause& cause, Finding finding);

inline Finding about(std::string_view subject, Place place, bool is_error = true) {
  return {.place = std::move(place),
          .message = {},
          .is_error = is_error,
          .subject = std::string(subject)};
}

/// The finding, or a skipped check if there is a doubt.
inline Finding unless(Doubt doubt, Finding finding) {
  finding.doubt = std::move(doubt);
  return finding;
}

/// The name of a function in a demangled symbol, without its scope, template arguments or
/// parameters.
std::string function_name(std::string_view symbol);

}  // namespace cuweld
