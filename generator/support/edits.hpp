#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cuweld {

/// Changes to a text, each placed by a piece of the original. No other byte changes.
class Edits {
 public:
  explicit Edits(std::string_view original) : original_(original) {}

  /// `piece` must point into the original. Of two that overlap, the earlier is kept.
  void replace(std::string_view piece, std::string text);
  void insert_before(std::string_view piece, std::string text);
  void insert_after(std::string_view piece, std::string text);

  [[nodiscard]] bool empty() const { return edits_.empty(); }
  [[nodiscard]] std::string result() const;

 private:
  /// The order of the edits at one offset.
  enum class Place { after_previous, before_next, over_next };
  struct Edit {
    std::size_t offset;
    Place place;
    std::size_t length;
    std::string text;
  };

  std::string_view original_;
  std::vector<Edit> edits_;
};

}  // namespace cuweld
