#pragma once

#include <map>
#include <set>
#include <string_view>

#include "driver/preprocessed.hpp"

namespace cuweld::driver {

/// A block's threads take turns, and change over only where one waits. This marks the places
/// where device code counts on other threads running without saying so: loops that watch memory,
/// and stores through volatile pointers, which older code expects a warp to make in step.
class Waits {
 public:
  explicit Waits(Preprocessed& file);

  /// A loop that calls a function watches whatever that function watches.
  void note_function(Index name, Span body);

  /// Called for each word of device code.
  void rewrite(Index at);

 private:
  [[nodiscard]] bool is_volatile(Index at) const;
  [[nodiscard]] bool watches_memory(Span span) const;
  [[nodiscard]] bool only_waits(Span span) const;
  [[nodiscard]] bool only_counts(Index increment, Span loop) const;
  void rewrite_while(Index at);
  void rewrite_for(Index at);
  void rewrite_store(Index at);

  Preprocessed& file_;
  const Tokens& tokens_;
  /// Each volatile variable, and where its name can be used.
  std::multimap<std::string_view, Span> volatile_names_;
  std::set<std::string_view> watching_functions_;
  std::set<std::string_view> waiting_functions_;
  std::map<Index, Span> do_bodies_;
  Index last_store_ = 0;
};

}  // namespace cuweld::driver
