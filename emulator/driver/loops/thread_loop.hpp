#pragma once

#include "driver/loops/statement_writer.hpp"

namespace cuweld::driver::loops {

/// One loop over threads, while its statements are gathered.
class ThreadLoop {
 public:
  /// `number` tells its label from those of other loops.
  ThreadLoop(const Analysis& analysis, int number);

  void add(const Statement& statement);
  /// The text must come from writer().
  void add(std::string_view text) { body_ += text; }
  [[nodiscard]] const StatementWriter& writer() const { return writer_; }
  [[nodiscard]] bool is_empty() const { return body_.empty(); }
  [[nodiscard]] bool has_return() const { return has_return_; }

  struct Ending {
    /// The name of the Threads that it runs over.
    std::string threads;
    bool tells_index = false;
    /// Later loops need to know which threads have returned.
    bool notes_returns = false;
  };
  std::string finish(const Ending& ending);

 private:
  std::string fetch_variables();
  [[nodiscard]] std::string store_variables() const;

  const Analysis& analysis_;
  std::string end_label_;
  Needs needs_;
  StatementWriter writer_;
  std::string body_;
  bool has_return_ = false;
};

}  // namespace cuweld::driver::loops
