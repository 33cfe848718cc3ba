#include "support/edits.hpp"

#include <algorithm>

namespace cuweld {

void Edits::replace(std::string_view piece, std::string text) {
  const std::size_t offset = piece.data() - original_.data();
  edits_.push_back({offset, Place::over_next, piece.size(), std::move(text)});
}

void Edits::insert_before(std::string_view piece, std::string text) {
  const std::size_t offset = piece.data() - original_.data();
  edits_.push_back({offset, Place::before_next, 0, std::move(text)});
}

void Edits::insert_after(std::string_view piece, std::string text) {
  const std::size_t offset = piece.data() + piece.size() - original_.data();
  edits_.push_back({offset, Place::after_previous, 0, std::move(text)});
}

std::string Edits::result() const {
  std::vector<Edit> ordered = edits_;
  std::stable_sort(ordered.begin(), ordered.end(), [](const Edit& left, const Edit& right) {
    return std::pair(left.offset, left.place) < std::pair(right.offset, right.place);
  });
  std::string text;
  std::size_t done = 0;
  for (const Edit& edit : ordered) {
    if (edit.offset >= done && edit.offset <= original_.size()) {
      text.append(original_.substr(done, edit.offset - done)).append(edit.text);
      done = edit.offset + edit.length;
    }
  }
  return text.append(original_.substr(done));
}

}  // namespace cuweld
