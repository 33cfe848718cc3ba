#include "diagnose/log_lines.hpp"

#include <algorithm>
#include <utility>

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::size_t columns(std::string_view line) {
  return std::ranges::count_if(line, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

/// Without colour, and without what CI services, Docker, MSBuild and pasting put in front.
std::string_view undecorated(std::string_view line, std::string& storage) {
  static const Pattern colour(
      R"((?:\x1b|\^\[|\xe2\x90\x9b)(?:\[[\d;?]*[A-Za-z]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\(B))");
  static const Pattern prefix(R"((?x) ^ (?:
      \xef\xbb\xbf
      # The job and the step in a log of GitHub's, before its time.
    | [^\t]* \t [^\t]* \t (?= \d{4}- )
      # [2024-05-01T10:00:00.123Z], 10:00:00, and GitLab's 00O after a time.
    | \[? (?: \d{4} [-/] \d\d [-/] \d\d [T\ ] )? \d\d:\d\d:\d\d (?: [.,] \d+ )?
      (?: Z | [+-] \d\d :? \d\d )? \]? :? \ ? (?: \d\d [OE] [\ +] )?
      # Docker's step and seconds.
    | \#\d+ \ \d+\.\d+ \  | \d+\.\d+ \ (?= \D )
      # MSBuild's 1>, a CI service's label, a quoted mail, and VS Code's labels.
    | \ * \d+ (?: :\d+ )? > | \#\#\[\w+\] | >\ (?= \S ) | \[build\]\  | \[cmake\][ ]
  )++)");
  if (line.find('\x1b') != std::string_view::npos || contains(line, "^[[")) {
    line = storage = colour.replace(line, "");
  }
  line.remove_prefix(prefix.find(line).view(0).size());
  return line;
}

bool starts_something(std::string_view line) {
  static const Pattern start(R"((?x) ^ (?:
      \s\s | \s* $
      # A compiler's message, such as a.c:3:1: or a.cu(3): or a.c: In function.
    | \S+ [:(] \d+ [:,)] \S* :? (?: \  | $ ) | \S+ :\ (?: [Ii]n\  | error | fatal ) | In\ file
      # A linker's.
    | \S* ld[\w.]* :\  | \S+ :\(\. | \S+ \.[oa] [:(] | \S+ \ :\  | \S+ \.(?:obj|lib) \S* \ :\  | LINK[ ]
      # The other tools'.
    | \W* nvcc\  | ptxas\  | nvlink\  | CMake\  | --\ [A-Z] | g?make [\[:] | ninja | collect2
    | FAILED | \[ | \+[ ]
  ))");
  return static_cast<bool>(start.find(line));
}

}  // namespace

void LogLines::add(std::string_view bytes) {
  if (!has_begun_) {
    utf16_ = utf16_order(bytes);
  }
  std::string decoded;
  if (!utf16_.empty()) {
    undecoded_ += bytes;
    std::size_t whole = undecoded_.size() / 2 * 2;
    std::optional<std::string> text =
        convert(std::string_view(undecoded_).substr(0, whole), utf16_, "UTF-8");
    // A piece can end in the middle of a surrogate pair.
    if (!text && whole >= 2) {
      text = convert(std::string_view(undecoded_).substr(0, whole -= 2), utf16_, "UTF-8");
    }
    bytes = decoded =
        text.value_or(replace_all(undecoded_.substr(0, whole), std::string(1, '\0'), ""));
    undecoded_.erase(0, whole);
  }
  if (!std::exchange(has_begun_, true)) {
    is_binary_ = bytes.find('\0') != std::string_view::npos;
    find_width(bytes);
  }
  add_text(bytes);
}

void LogLines::find_width(std::string_view text) {
  constexpr std::size_t narrowest = 60;
  constexpr std::size_t widest = 240;
  std::string storage;
  for (const std::string& line : split(replace_all(text.substr(0, 1 << 16), "\r", ""), '\n')) {
    width_ = std::max(width_, columns(undecorated(line, storage)));
  }
  width_ = width_ >= narrowest && width_ <= widest ? width_ : 0;
}

void LogLines::add_text(std::string_view text) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    const std::string_view line = what_fits(text.substr(0, end));
    end_line(partial_.empty() ? line : partial_.append(line));
    partial_.clear();
    text.remove_prefix(end + 1);
  }
  partial_.append(what_fits(text));
}

std::string_view LogLines::what_fits(std::string_view text) {
  const std::size_t room = longest_line - partial_.size();
  has_cut_a_line_ = has_cut_a_line_ || text.size() > room;
  return text.substr(0, room);
}

void LogLines::end_line(std::string_view raw) {
  while (raw.ends_with('\r')) {
    raw.remove_suffix(1);
  }
  // A progress line is overwritten by what follows its carriage return.
  raw.remove_prefix(raw.rfind('\r') + 1);
  std::string storage;
  const std::string_view line = undecorated(raw, storage);
  if (width_ == 0) {
    receive_(line);
    return;
  }
  const bool was_cut = held_width_ == width_;
  const bool was_folded =
      held_width_ < width_ && held_width_ + 1 + line.substr(0, line.find(' ')).size() >= width_;
  if ((was_cut || was_folded) && held_.size() < longest_line && !starts_something(line)) {
    held_.append(was_cut || held_.ends_with(' ') ? "" : " ").append(line);
  } else {
    receive_(held_);
    held_ = line;
  }
  held_width_ = columns(line);
}

void LogLines::finish() {
  end_line(std::exchange(partial_, {}));
  receive_(std::exchange(held_, {}));
}

}  // namespace cuweld
