#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "source/place.hpp"

// The values of build files' variables, which remember where each part of them was written.
namespace cuweld {

/// Stands in a text for what only running the build could tell. The name of the variable follows
/// it, if there is one.
inline constexpr char unknown_mark = '\x01';

std::string unknown_value(std::string_view variable = {});

inline bool has_unknown(std::string_view text) {
  return text.find(unknown_mark) != std::string_view::npos;
}

/// The name after the first mark.
std::string_view unknown_name(std::string_view text);

/// From the surest to the least sure.
enum class Certainty {
  sure,
  /// It holds unless the person who builds chooses otherwise.
  by_default,
  conditional,
};

struct Origin {
  /// Null for a file outside the tree, and for what the build system supplies by itself.
  const SourceFile* file = nullptr;
  unsigned line = 0;
  Certainty certainty = Certainty::sure;

  bool operator==(const Origin&) const = default;
  [[nodiscard]] Place place() const { return {file, line}; }
  [[nodiscard]] bool is_conditional() const { return certainty == Certainty::conditional; }
};

struct TracedWord {
  std::string text;
  Origin origin = {};
};

/// Wherever a method takes a `piece`, that must point into text().
class TracedText {
 public:
  TracedText() = default;
  TracedText(std::string_view text, Origin origin) { add(text, origin); }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }

  void add(std::string_view more, Origin origin);
  void add(const TracedText& more);
  /// The same, with `separator` between the two unless one is empty.
  void add_item(const TracedText& more, std::string_view separator);
  /// Makes every part at most this sure.
  void weaken(Certainty certainty);

  [[nodiscard]] TracedText part(std::string_view piece) const;
  /// The place of its first part that has one, with the certainty of its least sure part.
  [[nodiscard]] Origin origin_of(std::string_view piece) const;
  [[nodiscard]] Origin origin() const { return origin_of(text_); }
  [[nodiscard]] Origin last_origin() const { return empty() ? Origin() : runs_.back().origin; }
  [[nodiscard]] TracedWord word() const { return {text_, origin()}; }
  /// Leaves out empty pieces.
  [[nodiscard]] std::vector<TracedText> split_at(std::string_view separators) const;

 private:
  struct Run {
    std::size_t end;
    Origin origin;
  };
  [[nodiscard]] std::vector<Run>::const_iterator run_at(std::size_t offset) const;

  std::string text_;
  std::vector<Run> runs_;
};

}  // namespace cuweld
