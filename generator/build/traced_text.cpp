#include "build/traced_text.hpp"

#include <algorithm>

#include "support/pattern.hpp"

namespace cuweld {

std::string unknown_value(std::string_view variable) {
  return std::string(1, unknown_mark).append(variable);
}

std::string_view unknown_name(std::string_view text) {
  return search(text, R"(\x01(\w*))").view(1);
}

void TracedText::add(std::string_view more, Origin origin) {
  if (more.empty()) {
    return;
  }
  text_ += more;
  if (!runs_.empty() && runs_.back().origin == origin) {
    runs_.back().end = text_.size();
  } else {
    runs_.push_back({text_.size(), origin});
  }
}

void TracedText::add(const TracedText& more) {
  std::size_t start = 0;
  for (const Run& run : more.runs_) {
    add(std::string_view(more.text_).substr(start, run.end - start), run.origin);
    start = run.end;
  }
}

void TracedText::add_item(const TracedText& more, std::string_view separator) {
  if (!empty() && !more.empty()) {
    add(separator, runs_.back().origin);
  }
  add(more);
}

void TracedText::weaken(Certainty certainty) {
  for (Run& run : runs_) {
    run.origin.certainty = std::max(run.origin.certainty, certainty);
  }
}

std::vector<TracedText::Run>::const_iterator TracedText::run_at(std::size_t offset) const {
  return std::ranges::upper_bound(runs_, offset, {}, &Run::end);
}

TracedText TracedText::part(std::string_view piece) const {
  TracedText result;
  if (piece.empty()) {
    return result;
  }
  auto start = static_cast<std::size_t>(piece.data() - text_.data());
  const std::size_t end = start + piece.size();
  for (auto run = run_at(start); start < end; ++run) {
    const std::size_t stop = std::min(run->end, end);
    result.add(std::string_view(text_).substr(start, stop - start), run->origin);
    start = stop;
  }
  return result;
}

Origin TracedText::origin_of(std::string_view piece) const {
  Origin result;
  if (piece.empty()) {
    return result;
  }
  auto start = static_cast<std::size_t>(piece.data() - text_.data());
  const std::size_t end = start + piece.size();
  for (auto run = run_at(start); start < end; ++run) {
    if (result.file == nullptr) {
      result.file = run->origin.file;
      result.line = run->origin.line;
    }
    result.certainty = std::max(result.certainty, run->origin.certainty);
    start = run->end;
  }
  return result;
}

std::vector<TracedText> TracedText::split_at(std::string_view separators) const {
  std::vector<TracedText> pieces;
  const std::string_view all = text_;
  std::size_t start = all.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = std::min(all.find_first_of(separators, start), all.size());
    pieces.push_back(part(all.substr(start, end - start)));
    start = all.find_first_not_of(separators, end);
  }
  return pieces;
}

}  // namespace cuweld
